"""Poison, disease, curses and drink."""

from typing import Final

from mudserv.engine.content.terms import Condition, ItemFlag, Stat
from mudserv.engine.world import Affect, Character, Item, World, reaction, timer
from mudserv.game.characters import vitals
from mudserv.game.characters.affects import Affected, WoreOff, apply_affect
from mudserv.game.combat.wounds import wound
from mudserv.game.ruleset import formulas
from mudserv.game.scales import reading
from mudserv.game.sky.calendar import hour_seconds
from mudserv.game.tuning import tuning

CURSES: Final = frozenset({ItemFlag.NO_DROP, ItemFlag.NO_REMOVE})

_AILMENTS: Final = {
    Condition.POISONED: "Poison burns in your veins.",
    Condition.DISEASED: "Fever shakes you.",
}
_TIPSY: Final = "tipsy"
_MAX_MEASURES: Final = 10
# By the measures of alcohol in them.
_DRUNKENNESS: Final = (
    (7, "The ground has begun to take an interest in you."),
    (4, "You are drunk, and sure that it does not show."),
    (1, "A pleasant warmth spreads through you."),
)


def uncurse(world: World, item: Item) -> bool:
    if cursed := bool(item.proto.flags & CURSES) and ItemFlag.NO_UNCURSE not in item.proto.flags:
        world.alter(item, flags=item.proto.flags - CURSES)
    return cursed


def intoxicate(world: World, drinker: Character, measures: int) -> None:
    """Each measure spoils their aim a little more, and takes a game hour to sleep off."""
    earlier = drinker.affects.get(_TIPSY)
    measures = min(_MAX_MEASURES, measures + (earlier.level if earlier else 0))
    modifiers = {Stat.HITROLL: -measures, Stat.DEXTERITY: -(measures // 3)}
    tipsy = Affect(name=_TIPSY, level=measures, modifiers=modifiers)
    apply_affect(world, drinker, tipsy, measures * hour_seconds(world))
    drinker.tell(reading(_DRUNKENNESS, measures))


@reaction(WoreOff)
def sober_up(world: World, wore_off: WoreOff) -> None:
    if wore_off.affect.name == _TIPSY:
        wore_off.actor.tell("<dim>Your head clears.</>")


@reaction(Affected)
def fall_ill(world: World, affected: Affected) -> None:
    ailing = not affected.affect.conditions.isdisjoint(_AILMENTS)
    if ailing and world.timers.remaining(suffer, affected.actor) is None:
        world.timers.start(suffer, affected.actor, tuning(world).recovery.ailment_seconds)


@timer("ailment", stored=True)
def suffer(world: World, sufferer: Character, tag: str) -> None:
    for condition, words in _AILMENTS.items():
        levels = [each.level for each in sufferer.affects.values() if condition in each.conditions]
        if not (levels and sufferer.present):
            continue
        rules = tuning(world).recovery
        world.timers.start(suffer, sufferer, rules.ailment_seconds)
        amount = formulas(world).ailment_harm(sufferer, condition, max(levels))
        if not rules.ailments_kill:
            amount = min(amount, sufferer.health - 1)
        if amount > 0:
            sufferer.tell("<harm>{words}</> <dim>({amount})</>", words=words, amount=amount)
            wound(world, sufferer, amount)


@vitals.recovery_factor
def sickness(world: World, character: Character) -> float:
    rates = tuning(world).recovery.ailments
    return min((rates[each] for each in character.conditions if each in rates), default=1)
