"""Writes what `PackedZones` reads."""

from zlib import crc32

import msgspec
from msgspec.structs import replace

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.lazy_table import Directory
from mudserv.engine.content.marks import MARKS, marks_of
from mudserv.engine.content.packed import BULKY, LENGTH_BYTES, Contents, Span
from mudserv.engine.content.references import TABLES
from mudserv.engine.content.searching import PACKED_INDEXES
from mudserv.engine.content.stock_plan import plan_stocking
from mudserv.engine.content.zone import WorldSource


def pack(source: WorldSource) -> bytes:
    zones, catalog, body = source.zones, Catalog(source), bytearray()

    def add(value: object) -> Span:
        start, data = len(body), msgspec.msgpack.encode(value)
        body.extend(data)
        return start, len(data), crc32(data)

    directories = {
        table: Directory.of(
            (each.id, zone.id, place)
            for zone in zones
            for place, each in enumerate(getattr(zone, table))
        )
        for table in TABLES.values()
        if table in BULKY
    }
    indexes = {name: catalog.index(each).holders() for name, each in PACKED_INDEXES.items()}
    contents = Contents(
        outlines=[replace(zone, **dict.fromkeys(BULKY, ())) for zone in zones],
        directories=directories | {"zones": Directory.of((zone.id, zone.id, 0) for zone in zones)},
        tables={
            table: {zone.id: add(entries) for zone in zones if (entries := getattr(zone, table))}
            for table in BULKY
        },
        digests={name: add(each) for name, each in (indexes | {MARKS: marks_of(zones)}).items()},
        plan=plan_stocking(catalog),
    )
    head = msgspec.msgpack.encode(contents)
    return b"".join((len(head).to_bytes(LENGTH_BYTES), head, body))
