"""MCCP2's zlib stream, and how it goes on after a hot restart.

zlib's state cannot be carried, and TinyFugue cannot follow the end of one stream into the start of
another. But every write is flushed, and so leaves the stream at a block boundary. Any compressor
can add blocks there, and needs only the checksum so far in order to end it properly.
"""

import zlib
from typing import Final, TypeAlias

from mudserv.engine.lazy_dataclasses import dataclass

_LEVEL: Final = 6
_WINDOW_BITS: Final = 11
_MEMORY_LEVEL: Final = 4
"""18 kB a connection, where zlib's default takes 250."""
_CHECKSUM_BYTES: Final = 4


Stream: TypeAlias = "zlib._Compress | Continuation"


@dataclass(slots=True)
class Bookmark:
    checksum: int
    window_bits: int
    """As the stream's header has them."""


def new_stream() -> Stream:
    return zlib.compressobj(_LEVEL, wbits=_WINDOW_BITS, memLevel=_MEMORY_LEVEL)


def bookmark(stream: Stream) -> tuple[bytes, Bookmark]:
    """What the client must yet be sent, and how to go on from there. `stream` is left as it is."""
    if isinstance(stream, Continuation):
        return b"", stream.bookmark
    copy = stream.copy()
    header = copy.flush(zlib.Z_SYNC_FLUSH)  # If nothing has been written yet.
    checksum = int.from_bytes(copy.flush(zlib.Z_FINISH)[-_CHECKSUM_BYTES:])
    return header, Bookmark(checksum, _WINDOW_BITS)


class Continuation:
    __slots__ = ("_blocks", "bookmark")

    def __init__(self, place: Bookmark) -> None:
        self.bookmark = place
        self._blocks = zlib.compressobj(_LEVEL, wbits=-place.window_bits, memLevel=_MEMORY_LEVEL)

    def compress(self, data: bytes, /) -> bytes:
        self.bookmark.checksum = zlib.adler32(data, self.bookmark.checksum)
        return self._blocks.compress(data)

    def flush(self, mode: int, /) -> bytes:
        data = self._blocks.flush(mode)
        if mode == zlib.Z_FINISH:
            data += self.bookmark.checksum.to_bytes(_CHECKSUM_BYTES)
        return data
