"""The C structs that CircleMUD writes to disk, for each size of `long`.

tbaMUD still writes houses and boards in this way. A file has no header, so its size of word is
told from what it holds.
"""

from ctypes import (
    LittleEndianStructure,
    c_int8,
    c_int16,
    c_int32,
    c_int64,
    c_uint8,
    c_uint16,
    sizeof,
)
from typing import Any, Final

RENT_HEADER_BYTES: Final = 56


def _struct(**fields: Any) -> Any:
    return type("Struct", (LittleEndianStructure,), {"_fields_": list(fields.items())})


def _each(kind: Any, names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), kind)


class Structs:
    """A pointer and a `time_t` are as wide as a `long`."""

    def __init__(self, long: Any) -> None:
        self.long = long
        self.bits = 8 * sizeof(long)
        self.player = _player(long)
        self.item = _struct(
            vnum=c_uint16,
            location=c_int16,
            values=c_int32 * 4,
            **_each(c_int32, "flags weight timer"),
            affects=long,
            applies=c_int8 * 2 * 6,
        )
        self.house = _struct(
            **_each(c_uint16, "room atrium exit"),
            built=long,
            mode=c_int32,
            owner=long,
            guest_count=c_int32,
            guests=long * 10,
            spares=long * 9,
        )
        self.message = _struct(
            slot=c_int32, pointer=long, **_each(c_int32, "level heading_bytes text_bytes")
        )
        self.letter = _struct(**_each(long, "mark next sender recipient at"))


def _player(long: Any) -> Any:
    common = _struct(alignment=c_int32, **_each(long, "id flags affects"), saves=c_int16 * 5)
    own = _struct(
        skills=c_int8 * 201,
        talks=c_uint8 * 4,
        wimpy=c_int32,
        freeze_level=c_int8,
        invisibility=c_int16,
        room=c_uint16,
        preferences=long,
        conditions=c_uint8 * 10,
        practices=c_int32,
        spare_ints=c_int32 * 10,
        spare_longs=long * 5,
    )
    points = _struct(
        **_each(c_int16, "mana max_mana health max_health moves max_moves armor"),
        **_each(c_int32, "gold bank experience"),
        **_each(c_int8, "hitroll damroll"),
    )
    affect = _struct(
        **_each(c_int16, "spell hours"),
        **_each(c_int8, "modifier location"),
        **_each(long, "bits pointer"),
    )
    return _struct(
        name=c_uint8 * 21,
        description=c_uint8 * 240,
        title=c_uint8 * 81,
        **_each(c_int8, "sex class_number level"),
        hometown=c_int16,
        birth=long,
        played=c_int32,
        **_each(c_uint8, "weight height"),
        password=c_uint8 * 11,
        common=common,
        own=own,
        attributes=c_int8 * 7,
        points=points,
        affects=affect * 32,
        last_login=long,
        host=c_uint8 * 31,
    )


BUILDS: Final = (Structs(c_int32), Structs(c_int64))


def whole_records(kind: Any, data: bytes, start: int = 0) -> list[Any]:
    size = sizeof(kind)
    return [kind.from_buffer_copy(data, at) for at in range(start, len(data) - size + 1, size)]
