"""A world's last reading, kept so that the next start need not parse it again."""

import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from mudserv.engine.content.files import Stamp, stamp
from mudserv.importers.dialect import FOLDER
from mudserv.importers.reading import Reading

_PACKAGE = Path(__file__).resolve().parent.parent
_READERS = ("engine/content", "engine/text", "importers")


class _Entry(msgspec.Struct):
    request: str
    stamps: dict[str, Stamp]
    checksum: int
    reading: msgspec.Raw


def load(cache: Path, request: str) -> Reading | None:
    """None if anything that the reading came from has changed, or the cache is damaged."""
    with suppress(OSError, msgspec.MsgspecError, UnicodeError):
        entry = msgspec.msgpack.decode(cache.read_bytes(), type=_Entry)
        if (
            entry.request == request
            and all(stamp(path) == old for path, old in entry.stamps.items())
            and zlib.crc32(memoryview(entry.reading)) == entry.checksum
        ):
            return msgspec.msgpack.decode(entry.reading, type=Reading)
    return None


def save(cache: Path, request: str, reading: Reading, stamps: dict[str, Stamp]) -> None:
    """A cache that cannot be written costs only time, so that is no error."""
    # Another version of the readers may read the same files differently.
    code = (path for part in _READERS for path in (_PACKAGE / part).rglob("*.py"))
    readers = (*code, *FOLDER.rglob("*.toml"))
    with suppress(OSError, UnicodeError):
        packed = msgspec.msgpack.encode(reading)
        stamps = stamps | {str(path): stamp(path) for path in readers}
        entry = _Entry(request, stamps, zlib.crc32(packed), msgspec.Raw(packed))
        cache.write_bytes(msgspec.msgpack.encode(entry))
