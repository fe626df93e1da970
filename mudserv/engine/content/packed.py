"""A world's zones in a file, from which any one zone, table or entry can be read alone."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from mmap import ACCESS_READ, mmap
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, BinaryIO, Final
from weakref import finalize
from zlib import crc32

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from mudserv.engine.content.lazy_table import Directory
from mudserv.engine.content.prototypes import ItemProto, MobProto, RoomProto
from mudserv.engine.content.resets import Reset
from mudserv.engine.content.zone import Shop, Trigger, Zone

BULKY: Final[dict[str, Any]] = {
    "rooms": RoomProto,
    "mobs": MobProto,
    "items": ItemProto,
    "shops": Shop,
    "triggers": Trigger,
    "resets": Reset,
}
"""The tables that a zone's *outline* is without. The rest are small, and always in memory."""

LENGTH_BYTES: Final = 4

_COPIED_AT_ONCE: Final = 2**18
_SPLITTER: Final = msgspec.msgpack.Decoder(list[Raw])

Span = tuple[int, int, int]
"""An offset, a length and a checksum."""


class StockPlan(Struct, frozen=True):
    """What it takes to stock any zone by itself, as though all had been stocked in order."""

    suppliers: dict[str, Directory] = {}
    """For mobs and for items: the zones that may load each, and how many they are sure to."""
    groups: dict[int, list[int]] = {}
    """For a zone that cannot be stocked alone, all that must be stocked together, in order."""
    at_start: list[int] = []
    """The zones that would hold play up, and the first if the world names no start room."""
    restless: list[int] = []
    """Those to load soon after: the start room's, and any whose scripts run with nobody there."""


class Contents(Struct, frozen=True):
    outlines: list[Zone] = []
    directories: dict[str, Directory] = {}
    """By table, the zone that has each entry and its place there. `zones` is among them."""
    tables: dict[str, dict[int, Span]] = {}
    """Where each zone's share of each bulky table is."""
    digests: dict[str, Span] = {}
    """Where each thing is that took the whole world to work out, such as an index."""
    plan: StockPlan = StockPlan()


class PackedZones(Sequence[Zone]):
    """Reads what `packing.pack` made, from where `file` stands. It owns the file.

    It keeps no zone that it has read: a `Catalog` does.
    """

    def __init__(self, file: BinaryIO) -> None:
        finalize(self, file.close)
        length = int.from_bytes(file.read(LENGTH_BYTES))
        self._file = file
        self._origin = file.tell() + length
        # A copy of several megabytes would leave a hole of that size in the heap.
        with mmap(file.fileno(), self._origin, access=ACCESS_READ) as head:
            self.contents = msgspec.msgpack.decode(memoryview(head)[-length:], type=Contents)
        self._decoders = {table: msgspec.msgpack.Decoder(kind) for table, kind in BULKY.items()}

    def table(self, table: str, zone_id: int) -> tuple[Any, ...]:
        return tuple(map(self._decoders[table].decode, self._undecoded(table, zone_id)))

    def entry(self, table: str, zone_id: int, place: int) -> Any:
        return self._decoders[table].decode(self._undecoded(table, zone_id)[place])

    def digest(self, name: str) -> Any:
        return msgspec.msgpack.decode(self._read(self.contents.digests[name]))

    def move_to_copy(self, folder: Path) -> Iterator[None]:
        """Steps after which it reads a copy that has no name, and that nobody can overwrite.

        Where none can be written, it goes on with the original.
        """
        own = self._file.fileno()
        with suppress(OSError), TemporaryFile(dir=folder) as copy:
            while chunk := os.pread(own, _COPIED_AT_ONCE, copy.tell()):
                copy.write(chunk)
                yield
            copy.flush()
            os.dup2(copy.fileno(), own, inheritable=False)

    def __len__(self) -> int:
        return len(self.contents.outlines)

    def __iter__(self) -> Iterator[Zone]:
        return map(self._whole, self.contents.outlines)

    def __getitem__(self, at: Any) -> Any:
        found = self.contents.outlines[at]
        return self._whole(found) if isinstance(found, Zone) else tuple(map(self._whole, found))

    def _whole(self, outline: Zone) -> Zone:
        return replace(outline, **{table: self.table(table, outline.id) for table in BULKY})

    def _undecoded(self, table: str, zone_id: int) -> list[Raw]:
        span = self.contents.tables[table].get(zone_id)
        return _SPLITTER.decode(self._read(span)) if span else []

    def _read(self, span: Span) -> bytes:
        offset, length, checksum = span
        data = os.pread(self._file.fileno(), length, self._origin + offset)  # A fork may read too.
        if crc32(data) != checksum:
            raise OSError("the world's cache has been overwritten while in use: restart")
        return data
