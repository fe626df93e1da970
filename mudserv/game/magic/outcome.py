"""What a spell or skill does once it has succeeded: each of its effects, on each target."""

from collections.abc import Iterable, Iterator
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from mudserv.engine.content.references import FieldPath
from mudserv.engine.content.toml_reading import hint
from mudserv.engine.content.zone import Wording
from mudserv.engine.text import Spans
from mudserv.engine.world import Character, Item, Refused, Started, World, act, narrate, reaction
from mudserv.engine.world.rulebook import Rulebook
from mudserv.engine.world.tables import Mistake, Table, Tables, table_check, term_table
from mudserv.game.characters.affects import WoreOff
from mudserv.game.fights.engagement import check_attack, join_battle
from mudserv.game.magic import expressions
from mudserv.game.magic.book import Ability, Aim, Book, ExtraSpell, abilities_in, skills, spells
from mudserv.game.magic.effect import Casting, Effect, EffectSettings, Target, effect, effect_step
from mudserv.game.tuning import classes, tuning

NO_EFFECT: Final = "Nothing seems to come of it."

_PARTS: Final = ("effects", "mishaps")
_RESISTS: Final = Wording(actor="{target} resists.", target="You resist.")


Step = tuple[Effect, EffectSettings]


def _steps(world: World) -> dict[tuple[str, str], list[Step]]:
    effects = {each.name: each for each in world.rulebook.all(Effect)}
    return {
        (name, part): [
            effect_step(effects, name, written, world.terms) for written in getattr(ability, part)
        ]
        for name, ability in world.part(Book).all.items()
        for part in _PARTS
    }


@reaction(Started)
def prepare_the_effects(world: World, started: Started) -> None:
    """So that a mistake in a plugin's spell shows at the start, and not in a fight."""
    world.part(_steps)


@table_check
def check_the_book(tables: Tables, rulebook: Rulebook) -> Iterator[Mistake]:
    """A class or a repertoire may still list what has been removed. Nobody learns it then."""
    effects = {each.name: each for each in rulebook.all(Effect)}
    abilities = abilities_in(tables, rulebook.all(ExtraSpell))
    known = set(abilities)
    for table in (spells, skills):
        known |= tables.removed(table)
        for name, ability in tables[table].items():
            path: FieldPath = (name,)
            try:
                expressions.check(*ability.needs, ability.backfires or None)
                for part in _PARTS:
                    for index, written in enumerate(getattr(ability, part)):
                        path = (name, part, index)
                        _, settings = effect_step(effects, name, written, tables[term_table])
                        _check_borrowing(settings, abilities)
            except ValueError as error:
                yield Mistake(table, path, str(error))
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
    *,
    from_item: bool = False,
) -> None:
    if ability.aim == Aim.FOES and not ability.is_skill:
        try:
            check_needs(Casting(world, user, ability, level, user, words))
        except Refused as refusal:  # Once, and before anyone is provoked.
            refusal.tell(user)
            return
    for target in targets:
        try:
            if ability.aim == Aim.FOES and isinstance(target, Character) and target is not user:
                check_attack(world, user, target)
            _apply(Casting(world, user, ability, level, target, words, from_item))
        except Refused as refusal:
            if len(targets) == 1:
                refusal.tell(user)


def check_needs(casting: Casting) -> None:
    for expression, refusal in casting.ability.needs.items():
        if not casting.value(expression):
            raise Refused(refusal, actor=casting.caster, target=casting.target or casting.caster)


def _apply(casting: Casting) -> None:
    world, user, ability = casting.world, casting.caster, casting.ability
    if ability.aim.hostile and isinstance(casting.target, Character) and casting.target is not user:
        join_battle(world, user, casting.target)
    if ability.backfires and casting.value(ability.backfires):
        user.tell("<warning>It turns against you!</>")
        casting = replace(casting, target=user)
    if not ability.is_skill and ability.aim != Aim.FOES:
        check_needs(casting)
    if _perform(casting, world.part(_steps)[ability.name, "effects"]):
        return
    if casting.outcome.saved:
        act(_RESISTS, user, casting.subject)
    else:
        user.tell(NO_EFFECT)


def go_wrong(casting: Casting) -> None:
    """The mishaps of a skill that has failed."""
    _perform(casting, casting.world.part(_steps)[casting.ability.name, "mishaps"])


def _perform(whole: Casting, steps: Iterable[Step]) -> bool:
    """Returns whether anything came of it. It ends when its target dies, or a foe leaves."""
    worked, target, battlefield = False, whole.target, whole.caster.room
    concealment = target.concealment if isinstance(target, Character) else 0
    foe = target if whole.ability.aim.hostile and isinstance(target, Character) else None
    for step, settings in steps:
        casting = replace(whole, target=whole.caster) if settings.on == "caster" else whole
        if settings.level is not None:
            casting = replace(casting, level=int(casting.value(settings.level)))
        if settings.when and not casting.value(settings.when):
            continue
        if not (settings.save and casting.resisted()) and step.apply(casting, settings):
            worked = True
            _tell(casting, settings, concealment)
        if target is not None and (not target.present or (foe and foe.room is not battlefield)):
            return True
    return worked


class Borrowing(EffectSettings, frozen=True, kw_only=True):
    name: str


def _check_borrowing(settings: EffectSettings, abilities: dict[str, Ability]) -> None:
    """Borrowing goes only one deep, so that no spell can run itself."""
    if not isinstance(settings, Borrowing):
        return
    if settings.name in abilities and abilities[settings.name].does("spell"):
        raise ValueError(f"{settings.name!r} runs another spell itself")


@effect("spell", Borrowing)
def borrow(casting: Casting, settings: Borrowing) -> bool:
    return work(casting, settings.name)


def work(casting: Casting, name: str) -> bool:
    """Another spell's effects as part of this casting, with no word if it is refused."""
    spell = casting.world.part(Book).named(name)
    if spell is None:
        return False
    borrowed = replace(casting, ability=spell)
    try:
        check_needs(borrowed)
        return _perform(borrowed, casting.world.part(_steps)[spell.name, "effects"])
    except Refused:
        return False


class _AsTheyWere(Struct, frozen=True):
    """Those who watch someone turn invisible know who it was."""

    character: Character
    concealment: int

    def described(self, form: str, senses: int) -> Spans:
        vanished = self.character.concealment & ~self.concealment
        return self.character.described(form, senses | vanished)


def _tell(casting: Casting, settings: EffectSettings, concealment: int) -> None:
    target, caster = casting.target, casting.caster
    if (
        not (settings.felt or settings.seen or settings.done)
        or target is None
        or not target.present
    ):
        return
    seen, values = settings.seen, {"actor": caster, "target": target}
    if isinstance(target, Item):
        narrate(Wording(actor=settings.done or seen, others=seen), values, caster)
        return
    wording = Wording(actor=settings.felt, target=settings.done or seen, others=seen)
    narrate(wording, values | {"target": _AsTheyWere(target, concealment)}, target, caster)


@reaction(WoreOff)
def tell_of_the_end(world: World, wore_off: WoreOff) -> None:
    ability = world.part(Book).named(wore_off.affect.name)
    if ability is not None and ability.ends:
        wore_off.actor.tell(f"<dim>{ability.ends}</>")
