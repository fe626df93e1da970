"""WebSocket frames to messages, and back. It owns no socket.

`websockets` judges every frame but the commonest: a short, whole, masked binary message. It is
given whole frames only, so that between messages there is no parser to keep.
"""

from collections.abc import Iterator
from struct import Struct
from typing import Final

from websockets.frames import Close, CloseCode, Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.speedups import apply_mask

PING: Final = Frame(Opcode.PING, b"").serialize(mask=False)

_WHOLE_BINARY: Final = 0x82
_MASKED: Final = 0x80
_SHORT: Final = 126
_MAX_REASON: Final = 123
_SHORT_HEADERS: Final = tuple(bytes((_WHOLE_BINARY, size)) for size in range(_SHORT))
_MEDIUM_HEADER: Final = Struct("!BBH")
_LONG_HEADER: Final = Struct("!BBQ")


class Closing(Exception):
    """The socket must close, with this code."""

    def __init__(self, code: int, reason: str = "") -> None:
        self.code = code
        self.reason = reason


def binary(chunks: list[bytes]) -> bytes:
    """One message that holds all the chunks."""
    payload = b"".join(chunks)
    size = len(payload)
    if size < _SHORT:
        return _SHORT_HEADERS[size] + payload
    if size < 1 << 16:
        return _MEDIUM_HEADER.pack(_WHOLE_BINARY, _SHORT, size) + payload
    return _LONG_HEADER.pack(_WHOLE_BINARY, _SHORT + 1, size) + payload


def close_frame(code: int, reason: str) -> bytes:
    fitted = reason.encode()[:_MAX_REASON].decode(errors="ignore")
    body = b"" if code == CloseCode.NO_STATUS_RCVD else Close(code, fitted).serialize()
    return Frame(Opcode.CLOSE, body).serialize(mask=False)


class FrameReader:
    __slots__ = ("_buffer", "_fragments", "_most", "_parser")

    def __init__(self, most: int) -> None:
        self._most = most
        self._buffer = bytearray()
        self._fragments = bytearray()
        self._parser: ServerProtocol | None = None
        """Kept only in the middle of a fragmented message."""

    def lone_message(self, data: bytes) -> bytes | None:
        """The message, if `data` is exactly one short one. Otherwise `feed` it."""
        size = len(data) - 6
        if (
            0 <= size < _SHORT
            and data[0] == _WHOLE_BINARY
            and data[1] == _MASKED | size
            and not self._buffer
            and self._parser is None
        ):
            return apply_mask(data[6:], data[2:6])
        return None

    def feed(self, data: bytes) -> Iterator[Frame]:
        """Whole binary messages, pings and pongs, and each fragment that leaves one unfinished."""
        self._buffer += data
        while whole := self._take_frame():
            message = self.lone_message(whole)
            yield self._parse(whole) if message is None else Frame(Opcode.BINARY, message)

    def unread(self) -> bytes:
        """What would bring a new reader to the place that this one has reached."""
        begun = Frame(Opcode.BINARY, bytes(self._fragments), fin=False)
        return (b"" if self._parser is None else begun.serialize(mask=True)) + self._buffer

    def _take_frame(self) -> bytes:
        buffer = self._buffer
        if len(buffer) < 2:
            return b""
        size = buffer[1] & ~_MASKED
        header = 2 + {_SHORT: 2, _SHORT + 1: 8}.get(size, 0)
        if len(buffer) < header:
            return b""
        if header > 2:
            size = int.from_bytes(buffer[2:header])
        if size > self._most:
            raise self._too_big()
        end = header + (4 if buffer[1] & _MASKED else 0) + size
        if len(buffer) < end:
            return b""
        whole = bytes(buffer[:end])
        del buffer[:end]
        return whole

    def _parse(self, whole: bytes) -> Frame:
        parser = self._parser or ServerProtocol(state=State.OPEN, max_size=None)
        parser.receive_data(whole)
        if (close := parser.close_sent) is not None:
            raise Closing(close.code, close.reason)
        parser.data_to_send()
        (frame,) = parser.events_received()
        assert isinstance(frame, Frame)
        if frame.opcode == Opcode.TEXT:
            raise Closing(CloseCode.UNSUPPORTED_DATA, "Only binary messages are accepted.")
        if frame.opcode not in (Opcode.BINARY, Opcode.CONT):
            return frame
        self._fragments += frame.data
        if len(self._fragments) > self._most:
            raise self._too_big()
        self._parser = None if frame.fin else parser
        if not frame.fin:
            return Frame(Opcode.CONT, b"", fin=False)
        message, self._fragments = bytes(self._fragments), bytearray()
        return Frame(Opcode.BINARY, message)

    def _too_big(self) -> Closing:
        return Closing(CloseCode.MESSAGE_TOO_BIG, f"A message may have {self._most} bytes at most.")
