"""Packs and unpacks fields. `web/static/comm.js` does the same, byte for byte.

Everything is little-endian. Numbers are cut toward zero and wrap, as JavaScript's do. Fractions
are fixed point, and strings are counted in UTF-16 code units.
"""

import sys
from codecs import utf_16_le_decode, utf_16_le_encode
from collections.abc import Callable
from math import isfinite, pi
from typing import Final

_FLOAT_SCALE: Final = 300
_DOUBLE_SCALE: Final = 1_000_000
_RAD_SCALE: Final = 10_000
_OVERFLOW: Final = "Buffer overflow"


class CommError(ValueError):
    """A value that cannot be written, or bytes that end too soon."""


def _integer_packer(width: int) -> Callable[["Out", float], "Out"]:
    mask = (1 << 8 * width) - 1

    def pack(out: "Out", value: float) -> "Out":
        if type(value) is not int:
            value = int(value) if isfinite(value) else 0
        if (room := out._room - width) < 0:
            raise CommError(_OVERFLOW)
        out._room = room
        out._buffer += (value & mask).to_bytes(width, "little")
        return out

    return pack


def _text_packer(width: int) -> Callable[["Out", str], "Out"]:
    def pack(out: "Out", text: str) -> "Out":
        return out.pack_bytes(packed_text(text, width))

    return pack


def packed_text(text: str, width: int) -> bytes:
    """A string whose count takes `width` bytes, for those who join fields themselves."""
    units = utf_16_le_encode(text, "surrogatepass")[0]
    count = len(units) >> 1
    if count >> 8 * width:
        raise CommError(f"a string of {count} units is too long for a {width}-byte count")
    return count.to_bytes(width, "little") + units


class Out:
    """With a `size`, writing more than that many bytes is an error. Calls can be chained."""

    __slots__ = ("_buffer", "_room")

    def __init__(self, size: int | None = None) -> None:
        self._buffer = bytearray()
        self._room = sys.maxsize if size is None else size

    def __bytes__(self) -> bytes:
        return bytes(self._buffer)

    def pack_bytes(self, data: bytes) -> "Out":
        """Fields that are already packed."""
        if (room := self._room - len(data)) < 0:
            raise CommError(_OVERFLOW)
        self._room = room
        self._buffer += data
        return self

    # Wrapping makes the sign a matter for the reader alone.
    pack_int8 = pack_int8u = _integer_packer(1)
    pack_int16 = pack_int16u = _integer_packer(2)
    pack_int32 = pack_int32u = _integer_packer(4)

    pack_string = _text_packer(1)
    pack_long_string = _text_packer(2)
    pack_very_long_string = _text_packer(4)

    def pack_float(self, value: float) -> "Out":
        return self.pack_int16(value * _FLOAT_SCALE)

    def pack_double(self, value: float) -> "Out":
        return self.pack_int32(value * _DOUBLE_SCALE)

    def pack_rad_u(self, value: float) -> "Out":
        return self.pack_int16(value * _RAD_SCALE)

    def pack_rad(self, value: float) -> "Out":
        return self.pack_rad_u(value + pi)


class In:
    __slots__ = ("_data", "_position")

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._position = 0

    def is_more_data_available(self) -> bool:
        return self._position < len(self._data)

    def unpack_int8(self) -> int:
        return int.from_bytes(self._take(1), "little", signed=True)

    def unpack_int8u(self) -> int:
        return self._take(1)[0]

    def unpack_int16(self) -> int:
        return int.from_bytes(self._take(2), "little", signed=True)

    def unpack_int16u(self) -> int:
        return int.from_bytes(self._take(2), "little")

    def unpack_int32(self) -> int:
        return int.from_bytes(self._take(4), "little", signed=True)

    def unpack_int32u(self) -> int:
        return int.from_bytes(self._take(4), "little")

    def unpack_float(self) -> float:
        return self.unpack_int16() / _FLOAT_SCALE

    def unpack_double(self) -> float:
        return self.unpack_int32() / _DOUBLE_SCALE

    def unpack_rad_u(self) -> float:
        return self.unpack_int16u() / _RAD_SCALE

    def unpack_rad(self) -> float:
        return self.unpack_rad_u() - pi

    def unpack_string(self) -> str:
        return self._unpack_text(self.unpack_int8u())

    def unpack_long_string(self) -> str:
        return self._unpack_text(self.unpack_int16u())

    def unpack_very_long_string(self) -> str:
        return self._unpack_text(self.unpack_int32u())

    def _unpack_text(self, count: int) -> str:
        return utf_16_le_decode(self._take(2 * count), "surrogatepass", True)[0].replace("\0", "")

    def _take(self, size: int) -> bytes:
        start = self._position
        end = start + size
        if end > len(self._data):
            raise CommError(f"{size} bytes are needed, and {len(self._data) - start} are left")
        self._position = end
        return self._data[start:end]
