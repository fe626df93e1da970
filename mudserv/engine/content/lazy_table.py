"""A mapping by id whose entries are brought into memory on first need."""

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeVar, overload

from msgspec import Struct

T = TypeVar("T")
D = TypeVar("D")


class Directory(Struct, frozen=True, dict=True):
    """Rows of an id, a zone and a number, in order of id and then as they were given.

    They are kept as arrays, so that a large world's take no time to read and little memory.
    """

    columns: tuple[bytes, bytes, bytes] = (b"", b"", b"")
    sizes: dict[int, int] = {}
    """The number of rows that each zone has."""

    @classmethod
    def of(cls, given: Iterable[tuple[int, int, int]]) -> "Directory":
        rows = sorted(given, key=lambda row: row[0])
        ids, zones, numbers = (array("i", [row[n] for row in rows]).tobytes() for n in range(3))
        return cls((ids, zones, numbers), dict(Counter(row[1] for row in rows)))

    @cached_property
    def _arrays(self) -> list[Sequence[int]]:
        return [memoryview(column).cast("i") for column in self.columns]

    def rows(self, wanted: int) -> list[tuple[int, int]]:
        """The zone and the number of each row that has this id."""
        ids, zones, numbers = self._arrays
        first = bisect_left(ids, wanted)
        return [(zones[n], numbers[n]) for n in range(first, bisect_right(ids, wanted, first))]

    def ids_and_zones(self) -> Iterator[tuple[int, int]]:
        return zip(*self._arrays[:2], strict=True)


class LazyTable(Mapping[int, T]):
    """Only asking for an entry loads it: `in`, `len` and going through the ids load nothing.

    So `values` and `items` load the whole world. To see only what is in memory, use `loaded`.
    """

    def __init__(self, directory: Directory, load: Callable[[int, int], object]) -> None:
        """`load` is given the zone and the number of an entry's row, and is to `fill` it in."""
        self.loaded: dict[int, T] = {}
        self.absent = dict(directory.sizes)
        """The zones that have entries still to be loaded, each with how many."""
        self._directory = directory
        self._load = load

    def fill(self, zone_id: int, entries: Mapping[int, T]) -> None:
        """With some or all of a zone's entries."""
        known = len(self.loaded)
        self.loaded.update(entries)
        if zone_id in self.absent:
            self.absent[zone_id] -= len(self.loaded) - known
            if not self.absent[zone_id]:
                del self.absent[zone_id]

    @overload
    def get(self, key: int, /) -> T | None: ...

    @overload
    def get(self, key: int, /, default: T | D) -> T | D: ...

    def get(self, key: int, /, default: object = None) -> object:
        if key not in self.loaded and (row := self._awaited(key)):
            self._load(*row)
        return self.loaded.get(key, default)

    def __getitem__(self, key: int) -> T:
        self.get(key)
        return self.loaded[key]

    def __setitem__(self, key: int, entry: T) -> None:
        self.get(key)  # Or else loading its zone would count it twice.
        self.loaded[key] = entry

    def __contains__(self, key: object) -> bool:
        return key in self.loaded or self._awaited(key) is not None

    def __iter__(self) -> Iterator[int]:
        rows = self._directory.ids_and_zones() if self.absent else ()
        awaited = [key for key, zone_id in rows if zone_id in self.absent]
        return iter(self.loaded | dict.fromkeys(awaited))

    def __len__(self) -> int:
        return len(self.loaded) + sum(self.absent.values())

    def __bool__(self) -> bool:
        return bool(self.loaded or self.absent)

    def _awaited(self, key: object) -> tuple[int, int] | None:
        if self.absent and isinstance(key, int):
            for row in self._directory.rows(key):
                if row[0] in self.absent:
                    return row
        return None
