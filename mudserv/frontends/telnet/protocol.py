"""One telnet connection."""

import zlib
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Final

from twisted.internet.interfaces import ISSLTransport, ITransport
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure
from zope.interface import implementer

from mudserv.engine.text import Line, Message, Prompt, encode_all
from mudserv.engine.text.charsets import UNDECODABLE
from mudserv.engine.world import Refused
from mudserv.frontends.telnet import codes, compression, msdp, options
from mudserv.frontends.telnet.codes import CRLF, IAC
from mudserv.frontends.telnet.negotiation import OURS, Negotiation
from mudserv.frontends.telnet.parser import Event, OptionRequest, Parser, TypedLine, edited
from mudserv.frontends.telnet.profile import Format
from mudserv.frontends.telnet.terminal import Terminal
from mudserv.game.clients.links import TerminalChoices
from mudserv.game.clients.preferences import Preferences
from mudserv.game.display.views import View
from mudserv.server.net.handover import ConnectionState, Handover
from mudserv.server.net.limiter import address_of
from mudserv.server.net.sender import Sender
from mudserv.server.sessions.client import IClient
from mudserv.server.sessions.session import Session

if TYPE_CHECKING:
    from mudserv.frontends.telnet.factory import TelnetFactory

UNFINISHED_SECONDS: Final = 2.0
"""Text that comes this long after half a telnet sequence is not the rest of it."""

_USUAL_COLUMNS: Final = 80
_USUAL_ROWS: Final = 24
_MIN_COLUMNS: Final = 20
_MAX_COLUMNS: Final = 500
_MIN_ROWS: Final = 8
_ROWS_FOR_THE_PROMPT: Final = 2
_BYTES_PER_CHARACTER: Final = 4
_COST_OF_A_LINE: Final = 64
_COST_OF_A_COMMAND: Final = 256
"""Counted against the input rate, in bytes: a short telnet command can take much work."""
_WRONG_CHARSET: Final = (
    "Your client is not using the charset that the game expects. "
    "Set it to UTF-8, or name the one it uses, as in <command>terminal charset latin-1</>."
)
_WRONG_CHARSET_AT_LOGIN: Final = f"{_WRONG_CHARSET} You can type that in place of a name."
_NO_CHOICES: Final = TerminalChoices()
_NO_PREFERENCES: Final = Preferences()
_CARRIED: Final = (
    *("address", "session", "parser", "negotiation", "terminal", "gmcp_names", "reporter"),
    *("_hiding_input", "_after_prompt"),
)
"""All that a connection learns. The rest follows from these."""


@implementer(IClient)
class TelnetProtocol(Protocol):
    factory: "TelnetFactory"
    session: Session

    def __init__(self, factory: "TelnetFactory") -> None:
        self.factory = factory
        self.parser = Parser(factory.limiter.limits.line_length * _BYTES_PER_CHARACTER)
        self.negotiation = Negotiation()
        self.terminal = Terminal()
        self.gmcp_names: tuple[str, ...] = ()
        self.reporter: msdp.Reporter | None = None
        self.profile = factory.first_profile
        self.screen_reader = False
        self._admitted = False
        self._compressor: compression.Stream | None = None
        self._preferences = _NO_PREFERENCES
        self._choices = _NO_CHOICES
        self._meter = factory.limiter.input_meter()
        self._parsed_at = 0.0
        self._hiding_input = False
        self._after_prompt = False
        """Whether the cursor stands at the end of one."""
        self._prompt: Prompt | None = None
        self._prompt_bytes = self._gap = self._mark = b""

    def makeConnection(self, transport: ITransport) -> None:
        limiter = self.factory.limiter
        self.address = address_of(transport)
        self._attach(transport)
        try:
            limiter.enter(self.address)
        except Refused as refusal:
            self._turn_away(str(refusal))
            return
        self._admitted = True
        self.refit()
        self.write(options.opening(self.negotiation))
        limiter.lobby.connect(self)

    def _attach(self, transport: ITransport) -> None:
        self.transport = transport
        self.sender = Sender(transport, self.factory.limiter.reactor, self.factory.limiter.limits)
        self.write = self.sender.write

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.sender.lost()
        self._compressor, self.write = None, self.sender.write
        if self._admitted:
            self.factory.limiter.leave(self.address)
            self.factory.limiter.lobby.disconnect(self)

    def _turn_away(self, reason: str) -> None:
        self.parser.at_rest = False
        if ISSLTransport.providedBy(self.transport):
            # Telling them would take a handshake, and a descriptor that nobody counts.
            self.sender.abort()
        else:
            self.write(reason.encode() + CRLF)
            self.sender.close()

    # Hot restart

    def save_state(self, handover: Handover) -> ConnectionState:
        carried = handover.save_state(self.transport, self, _CARRIED)
        if self._compressor is not None:
            header, carried.state["bookmark"] = compression.bookmark(self._compressor)
            carried.unsent += header
        return carried

    def restore_state(self, transport: ITransport, carried: ConnectionState) -> None:
        carried.restore(self, _CARRIED)
        self._attach(transport)
        self.factory.limiter.count(self.address)
        self._admitted = True
        self.session.client = self
        self.write(carried.unsent)
        if bookmark := carried.state.get("bookmark"):
            self._compress_into(compression.Continuation(bookmark))
        self.adopt(self.session.preferences)
        self.watch_state()

    # Input

    def dataReceived(self, data: bytes) -> None:
        line = self.parser.plain_line(data)
        if line is not None:
            self._after_prompt = self._hiding_input  # Otherwise the client has echoed the Return.
            self.session.receive(line)
        elif self.sender.open:
            self._receive(data)

    def _receive(self, data: bytes) -> None:
        now = self.factory.limiter.reactor.seconds()
        elapsed, self._parsed_at = now - self._parsed_at, now
        if elapsed > UNFINISHED_SECONDS and IAC not in data:
            self.parser.abandon_sequence()
        events = self.parser.feed(data)
        commands = sum(type(event) is not TypedLine for event in events)
        cost = (
            len(data) + commands * _COST_OF_A_COMMAND + (len(events) - commands) * _COST_OF_A_LINE
        )
        if not self._meter.take(now, cost):
            self.write(b"\r\nYour client is sending too much, too fast.\r\n")
            self.close()
            return
        for event in events:
            self._handle(event, alone=len(events) == 1)
        if commands:
            self.refit()

    def _handle(self, event: Event, *, alone: bool) -> None:
        if isinstance(event, OptionRequest):
            options.on_request(self, *event)
        elif not isinstance(event, TypedLine):
            options.on_subnegotiation(self, *event)
        elif event.line is None:
            self.session.refuse_long_line()
        else:
            self._receive_line(event.line, alone=alone)

    def _receive_line(self, data: bytes, *, alone: bool) -> None:
        self._after_prompt = self._hiding_input
        session, charset = self.session, self.profile.format.charset
        line = edited(data.decode("utf-8" if charset == "ascii" else charset, "replace"))
        if UNDECODABLE not in line:
            session.receive(line, alone=alone)
        elif session.player is None or self._hiding_input:
            # A password that was stored with such bytes in it must still open its character.
            session.warn(_WRONG_CHARSET_AT_LOGIN if session.player is None else _WRONG_CHARSET)
            session.receive(line, alone=alone)
        else:
            session.warn(f"That line was ignored. {_WRONG_CHARSET}")

    # Output

    def deliver(self, messages: list[Message], prompt: Prompt | None) -> None:
        chunks = encode_all(messages, self.profile)
        data = b"".join(chunks)
        gap = b""
        if data and (data[0] != IAC or any(chunk and chunk[0] != IAC for chunk in chunks)):
            gap = self._gap
            if self._after_prompt:
                self._after_prompt = False
                data = CRLF + data
        if self.reporter is not None:
            data += self.reporter.on_output(messages)
        if prompt is None:
            pass
        elif prompt is not self._prompt:
            data += self._change_prompt(prompt, gap)
        elif not self._after_prompt and self._prompt_bytes:
            data += gap + self._prompt_bytes
            self._after_prompt = True
        if data:
            self.write(data)

    def _change_prompt(self, prompt: Prompt, gap: bytes) -> bytes:
        data = self._hide_input(prompt.secret)
        self._prompt, self._prompt_bytes = prompt, b""
        if prompt.spans:
            marked = encode_all([prompt], self.profile)[0] + self._mark
            data += (CRLF if self._after_prompt else gap) + marked
            self._after_prompt = True
            # A screen reader hears the game's prompt only when it has changed.
            if prompt.question or not self.screen_reader:
                self._prompt_bytes = marked
        return data

    def _hide_input(self, hide: bool) -> bytes:
        """A server that promises to echo, and does not, keeps a password off the screen."""
        if hide == self._hiding_input:
            return b""
        self._hiding_input = hide
        return self.negotiation.ask(OURS, codes.ECHO, on=hide)

    def close(self) -> None:
        self.write(self._hide_input(False))
        self.stop_compressing()
        self.sender.close()

    def start_compressing(self) -> None:
        self.write(codes.subnegotiation(codes.MCCP2))
        self._compress_into(compression.new_stream())

    def _compress_into(self, stream: compression.Stream) -> None:
        self._compressor = stream
        self.write = self._write_compressed

    def stop_compressing(self) -> None:
        if self._compressor is not None:
            self.sender.write(self._compressor.flush(zlib.Z_FINISH))
            self._compressor, self.write = None, self.sender.write

    def _write_compressed(self, data: bytes) -> None:
        if data and (compressor := self._compressor):
            self.sender.write(compressor.compress(data) + compressor.flush(zlib.Z_SYNC_FLUSH))

    # Fitting output to the client

    def adopt(self, preferences: Preferences) -> None:
        player = self.session.player
        self._preferences = preferences
        self._choices = _NO_CHOICES if player is None else player.facet(TerminalChoices)
        self.terminal.agreed_charset = self.session.charset or self.terminal.agreed_charset
        self.refit()

    def refit(self) -> None:
        """Derive the profile anew, from what the client has said and the player has chosen."""
        terminal, preferences, choices = self.terminal, self._preferences, self._choices
        reader = preferences.screen_reader
        reader = self.screen_reader = terminal.screen_reader if reader is None else reader
        depth = choices.color_depth
        if depth is None:
            depth = 0 if reader else terminal.color_depth
        charset = choices.charset or terminal.agreed_charset or terminal.guessed_charset
        profile = self.factory.profile_for(
            Format(
                depth if preferences.color else 0,
                self._width(),
                charset or self.factory.settings.charset,
                reader,
                self.factory.packages_named(self.gmcp_names),
                None if reader else options.link_style(self.negotiation, terminal),
            )
        )
        mark = options.prompt_mark(self.negotiation)
        self._gap = b"" if preferences.compact or reader else CRLF
        if mark != self._mark or profile is not self.profile:
            self.profile, self._mark, self._prompt = profile, mark, None

    def _width(self) -> int:
        width = self._preferences.width
        if width is None and not self.screen_reader:
            # Some terminals add a row of their own after one that is full.
            width = max(self.terminal.columns or _USUAL_COLUMNS, _MIN_COLUMNS + 1) - 1
        return min(max(width, _MIN_COLUMNS), _MAX_COLUMNS) if width else 0

    def watch_state(self, afresh: Collection[View] = ()) -> None:
        """Watch what GMCP and MSDP need. What the client has already is resent only if `afresh`."""
        wanted = {each.view for each in self.profile.format.packages if each.view is not None}
        wanted.update(msdp.VIEWS if self.reporter else ())
        self.session.watch(wanted, known=wanted.difference(afresh))

    def paginate(self, lines: Sequence[Line]) -> list[Sequence[Line]]:
        length = self._preferences.page_length
        if length is None and not self.screen_reader:
            length = max(self.terminal.rows or _USUAL_ROWS, _MIN_ROWS) - _ROWS_FOR_THE_PROMPT
        if not length:
            return [lines]
        pages: list[Sequence[Line]] = []
        start = filled = 0
        for index, rows in enumerate(map(self.profile.rows, lines)):
            if filled and filled + rows > length:
                pages.append(lines[start:index])
                start, filled = index, 0
            filled += rows
        return [*pages, lines[start:]]
