"""Food and drink. Going without slows recovery a little, and does no other harm.

How full someone is, is the time left on a stored timer, so it stands still while they are away.
"""

from typing import ClassVar, Final

from msgspec.structs import replace

from mudserv.engine.content.fields import Record
from mudserv.engine.content.prototypes import Drink
from mudserv.engine.content.terms import Condition, ItemKind
from mudserv.engine.content.zone import Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import (
    Act,
    Affect,
    Character,
    Item,
    Player,
    Refused,
    Role,
    World,
    act,
    reaction,
    timer,
)
from mudserv.engine.world.tables import Table
from mudserv.game.characters.affects import apply_affect
from mudserv.game.characters.presence import Entered
from mudserv.game.characters.vitals import recovery_factor
from mudserv.game.everyday import everyday
from mudserv.game.features import has
from mudserv.game.health.ailments import intoxicate
from mudserv.game.sky.calendar import hour_seconds

_PANGS: Final = {"food": "You are hungry.", "water": "You are thirsty."}
_POISON: Final = Affect(name="poison", conditions=frozenset({Condition.POISONED}))
_SICKENS: Final = Wording(
    actor="<harm>That tasted wrong. Your stomach knots.</>", others="{actor} gags."
)
_FILLS: Final = Wording(
    actor="You fill {vessel} with {liquid} from {source}.",
    others="{actor} fills {vessel} from {source}.",
)
_EMPTIES: Final = Wording(actor="You pour out {item}.", others="{actor} pours out {item}.")


class Liquid(Record, frozen=True, kw_only=True):
    color: str
    food: int = 0
    thirst: int
    alcohol: int = 0


_liquids: Final = Table("liquids", dict[str, Liquid])
_PLAIN: Final = Liquid(color="clear", thirst=10)


def liquid_named(world: World, name: str) -> Liquid:
    known = _liquids(world)
    return known.get(name.lower()) or known.get("water", _PLAIN)


def full_seconds(world: World) -> int:
    """Returns how long a full stomach lasts."""
    return everyday(world).appetite.full_hours * hour_seconds(world)


def _point_seconds(world: World) -> int:
    return everyday(world).appetite.hours_per_point * hour_seconds(world)


@dataclass(slots=True)
class Ate(Act):
    """The item has gone by the time that this is emitted."""

    wording: ClassVar[Wording] = Wording(actor="You eat {item}.", others="{actor} eats {item}.")

    item: Item


@dataclass(slots=True)
class Drank(Act):
    wording: ClassVar[Wording] = Wording(
        actor="You drink {liquid} from {item}.", others="{actor} drinks from {item}."
    )

    item: Item
    liquid: str


@timer("appetite", stored=True)
def pang(world: World, player: Player, need: str) -> None:
    if player.role is Role.PLAYER and has(world, "food"):
        player.tell(f"<dim>{_PANGS[need]}</>")


def _wants(world: World, character: Character, need: str) -> bool:
    return (
        isinstance(character, Player)
        and world.timers.remaining(pang, character, need) is None
        and character.role is Role.PLAYER
        and has(world, "food")
    )


def hungry(world: World, character: Character) -> bool:
    return _wants(world, character, "food")


def thirsty(world: World, character: Character) -> bool:
    return _wants(world, character, "water")


@recovery_factor
def going_without(world: World, character: Character) -> float:
    return (everyday(world).appetite.recovery_percent / 100) ** (
        hungry(world, character) + thirsty(world, character)
    )


def _lasts(world: World, player: Player, need: str) -> float:
    return world.timers.remaining(pang, player, need) or 0


def _sated(world: World, character: Character, need: str) -> bool:
    return isinstance(character, Player) and _lasts(world, character, need) > full_seconds(
        world
    ) - _point_seconds(world)


def _nourish(world: World, character: Character, need: str, seconds: float) -> None:
    if isinstance(character, Player) and seconds:
        left = _lasts(world, character, need)
        world.timers.start(pang, character, max(0, min(full_seconds(world), left + seconds)), need)
        world.save(character)


def feast(world: World, character: Character, share: float = 1) -> None:
    for need in _PANGS:
        _nourish(world, character, need, full_seconds(world) * share)


@reaction(Entered)
def arrive_fed(world: World, entered: Entered) -> None:
    if entered.new:
        feast(world, entered.actor, 0.5)


def _sicken(world: World, victim: Character) -> None:
    act(_SICKENS, victim)
    apply_affect(
        world, victim, _POISON, everyday(world).appetite.poison_hours * hour_seconds(world)
    )


def eat(world: World, eater: Character, item: Item) -> None:
    food = item.proto.food
    if item.proto.kind not in (ItemKind.FOOD, ItemKind.PILL) and food is None:
        raise Refused("You cannot eat {item}.", item=item)
    if food and _sated(world, eater, "food"):
        raise Refused("You are too full to eat any more.")
    meal = Ate(eater, item)
    world.propose(meal)
    world.destroy(item)
    world.emit(meal)
    if food:
        _nourish(world, eater, "food", food.hours * _point_seconds(world))
        if food.poisoned:
            _sicken(world, eater)
        elif _sated(world, eater, "food"):
            eater.tell("You are full.")


def _liquid_in(item: Item) -> Drink:
    held = item.proto.drink
    if held is None:
        raise Refused("{item} holds nothing to drink.", item=item)
    if not (held.amount or held.endless):
        raise Refused("{item} is empty.", item=item)
    return held


def _draw(world: World, item: Item, held: Drink, measures: int) -> None:
    if not held.endless:
        left = max(0, held.amount - measures)
        world.alter(item, drink=replace(held, amount=left, poisoned=held.poisoned and left > 0))


def drink(world: World, drinker: Character, item: Item) -> None:
    held = _liquid_in(item)
    if _sated(world, drinker, "water"):
        raise Refused("You could not swallow another drop.")
    draught = Drank(drinker, item, held.liquid)
    world.propose(draught)
    _draw(world, item, held, everyday(world).appetite.gulp)
    world.emit(draught)
    liquid = liquid_named(world, held.liquid)
    _nourish(world, drinker, "water", liquid.thirst * _point_seconds(world))
    _nourish(world, drinker, "food", liquid.food * _point_seconds(world))
    if held.poisoned:
        _sicken(world, drinker)
    if liquid.alcohol:
        intoxicate(world, drinker, liquid.alcohol)


def pour(world: World, actor: Character, source: Item, vessel: Item) -> None:
    held, space = _liquid_in(source), vessel.proto.drink
    if space is None or vessel is source:
        raise Refused("You cannot fill {item} from that.", item=vessel)
    if space.endless or space.amount >= space.capacity:
        raise Refused("{item} is already full.", item=vessel)
    if space.amount and space.liquid != held.liquid:
        raise Refused(
            "{item} has {liquid} in it. Pour that out first.", item=vessel, liquid=space.liquid
        )
    measures = space.capacity - space.amount
    measures = measures if held.endless else min(measures, held.amount)
    poisoned = held.poisoned or (space.poisoned and space.amount > 0)
    filled = replace(space, liquid=held.liquid, amount=space.amount + measures, poisoned=poisoned)
    world.alter(vessel, drink=filled)
    _draw(world, source, held, measures)
    act(_FILLS, actor, vessel=vessel, source=source, liquid=held.liquid)


def pour_out(world: World, actor: Character, vessel: Item) -> None:
    held = _liquid_in(vessel)
    _draw(world, vessel, held, held.amount)
    act(_EMPTIES, actor, item=vessel)
