"""A mapping by id whose entries are brought into memory a zone at a time, on first need."""

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from functools import cached_property
from typing import TypeVar, overload

from msgspec import Struct

T = TypeVar("T")
D = TypeVar("D")


class Directory(Struct, frozen=True, dict=True):
    """Rows of an id, a zone and a count, in order of id and then as they were given.

    They are kept as arrays, so that a large world's take no time to read and little memory.
    """

    columns: tuple[bytes, bytes, bytes] = (b"", b"", b"")
    sizes: dict[int, int] = {}
    """The number of rows that each zone has."""

    @classmethod
    def of(cls, given: Iterable[tuple[int, int, int]]) -> "Directory":
        rows = sorted(given, key=lambda row: row[0])
        ids, zones, counts = (array("i", [row[n] for row in rows]).tobytes() for n in range(3))
        return cls((ids, zones, counts), dict(Counter(row[1] for row in rows)))

    @cached_property
    def _numbers(self) -> list[Sequence[int]]:
        return [memoryview(column).cast("i") for column in self.columns]

    def rows(self, wanted: int) -> list[tuple[int, int]]:
        """The zone and the count of each row that has this id."""
        ids, zones, counts = self._numbers
        first = bisect_left(ids, wanted)
        return [(zones[n], counts[n]) for n in range(first, bisect_right(ids, wanted, first))]

    def ids_and_zones(self) -> Iterator[tuple[int, int]]:
        return zip(*self._numbers[:2], strict=True)


class LazyTable(MutableMapping[int, T]):
    """Only asking for an entry loads it: `in`, `len` and going through the ids load nothing.

    So `values` and `items` load the whole world. To see only what is in memory, use `loaded`.
    """

    def __init__(self, directory: Directory, load: Callable[[int], object]) -> None:
        """`load` is given a zone's id, and is to `fill` the table with that zone's entries."""
        self.loaded: dict[int, T] = {}
        self.absent = dict(directory.sizes)
        """The zones that have yet to be loaded, each with the number of its entries."""
        self._directory = directory
        self._load = load

    def fill(self, zone_id: int, entries: Iterable[tuple[int, T]]) -> None:
        self.absent.pop(zone_id, None)
        self.loaded.update(entries)

    @overload
    def get(self, key: int, /) -> T | None: ...

    @overload
    def get(self, key: int, /, default: T | D) -> T | D: ...

    def get(self, key: int, /, default: object = None) -> object:
        if key not in self.loaded and (zone_id := self._awaited_from(key)) is not None:
            self._load(zone_id)
        return self.loaded.get(key, default)

    def __getitem__(self, key: int) -> T:
        self.get(key)
        return self.loaded[key]

    def __setitem__(self, key: int, entry: T) -> None:
        self.get(key)
        self.loaded[key] = entry

    def __delitem__(self, key: int) -> None:
        self.get(key)
        del self.loaded[key]

    def __contains__(self, key: object) -> bool:
        return key in self.loaded or self._awaited_from(key) is not None

    def __iter__(self) -> Iterator[int]:
        rows = self._directory.ids_and_zones() if self.absent else ()
        return iter([*self.loaded, *[key for key, zone_id in rows if zone_id in self.absent]])

    def __len__(self) -> int:
        return len(self.loaded) + sum(self.absent.values())

    def __bool__(self) -> bool:
        return bool(self.loaded or self.absent)

    def _awaited_from(self, key: object) -> int | None:
        if self.absent and isinstance(key, int):
            for zone_id, _ in self._directory.rows(key):
                if zone_id in self.absent:
                    return zone_id
        return None
