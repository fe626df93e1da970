"""What a spell or skill does once it has succeeded: each of its effects, on each target."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Final

from mudserv.engine.content.toml_reading import hint
from mudserv.engine.content.zone import Wording
from mudserv.engine.text import Spans
from mudserv.engine.world import Character, Item, Refused, Started, World, act, narrate, reaction
from mudserv.engine.world.rulebook import Rulebook
from mudserv.engine.world.tables import Mistake, Table, Tables, table_check, term_table
from mudserv.game.characters.affects import WoreOff
from mudserv.game.fights.engagement import check_attack, join_battle
from mudserv.game.magic.book import Ability, Aim, Book, ExtraSpell, abilities_in, skills, spells
from mudserv.game.magic.effect import Casting, Effect, EffectSettings, Target, effect_step
from mudserv.game.tuning import classes, tuning

NO_EFFECT: Final = "Nothing seems to come of it."

_RESISTS: Final = Wording(actor="{target} resists.", target="You resist.")


def _steps(world: World) -> dict[str, list[tuple[Effect, EffectSettings]]]:
    effects = {each.name: each for each in world.rulebook.all(Effect)}
    return {
        name: [effect_step(effects, name, written, world.terms) for written in ability.effects]
        for name, ability in world.part(Book).all.items()
    }


@reaction(Started)
def prepare_the_effects(world: World, started: Started) -> None:
    world.part(_steps)


@table_check
def check_the_book(tables: Tables, rulebook: Rulebook) -> Iterator[Mistake]:
    """A class or a repertoire may still list what has been removed. Nobody learns it then."""
    effects = {each.name: each for each in rulebook.all(Effect)}
    known = set(abilities_in(tables, rulebook.all(ExtraSpell)))
    for table in (spells, skills):
        known |= tables.removed(table)
        for name, ability in tables[table].items():
            for index, written in enumerate(ability.effects):
                try:
                    effect_step(effects, name, written, tables[term_table])
                except ValueError as error:
                    yield Mistake(table, (name, "effects", index), str(error))
    lists: list[tuple[Table[Any], tuple[str, str], dict[str, int]]] = [
        *[(classes, (name, "learns"), each.learns) for name, each in tables[classes].items()],
        *[
            (tuning, ("repertoires", name), each)
            for name, each in tables[tuning].repertoires.items()
        ],
    ]
    for source, path, names in lists:
        for name in (name for name in names if name not in known):
            message = f"no spell or skill is called {name!r}: {hint(name, sorted(known))}"
            yield Mistake(source, (*path, name), message)


def take_effect(
    world: World,
    user: Character,
    ability: Ability,
    targets: list[Target],
    level: int,
    words: str = "",
) -> None:
    for target in targets:
        try:
            if ability.aim == Aim.FOES and isinstance(target, Character) and target is not user:
                check_attack(world, user, target)
            _apply(Casting(world, user, ability, level, target, words))
        except Refused as refusal:
            if len(targets) == 1:
                refusal.tell(user)


def _apply(casting: Casting) -> None:
    world, user, target = casting.world, casting.caster, casting.target
    worked = resisted = False
    concealment = target.concealment if isinstance(target, Character) else 0
    foe = target if casting.ability.aim.hostile and isinstance(target, Character) else None
    battlefield = user.room
    if foe is not None and foe is not user:
        join_battle(world, user, foe)
    for step, settings in world.part(_steps)[casting.ability.name]:
        if settings.save and casting.resisted():
            resisted = True
        elif step.apply(casting, settings):
            worked = True
            _tell(casting, settings, concealment)
        if target is not None and (not target.present or (foe and foe.room is not battlefield)):
            return
    if not worked and resisted:
        act(_RESISTS, user, casting.subject)
    elif not worked:
        user.tell(NO_EFFECT)


@dataclass(frozen=True, slots=True)
class _AsTheyWere:
    """Those who watch someone turn invisible know who it was."""

    character: Character
    concealment: int

    def described(self, form: str, senses: int) -> Spans:
        vanished = self.character.concealment & ~self.concealment
        return self.character.described(form, senses | vanished)


def _tell(casting: Casting, settings: EffectSettings, concealment: int) -> None:
    target, caster = casting.target, casting.caster
    if not (settings.felt or settings.seen) or target is None or not target.present:
        return
    seen, values = settings.seen, {"actor": caster, "target": target}
    if isinstance(target, Item):
        narrate(Wording(actor=seen, others=seen), values, caster)
        return
    wording = Wording(actor=settings.felt, target=settings.done or seen, others=seen)
    narrate(wording, values | {"target": _AsTheyWere(target, concealment)}, target, caster)


@reaction(WoreOff)
def tell_of_the_end(world: World, wore_off: WoreOff) -> None:
    ability = world.part(Book).named(wore_off.affect.name)
    if ability is not None and ability.ends:
        wore_off.actor.tell(f"<dim>{ability.ends}</>")
