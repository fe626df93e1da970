"""What time does to items: some things perish, and litter rots."""

from typing import Final

from mudserv.engine.content.terms import ItemFlag, ItemKind
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import (
    Character,
    Event,
    Item,
    Room,
    World,
    echo,
    everything_in,
    reaction,
    timer,
)
from mudserv.game.everyday import everyday
from mudserv.game.items.coins import DroppedCoins
from mudserv.game.items.handling import Dropped, Stowed, Took
from mudserv.game.sky.calendar import hour_seconds
from mudserv.game.spawning import ItemSpawned

_SETTLING_SECONDS: Final = 600
"""The first part of the time that litter lies, in which most of it is picked up again."""


@dataclass(slots=True)
class Perished(Event):
    """Proposed when an item's lifetime is over."""

    item: Item


@dataclass(slots=True)
class Rotted(Event):
    """Proposed when litter has lain for too long."""

    item: Item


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
        world.timers.start(
            decay,
            item,
            everyday(world).litter.decay_hours * hour_seconds(world) - _SETTLING_SECONDS,
        )
        world.save(item)


@timer("litter", stored=True)
def decay(world: World, item: Item, tag: str) -> None:
    if _abandoned(item):
        world.propose(Rotted(item))
        crumble(world, item)


@reaction(Dropped)
def rot_when_dropped(world: World, dropped: Dropped) -> None:
    item = dropped.item
    if item.present and ItemFlag.MELT_DROP in item.proto.flags and isinstance(item.holder, Room):
        crumble(world, item)
    else:
        leave_lying(world, item)


@reaction(Took)
def keep_when_taken(world: World, took: Took) -> None:
    """Or a timer from its last time on the ground would cut short its next, inside a bag."""
    if took.item.present and not _abandoned(took.item):
        for item in (took.item, *everything_in(took.item)):
            if item.timers:
                world.timers.cancel(settle, item)
                world.timers.cancel(decay, item)
                world.save(item)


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
        world.timers.start(perish, spawned.item, hours * hour_seconds(world))
