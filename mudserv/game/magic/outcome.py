"""What a spell or skill does once it has succeeded: each of its effects, on each target."""

from dataclasses import dataclass
from typing import Final

from mudserv.engine.content.zone import Wording
from mudserv.engine.text import Spans
from mudserv.engine.world import Character, Item, Refused, Started, World, act, narrate, reaction
from mudserv.game.characters.affects import WoreOff
from mudserv.game.fights.engagement import check_attack, join_battle
from mudserv.game.magic.book import Ability, Aim, Book
from mudserv.game.magic.effect import Casting, Effect, EffectSettings, Target, effect_step
from mudserv.game.tuning import classes, tuning

NO_EFFECT: Final = "Nothing seems to come of it."

_RESISTS: Final = Wording(actor="{target} resists.", target="You resist.")


def _steps(world: World) -> dict[str, list[tuple[Effect, EffectSettings]]]:
    effects = {each.name: each for each in world.rulebook.all(Effect)}
    return {
        name: [effect_step(effects, name, written) for written in ability.effects]
        for name, ability in world.part(Book).all.items()
    }


@reaction(Started)
def check_the_book(world: World, started: Started) -> None:
    world.part(_steps)
    lists = [each.learns for each in classes().values()] + [*tuning().repertoires.values()]
    if unknown := {name for each in lists for name in each} - world.part(Book).all.keys():
        raise ValueError(f"a class or a repertoire lists unknown spells: {sorted(unknown)}")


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
