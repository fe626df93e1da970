"""What each zone names of the others', so that a deletion need not search the world."""

from collections.abc import Collection, Iterator

from mudserv.content.references import TABLES, dangling
from mudserv.content.zone import Zone
from mudserv.world import World


class Borrowings:
    def __init__(self, world: World) -> None:
        self._zones = world.catalog.zones
        self._known: dict[int, tuple[Zone, set[tuple[str, int | str]]]] = {}

    def survey(self) -> Iterator[object]:
        """A step for each zone, to be taken before anyone waits for the answer."""
        return map(self._of, list(self._zones.values()))

    def borrowers(self, entries: Collection[tuple[str, int | str]]) -> Iterator[Zone]:
        """The zones that name any of these, each a kind and a number, and do not hold it."""
        return (zone for zone in self._zones.values() if not self._of(zone).isdisjoint(entries))

    def _of(self, zone: Zone) -> set[tuple[str, int | str]]:
        if zone.id not in self._known or self._known[zone.id][0] is not zone:
            own = {kind: {each.id for each in getattr(zone, name)} for kind, name in TABLES.items()}
            self._known[zone.id] = zone, {(kind, value) for _, kind, value in dangling(zone, own)}
        return self._known[zone.id][1]
