"""Tells which zones to look in, so that a search need not sweep the world."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Generic, TypeVar

from mudserv.engine.content.zone import Zone

K = TypeVar("K", bound=Hashable)


class ZoneIndex(Generic[K]):
    """Get one from `Catalog.index`. A zone is read again only once it has changed.

    It may also name a zone for a key that the zone has lost, so look before you rely on it.
    """

    def __init__(
        self,
        read: Callable[[int], Zone | None],
        keys_of: Callable[[Zone], Iterable[K]],
        unread: Iterable[int],
        holders: dict[K, list[int]],
    ) -> None:
        """`holders` is what is known of all the zones but the `unread`."""
        self._read = read
        self._keys_of = keys_of
        self._holders = holders
        self._unread = set(unread)
        self._never_read = set() if holders else set(unread)

    def invalidate(self, zone_id: int) -> None:
        self._unread.add(zone_id)

    def catch_up(self) -> Iterator[None]:
        """A step for each zone to be read. Any question takes those that are left."""
        while self._unread:
            if zone := self._read(self._unread.pop()):
                self._add(zone)
            yield

    def holders(self) -> dict[K, list[int]]:
        """The ids of the zones that have each key."""
        for _ in self.catch_up():
            pass
        return self._holders

    def ids_with(self, keys: Iterable[K]) -> list[int]:
        """Of the zones that have any of them, in order of number."""
        holders = self.holders()
        return sorted(set().union(*(holders.get(key, ()) for key in keys)))

    def _add(self, zone: Zone) -> None:
        again = zone.id not in self._never_read
        self._never_read.discard(zone.id)
        for key in set(self._keys_of(zone)):
            holders = self._holders.setdefault(key, [])
            if not (again and zone.id in holders):
                holders.append(zone.id)
