"""Bytes to fields and back: four digits, `|`, then each field followed by `|`.

Reading takes all that the original daemon is known to send, and writing gives only what it can
survive. Text is made safe here, so nothing further in meets a control code.
"""

import re
import struct
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from mudserv.engine.text import printable

MAX_DATAGRAM: Final = 1024
"""What the original daemon reads of a datagram."""
MAX_FRAME: Final = 7999
"""What the original driver reads of a frame."""
MAX_FRAME_READ: Final = 16384

_BLANK: Final = " "
"""Stands for an empty field, which the original would skip. Its players are shown any filler."""
_IAC: Final = b"\xff"
"""Latin-1's `ÿ`. A Circle mud passes it on as it is, and a telnet client reads a command."""

_LENGTH: Final = struct.Struct("=I")
_START: Final = re.compile(rb"[0-9]{4}\|")
_ESCAPE_SEQUENCE: Final = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-{}~]")


class Malformed(ValueError):
    pass


class Packet(NamedTuple):
    code: int
    fields: Sequence[str]
    closed: bool = True
    """Whether a `|` follows the last field."""
    reference: int = 0
    """Ties an answer to its question. Only a keyed link carries it."""


def cleaned(text: str) -> str:
    return text if text.isprintable() else printable(_ESCAPE_SEQUENCE.sub("", text))


def split(data: bytes) -> Packet:
    if not _START.match(data):
        raise Malformed("it does not begin with four digits and |")
    *fields, rest = cleaned(data[5:].rstrip(b"\r\n\0").decode("latin-1")).split("|")
    return Packet(int(data[:4]), [*fields, rest] if rest else fields, not rest)


def datagram(packet: Packet) -> bytes:
    return _joined(packet.code, [_escaped(field) or _BLANK for field in packet.fields], "|")


def frame(packet: Packet) -> bytes:
    """For a driver, which gets what the original daemon would pass on, cut to its buffer."""
    body = _joined(packet.code, map(_escaped, packet.fields), "|" if packet.closed else "")
    if len(body) > MAX_FRAME:
        body = body[: MAX_FRAME - 1].rstrip(b"|") + b"|"
    return _LENGTH.pack(len(body)) + body


def take_frame(buffer: bytearray) -> bytes | None:
    """Remove the first frame, if all of it has come."""
    if len(buffer) < _LENGTH.size:
        return None
    (length,) = _LENGTH.unpack_from(buffer)
    if length > MAX_FRAME_READ:
        raise Malformed(f"it announced a frame of {length} bytes, and {MAX_FRAME_READ} is the most")
    end = _LENGTH.size + length
    if len(buffer) < end:
        return None
    body = bytes(buffer[_LENGTH.size : end])
    del buffer[:end]
    return body


def size(packet: Packet) -> int:
    """Its length as a datagram."""
    return 5 + _width(packet.fields)


def portions(head: Packet, entries: Iterable[Sequence[str]], most: int) -> Iterator[Packet]:
    """`head` followed by whole entries, as often as it takes to keep each within `most` bytes."""
    fields, length = list(head.fields), size(head)
    for entry in entries:
        if length + _width(entry) > most and len(fields) > len(head.fields):
            yield Packet(head.code, fields)
            fields, length = list(head.fields), size(head)
        fields += entry
        length += _width(entry)
    yield Packet(head.code, fields)


def pieces(packet: Packet, most: int) -> list[Packet]:
    """The same message as often as it takes to carry its last field, broken between words."""
    *head, text = packet.fields
    room = most - size(Packet(packet.code, head)) - 1
    texts = []
    while len(text) > room:
        cut = text.rfind(" ", room // 2, room) + 1 or room
        texts.append(text[:cut])
        text = text[cut:]
    return [Packet(packet.code, [*head, piece]) for piece in (*texts, text)]


def _width(fields: Sequence[str]) -> int:
    return sum([len(field or _BLANK) for field in fields]) + len(fields)


def _escaped(field: str) -> str:
    return printable(field).replace("|", "\N{BROKEN BAR}")


def _joined(code: int, fields: Iterable[str], end: str) -> bytes:
    text = "|".join([f"{code:04}", *fields]) + end
    return text.encode("latin-1", "replace").replace(_IAC, b"y")
