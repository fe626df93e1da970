"""A world's last reading, kept so that the next start need not parse it again.

The file is a checksum, a header and the packed zones. A game keeps it open and reads each zone
when that is first needed, so it is replaced whole and never written in place.
"""

import zlib
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, Final

import msgspec
from msgspec.structs import replace

from mudserv.engine.content.files import Stamp, replace_file, stamp
from mudserv.engine.content.packed import LENGTH_BYTES, PackedZones
from mudserv.engine.content.zone import Zone
from mudserv.importers.dialect_names import FOLDER
from mudserv.importers.reading import Reading

_PACKAGE = Path(__file__).resolve().parent.parent
_READERS = ("engine/content", "engine/text", "importers")
_CHECKSUM_BYTES: Final = 4
_CHUNK: Final = 2**16


class _Header(msgspec.Struct):
    request: str
    stamps: dict[str, Stamp]
    reading: msgspec.Raw
    """Without its zones."""


def load(cache: Path, request: str) -> Reading | None:
    """None if anything that the reading came from has changed, or the cache is damaged."""
    with suppress(OSError, msgspec.MsgspecError, UnicodeError), ExitStack() as unless_used:
        file = unless_used.enter_context(cache.open("rb"))
        header = _header(file) if _is_whole(file) else None
        if (
            header
            and header.request == _by_this_code(request)
            and all(stamp(path) == old for path, old in header.stamps.items())
        ):
            reading = msgspec.msgpack.decode(header.reading, type=Reading)
            unless_used.pop_all()
            return _with_zones(reading, PackedZones(file))
    return None


def save(cache: Path, request: str, reading: Reading, stamps: dict[str, Stamp]) -> Reading:
    """Returns it as `load` would. A cache that cannot be written costs only time and memory."""
    from mudserv.engine.content.packing import pack  # noqa: PLC0415

    # Another version of the readers may read the same files differently.
    code = (path for part in _READERS for path in (_PACKAGE / part).rglob("*.py"))
    readers = (*code, *FOLDER.rglob("*.toml"))
    with suppress(OSError, UnicodeError):
        stamps = stamps | {str(path): stamp(path) for path in readers}
        rest = msgspec.msgpack.encode(_with_zones(reading, ()))
        header = msgspec.msgpack.encode(_Header(_by_this_code(request), stamps, msgspec.Raw(rest)))
        data = len(header).to_bytes(LENGTH_BYTES) + header + pack(reading.source)
        replace_file(cache, zlib.crc32(data).to_bytes(_CHECKSUM_BYTES) + data)
        return load(cache, request) or reading
    return reading


def _by_this_code(request: str) -> str:
    """An upgrade into another folder changes none of the files that the old code stamped."""
    return f"{_PACKAGE} {request}"


def _is_whole(file: BinaryIO) -> bool:
    written, checksum = file.read(_CHECKSUM_BYTES), 0
    for chunk in iter(partial(file.read, _CHUNK), b""):
        checksum = zlib.crc32(chunk, checksum)
    return written == checksum.to_bytes(_CHECKSUM_BYTES)


def _header(file: BinaryIO) -> _Header:
    file.seek(_CHECKSUM_BYTES)
    length = int.from_bytes(file.read(LENGTH_BYTES))
    return msgspec.msgpack.decode(file.read(length), type=_Header)


def _with_zones(reading: Reading, zones: Sequence[Zone]) -> Reading:
    return replace(reading, source=replace(reading.source, zones=zones))
