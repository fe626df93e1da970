"""Finds mobs and items anywhere, also in zones that have yet to be stocked.

A search stocks only the zones that may hold what it seeks, and only until it has found enough.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Final, TypeVar

from msgspec.structs import replace

from mudserv.engine.content.references import TABLES
from mudserv.engine.content.searching import keyword_index
from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.world import Character, Item, Mob, World
from mudserv.engine.world.rooms import NO_ID
from mudserv.engine.world.turns import LongJobs
from mudserv.game.rooms.census import suppliers
from mudserv.game.targets import Selector

T = TypeVar("T")
C = TypeVar("C", Mob, Item)

Search = Iterator[T | None]
"""What is found, with None at each point where the search could be interrupted."""

_LOOKS_IN_A_STEP: Final = 40
_STEPS_AT_ONCE: Final = 50


def ids_called(world: World, kind: str, wanted: Selector) -> Iterator[int]:
    """The prototypes that have each word as a whole keyword. Only likely zones are read."""
    index = keyword_index(world.catalog, kind)
    for zone_id in min((index.ids_with([word]) for word in wanted.words), key=len, default=()):
        for proto in world.catalog.entries(zone_id, TABLES[kind]):
            if wanted.spells_out(proto.keywords):
                yield proto.id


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


def made_in_play(index: Mapping[int, Iterable[C]], fits: Callable[[str], bool]) -> Search[C]:
    """Those that no zone describes, by their keywords. Every player's first kit is among them."""
    for count, each in enumerate(list(index.get(NO_ID, ())), 1):
        if each.present and fits(each.keywords):
            yield each
        if count % _LOOKS_IN_A_STEP == 0:
            yield None


def pick(world: World, seeker: Character, wanted: Selector, search: Search[Mob]) -> Mob | None:
    """The one that is meant, counting those whom the seeker can see in the order of the search.

    Call it before anything is changed. Once it has loaded a zone, the seeker's command is called
    off, the search goes on between other turns, and the command runs again when all is loaded.
    """
    if wanted.count != 1:
        return None
    found: list[Mob] = []
    each = replace(wanted, skip=0)
    seen = (mob for mob in search if mob is None or each.select(seeker, [mob]))
    job, zones = _collect(seen, wanted.skip + 1, found), len(world.zones.loaded)
    for _ in job:
        if len(world.zones.loaded) != zones:
            world.part(Dispatcher).postpone(seeker, job)
    return found[-1] if len(found) > wanted.skip else None


def gather(world: World, search: Search[T], most: int, then: Callable[[list[T]], object]) -> None:
    """Hand `then` the first that are found: at once, unless the search is long or reads zones.

    In that case it goes on between other turns, and what it found may since have left the game.
    """
    found: list[T] = []

    def steps() -> Iterator[None]:
        yield from _collect(search, most, found)
        then(found)

    job, reads = steps(), world.catalog.reads
    for count, _ in enumerate(job):
        if world.catalog.reads != reads or count >= _STEPS_AT_ONCE:
            world.port(LongJobs).run_in_slices(job, at_once=False)
            return


def _collect(search: Search[T], most: int, found: list[T]) -> Iterator[None]:
    for each in search:
        if each is None:
            yield
            continue
        found.append(each)
        if len(found) >= most:
            return
