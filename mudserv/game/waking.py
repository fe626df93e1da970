"""Wakes a zone a part at a time, so that even a huge one never holds up the game."""

from itertools import islice
from typing import Final

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Event, Mob, World, ZoneState, ZoneWoke, reaction, timer

MAX_AT_ONCE: Final = 500
"""Rooms and mobs together, in one turn."""


@dataclass(slots=True)
class MobsWoke(Event):
    """Some of the mobs of a zone that has woken. The rest follow, a pulse at a time."""

    mobs: list[Mob]


@timer("waking")
def wake_more(world: World, zone: ZoneState, rooms_done: str) -> None:
    """It goes by rooms, since those keep their order while mobs come and go."""
    start, mobs = int(rooms_done), list[Mob]()
    for count, room in enumerate(islice(zone.rooms, start, None), 1):
        mobs += room.mobs
        if count + len(mobs) >= MAX_AT_ONCE:
            world.timers.start(wake_more, zone, 0, str(start + count))
            break
    world.emit(MobsWoke(mobs))


@reaction(ZoneWoke)
def begin_waking(world: World, woke: ZoneWoke) -> None:
    wake_more.handler(world, woke.zone, "0")
