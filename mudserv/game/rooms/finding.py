"""Finds mobs and items anywhere, also in zones that have yet to be stocked.

A search stocks only the zones that may hold what it seeks, and only until it has found enough.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from mudserv.engine.world import Item, Mob, World
from mudserv.engine.world.turns import LongJobs
from mudserv.game.rooms.census import suppliers

T = TypeVar("T")
C = TypeVar("C", Mob, Item)

Search = Iterator[T | None]
"""What is found, with None at each point where the search could be interrupted."""


def mobs_numbered(world: World, numbers: Iterable[int]) -> Search[Mob]:
    return _copies(world, "mob", world.mobs_of, numbers)


def items_numbered(world: World, numbers: Iterable[int]) -> Search[Item]:
    return _copies(world, "item", world.items_of, numbers)


def _copies(
    world: World, kind: str, index: Mapping[int, Iterable[C]], numbers: Iterable[int]
) -> Search[C]:
    """By zone and then oldest first, so that the order in which zones were stocked is no matter."""
    for number in numbers:
        for zone_id, _ in suppliers(world, kind, number):
            world.zones.get(zone_id)
            yield None
        yield from sorted(index.get(number, ()), key=lambda copy: copy.room.zone.id)
        yield None


def gather(world: World, search: Search[T], most: int, then: Callable[[list[T]], object]) -> None:
    """Hand `then` the first that are found: at once, unless the search has to read zones.

    In that case it goes on between other turns, and what it found may since have left the game.
    """
    found: list[T] = []

    def steps() -> Iterator[None]:
        for each in search:
            if each is None:
                yield
                continue
            found.append(each)
            if len(found) >= most:
                break
        then(found)

    job, reads = steps(), world.catalog.reads
    for _ in job:
        if world.catalog.reads != reads:
            world.port(LongJobs).run_in_slices(job, at_once=False)
            return
