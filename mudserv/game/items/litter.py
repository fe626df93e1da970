"""What time does to items: lights burn down, some things perish, and litter rots."""

from dataclasses import dataclass
from typing import Final

from mudserv.content.terms import ItemKind, Slot
from mudserv.content.zone import Wording
from mudserv.game.characters.presence import Entered
from mudserv.game.everyday import EVERYDAY
from mudserv.game.items.coins import DroppedCoins
from mudserv.game.items.handling import Dropped, Stowed
from mudserv.game.items.wearing import Wore
from mudserv.game.places.calendar import HOUR
from mudserv.game.places.spawning import ItemSpawned
from mudserv.world import (
    Character,
    Event,
    Item,
    Player,
    Room,
    World,
    act,
    echo,
    everything_in,
    reaction,
    timer,
)

# Most things that are put down are soon picked up, and must not each leave a day-long timer.
_SETTLING_SECONDS: Final = 600


@dataclass(slots=True)
class Perished(Event):
    """Proposed when an item's lifetime is over."""

    item: Item


def belongs_to_players(item: Item) -> bool:
    """Whether no rule may lose it: a player has owned it, or something in it."""
    return item.durable or any(each.durable for each in everything_in(item))


def is_players_corpse(item: Item) -> bool:
    return item.proto.kind == ItemKind.CORPSE and item.durable


def _abandoned(item: Item) -> bool:
    outermost = item
    while isinstance(outermost.holder, Item):
        outermost = outermost.holder
    return isinstance(outermost.holder, Room) and not is_players_corpse(outermost)


def leave_lying(world: World, item: Item) -> None:
    """Have it rot if nobody comes for it."""
    if item.present and _abandoned(item):
        world.timers.cancel(decay, item)
        world.timers.start(settle, item, _SETTLING_SECONDS)
        world.save(item)


def crumble(world: World, item: Item) -> None:
    root = item.root
    if isinstance(root, Character):
        root.tell("{item} crumbles away.", item=item)
    elif item.holder is root:
        echo(root, "{item} crumbles away.", item=item)
    spill_and_destroy(world, item)


def spill_and_destroy(world: World, item: Item) -> None:
    """What it held is left where it was."""
    for inner in list(item.items):
        world.move(inner, item.holder)
        leave_lying(world, inner)
    world.destroy(item)


@timer("settling", stored=True)
def settle(world: World, item: Item, tag: str) -> None:
    if _abandoned(item):
        world.timers.start(decay, item, EVERYDAY.litter.decay_hours * HOUR - _SETTLING_SECONDS)
        world.save(item)


@timer("litter", stored=True)
def decay(world: World, item: Item, tag: str) -> None:
    if _abandoned(item):
        crumble(world, item)


@reaction(Dropped)
def rot_when_dropped(world: World, dropped: Dropped) -> None:
    leave_lying(world, dropped.item)


@reaction(Stowed)
def rot_when_stowed(world: World, stowed: Stowed) -> None:
    leave_lying(world, stowed.item)


@reaction(DroppedCoins)
def tarnish_when_dropped(world: World, dropped: DroppedCoins) -> None:
    if dropped.pile is not None:
        leave_lying(world, dropped.pile)


@timer("lifetime", stored=True)
def perish(world: World, item: Item, tag: str) -> None:
    world.propose(Perished(item))
    crumble(world, item)


@reaction(ItemSpawned)
def begin_lifetime(world: World, spawned: ItemSpawned) -> None:
    if hours := spawned.item.proto.lifetime_hours:
        world.timers.start(perish, spawned.item, hours * HOUR)


def _kindle(world: World, bearer: Character) -> None:
    light = bearer.wearing(Slot.LIGHT)
    burning = isinstance(bearer, Player) and light is not None and light.proto.light_hours
    if burning and world.timers.remaining(burn, bearer) is None:
        world.timers.start(burn, bearer, HOUR)


@timer("light")
def burn(world: World, bearer: Character, tag: str) -> None:
    light = bearer.wearing(Slot.LIGHT)
    if light is None or not (hours := light.proto.light_hours):
        return
    if hours == 1:
        going_out = Wording(
            actor="<warning>{item} goes out.</>", others="{actor}'s light goes out."
        )
        act(going_out, bearer, item=light)
    elif hours == 3:
        bearer.tell("{item} flickers. It will not last much longer.", item=light)
    world.alter(light, durable=False, light_hours=hours - 1)
    _kindle(world, bearer)


@reaction(Wore)
def burn_when_raised(world: World, wore: Wore) -> None:
    if wore.slot == Slot.LIGHT:
        if wore.item.proto.light_hours == 0:
            wore.actor.tell("It is burnt out, and gives no light.")
        _kindle(world, wore.actor)


@reaction(Entered)
def burn_on_return(world: World, entered: Entered) -> None:
    _kindle(world, entered.actor)
