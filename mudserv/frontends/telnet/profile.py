"""One way of turning messages into a telnet client's bytes."""

from collections.abc import Container
from functools import lru_cache
from typing import Final, NamedTuple

from anyascii import anyascii
from msgspec import Struct

from mudserv.engine.text import PLAIN, Bell, Data, Layout, Line, Message, Prompt, Spans, plain_text
from mudserv.frontends.telnet import gmcp
from mudserv.frontends.telnet.colors import RESET, escape_for
from mudserv.frontends.telnet.links import LinkStyle, clickable, linked
from mudserv.frontends.telnet.wrapping import breaks, wrapped
from mudserv.server.sessions.results import SessionUpdate

_UTF8: Final = "utf-8"
_PROSE: Final = Layout.PROSE
"""Looking up a member of an enum costs as much as a call."""


class Format(NamedTuple):
    color_depth: int
    width: int
    """Zero leaves wrapping to the client."""
    charset: str
    screen_reader: bool
    packages: frozenset[gmcp.GmcpOut]
    links: LinkStyle | None = None


class TelnetProfile(Struct, frozen=True, eq=False, weakref=True):
    """The factory keeps one for each format in use."""

    format: Format
    verbs: Container[str] = ()
    """Those that a text can suggest."""

    def encode(self, message: Message) -> bytes:
        if isinstance(message, Line):
            return self._line(message)
        if isinstance(message, Prompt):
            spans = self._showable(message.spans)
            return _styled(spans, self.format.color_depth).encode(self.format.charset, "replace")
        if isinstance(message, Data):
            before = message.before if isinstance(message, SessionUpdate) else None
            return gmcp.encode(message.value, self.format.packages, before)
        return b"\a" if isinstance(message, Bell) else b""

    def rows(self, line: Line) -> int:
        """How many it takes on the screen."""
        width = self.format.width
        if line.layout != _PROSE or not width:
            return 1
        text = plain_text(line.spans)
        if len(text) <= width and text.isascii():
            return 1
        return 1 + len(breaks(plain_text(self._showable(line.spans)), width, _indent(line)))

    def _line(self, line: Line) -> bytes:
        depth, width, charset, screen_reader, packages, links = self.format
        if screen_reader and line.layout == Layout.ART:
            return b""
        spans = clickable(line.spans, self.verbs) if links else line.spans
        if charset != _UTF8:
            spans = self._showable(spans)
        text = plain_text(spans)
        if width and line.layout == _PROSE and (len(text) > width or not text.isascii()):
            spans = wrapped(spans if depth or links else ((text, PLAIN),), width, _indent(line))
            text = plain_text(spans)
        if depth or links:
            text = _styled(linked(spans, links) if links else spans, depth)
        data = f"{text}\r\n".encode(charset, "replace")
        return data + gmcp.encode(line, packages) if line.channel and packages else data

    def _showable(self, spans: Spans) -> Spans:
        charset = self.format.charset
        if charset == _UTF8:
            return spans
        return tuple(
            (text if text.isascii() else "".join([_stand_in(c, charset) for c in text]), style)
            for text, style in spans
        )


def _styled(spans: Spans, depth: int) -> str:
    pieces = []
    current = ""
    for text, style in spans:
        escape = "" if style is PLAIN else escape_for(style[0], style[1], style[2], depth)
        if escape != current:
            pieces.append(RESET + escape if current else escape)
            current = escape
        pieces.append(text)
    if current:
        pieces.append(RESET)
    return "".join(pieces)


def _indent(line: Line) -> int:
    """A speaker's words never begin a row, where they could pass for a line of their own."""
    return 2 if line.speaker else 0


@lru_cache(maxsize=8192)
def _stand_in(character: str, charset: str) -> str:
    """Itself, unless the charset lacks it or gives it the byte of IAC, which UTF-8 never uses."""
    if character.encode(charset, "ignore") not in (b"", b"\xff"):
        return character
    return anyascii(character)
