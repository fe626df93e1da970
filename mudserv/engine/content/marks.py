"""Hashes by which a world can be known again, wherever it is and whatever its format."""

import sys
from array import array
from collections.abc import Sequence
from typing import Final
from zlib import crc32

from mudserv.engine.content.packed import PackedZones
from mudserv.engine.content.zone import Zone

MARKS: Final = "marks"


def marks_of(zones: Sequence[Zone]) -> bytes:
    """Of the id and name of each room, mob and item, and of the id and description."""
    if isinstance(zones, PackedZones):
        return bytes(zones.digest(MARKS))
    marks = array("I")
    for zone in zones:
        for kind, protos in enumerate((zone.rooms, zone.mobs, zone.items)):
            for proto in protos:
                seed = proto.id * 3 + kind & 0xFFFFFFFF
                texts = (proto.name, proto.description)
                marks.extend([crc32(text.strip().encode(), seed) for text in texts if text])
    if sys.byteorder == "big":
        marks.byteswap()
    return marks.tobytes()
