"""Turns a client's bytes into lines and telnet commands, however they are split.

Clients break the rules, so no sequence is trusted to end as it should. Each has a sign by which
it is given up, and whatever is typed after it still arrives.
"""

import re
from dataclasses import field
from typing import Final, NamedTuple

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.frontends.telnet import codes
from mudserv.frontends.telnet.codes import IAC, SB, SE

MAX_SUBNEGOTIATION: Final = 16 * 1024

_PLAIN_LINE: Final = re.compile(rb"([ -~]{1,1024})(\r?)\n").fullmatch
_LINE_END: Final = re.compile(rb"\r[\n\0]?|\n\r?")
_SECOND_HALVES: Final = {b"\r": b"\n\0", b"\n": b"\r"}
# Indented JSON goes on after a line break with white space or punctuation. A command does not.
_SUBNEGOTIATION_BREAK: Final = re.compile(rb'\xff|[\r\n](?![\s\0"{}\[\]\xff])')
_ESCAPE_SEQUENCE: Final = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)")
_EDITING_KEYS: Final = {codes.ERASE_CHARACTER: b"\b", codes.ERASE_LINE: b"\x15"}
_FIRST_COMMAND: Final = 236
_MAX_WINDOW_SIZE: Final = 10


class TypedLine(NamedTuple):
    line: bytes | None
    """None if it was too long."""


class OptionRequest(NamedTuple):
    verb: int
    option: int


class Subnegotiation(NamedTuple):
    option: int
    payload: bytes


Event = TypedLine | OptionRequest | Subnegotiation


@dataclass(slots=True)
class Parser:
    longest_line: int
    """In bytes."""
    at_rest: bool = True
    """Whether no line or sequence is under way."""
    line: bytearray = field(default_factory=bytearray)
    second_half: bytes = b""
    """The bytes, any one of which would belong to the line end just read."""
    unread: bytes = b""
    """The start of a sequence that cannot be judged yet."""
    subnegotiation: bytearray | None = None
    """Its option, then its payload so far."""

    def plain_line(self, data: bytes) -> str | None:
        """Nearly every read is one line of ASCII. Anything else is left for `feed`."""
        if self.at_rest and (found := _PLAIN_LINE(data)):
            self.second_half = b"" if found[2] else b"\r"
            return found[1].decode()
        return None

    def feed(self, data: bytes) -> list[Event]:
        data, position = self.unread + data, 0
        events: list[Event] = []
        while position < len(data):
            if self.subnegotiation is not None:
                reached = self._payload(self.subnegotiation, data, position, events)
            elif data[position] == IAC:
                reached = self._command(data, position, events)
            else:
                reached = data.find(IAC, position)
                reached = len(data) if reached < 0 else reached
                self._text(data[position:reached], events)
            if reached == position:
                break
            position = reached
        self.unread = data[position:]
        self.at_rest = not (self.line or self.unread or self.subnegotiation is not None)
        return events

    def abandon_sequence(self) -> None:
        self.unread, self.subnegotiation = b"", None

    # Each of these returns the position that it reached, which is the same if it needs more.

    def _command(self, data: bytes, start: int, events: list[Event]) -> int:
        if start + 1 == len(data):
            return start
        command = data[start + 1]
        if command < _FIRST_COMMAND:  # The IAC was a stray, and this is text.
            return start + 1
        if command == IAC:
            self._text(b"\xff", events)
        elif command in _EDITING_KEYS:
            self._text(_EDITING_KEYS[command], events)
        elif command >= SB:
            if start + 2 == len(data):
                return start
            option = data[start + 2]
            if option == IAC:  # The option is missing.
                return start + 2
            if command != SB:
                events.append(OptionRequest(command, option))
            elif option == codes.NAWS:
                return _window_size(data, start, events)
            else:
                self.subnegotiation = bytearray([option])
            return start + 3
        return start + 2

    def _payload(self, so_far: bytearray, data: bytes, start: int, events: list[Event]) -> int:
        found = _SUBNEGOTIATION_BREAK.search(data, start)
        end = found.start() if found else len(data)
        _extend(so_far, data[start:end], 1 + MAX_SUBNEGOTIATION)
        if end + 1 >= len(data):
            return end
        if data[end] == data[end + 1] == IAC:
            _extend(so_far, b"\xff", 1 + MAX_SUBNEGOTIATION)
            return end + 2
        self.subnegotiation = None
        if data[end] != IAC:  # It never ended, and has run into a line, which is lost.
            self.line.clear()
            return end + 1
        if data[end + 1] != SE:
            return self._command(data, end, events)
        if len(so_far) <= 1 + MAX_SUBNEGOTIATION:
            events.append(Subnegotiation(so_far[0], bytes(so_far[1:])))
        return end + 2

    def _text(self, text: bytes, events: list[Event]) -> None:
        position = int(text[0] in self.second_half)
        self.second_half = b""
        for end in _LINE_END.finditer(text, position):
            _extend(self.line, text[position : end.start()], self.longest_line)
            events.append(
                TypedLine(bytes(self.line) if len(self.line) <= self.longest_line else None)
            )
            self.line.clear()
            position = end.end()
            if position == len(text):
                self.second_half = _SECOND_HALVES.get(end[0], b"")
        _extend(self.line, text[position:], self.longest_line)


def _extend(buffer: bytearray, more: bytes, most: int) -> None:
    """Keeps one byte too many, as the sign of an overflow."""
    buffer += more[: most + 1 - len(buffer)]


def _window_size(data: bytes, start: int, events: list[Event]) -> int:
    """NAWS is four bytes of any value, and some clients do not double a 255 among them."""
    first = start + 3
    for end in range(first + 1, len(data) + 1):
        raw = data[first:end]
        if raw.endswith(b"\xff\xf0"):
            size = raw[:-2] if len(raw) == 6 else raw[:-2].replace(b"\xff\xff", b"\xff")
            events.append(Subnegotiation(codes.NAWS, size))
            return end
        if len(raw) - raw.count(IAC) > 4 or len(raw) == _MAX_WINDOW_SIZE:
            return first + 4
    return start


def edited(line: str) -> str:
    """The line as it stood on the screen, for a client that sends every key."""
    if line.isprintable():
        return line
    kept: list[str] = []
    for character in _ESCAPE_SEQUENCE.sub("", line.rpartition("\x15")[2]):
        if character in "\b\x7f":
            del kept[-1:]
        elif character >= " " or character == "\t":
            kept.append(character)
    return "".join(kept)
