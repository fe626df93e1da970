"""Tells which zones to look in, so that a search need not sweep the world."""

from collections.abc import Callable, Hashable, Iterable, Iterator, KeysView, Mapping
from typing import Generic, TypeVar

from mudserv.engine.content.zone import Zone

K = TypeVar("K", bound=Hashable)


class ZoneIndex(Generic[K]):
    """Get one from `Catalog.index`. A zone is read again only once it has changed.

    It may also name a zone for a key that the zone has lost, so look before you rely on it.
    """

    def __init__(self, zones: Mapping[int, Zone], keys_of: Callable[[Zone], Iterable[K]]) -> None:
        self._zones = zones
        self._keys_of = keys_of
        self._holders: dict[K, list[int]] = {}
        self._unread = set(zones)
        self._read: set[int] = set()

    def invalidate(self, zone_id: int) -> None:
        self._unread.add(zone_id)

    def catch_up(self) -> Iterator[None]:
        """A step for each zone to be read. Any question takes those that are left."""
        while self._unread:
            if zone := self._zones.get(self._unread.pop()):
                self._add(zone)
            yield

    def keys(self) -> KeysView[K]:
        return self._current().keys()

    def ids_with(self, keys: Iterable[K]) -> set[int]:
        holders = self._current()
        return set().union(*(holders.get(key, ()) for key in keys))

    def zones_with(self, keys: Iterable[K]) -> list[Zone]:
        """Those that have any of them, in order of number."""
        return [self._zones[each] for each in sorted(self.ids_with(keys)) if each in self._zones]

    def _current(self) -> dict[K, list[int]]:
        for _ in self.catch_up():
            pass
        return self._holders

    def _add(self, zone: Zone) -> None:
        again = zone.id in self._read
        self._read.add(zone.id)
        for key in set(self._keys_of(zone)):
            holders = self._holders.setdefault(key, [])
            if not (again and zone.id in holders):
                holders.append(zone.id)
