"""One telnet connection: its life, its input and its output."""

from typing import Final

from twisted.internet.interfaces import IAddress, ISSLTransport, ITransport
from twisted.internet.protocol import ServerFactory, connectionDone
from twisted.python.failure import Failure
from zope.interface import implementer

from mudserv.engine.text import Message, Prompt, encode_all
from mudserv.engine.text.charsets import UNDECODABLE
from mudserv.engine.world import Refused
from mudserv.frontends.telnet import codes, compression, options
from mudserv.frontends.telnet.codes import CRLF, IAC
from mudserv.frontends.telnet.link import Link
from mudserv.frontends.telnet.negotiation import OURS
from mudserv.frontends.telnet.parser import Event, OptionRequest, Parser, TypedLine, edited
from mudserv.frontends.telnet.shared import Shared
from mudserv.server.net.handover import ConnectionState, Handover, adopt
from mudserv.server.net.limiter import address_of
from mudserv.server.sessions.client import IClient

UNFINISHED_SECONDS: Final = 2.0
"""Text that comes this long after half a telnet sequence is not the rest of it."""

_BYTES_PER_CHARACTER: Final = 4
_COST_OF_A_LINE: Final = 64
_COST_OF_A_COMMAND: Final = 256
"""Counted against the input rate, in bytes: a short telnet command can take much work."""
_WRONG_CHARSET: Final = (
    "Your client is not using the charset that the game expects. "
    "Set it to UTF-8, or name the one it uses, as in <command>terminal charset latin-1</>."
)
_WRONG_CHARSET_AT_LOGIN: Final = f"{_WRONG_CHARSET} You can type that in place of a name."
_CARRIED: Final = (
    *("address", "session", "parser", "negotiation", "terminal", "gmcp_names", "reporter"),
    *("_hiding_input", "_after_prompt"),
)
"""All that a connection learns. The rest follows from these."""


@implementer(IClient)
class TelnetProtocol(Link):
    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self.parser = Parser(shared.limiter.limits.line_length * _BYTES_PER_CHARACTER)
        self._admitted = False
        self._meter = shared.limiter.input_meter()
        self._parsed_at = 0.0
        self._hiding_input = False
        self._after_prompt = False
        """Whether the cursor stands at the end of one."""
        self._prompt_bytes = b""

    def makeConnection(self, transport: ITransport) -> None:
        limiter = self.shared.limiter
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

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.sender.lost()
        self._compressor, self.write = None, self.sender.write
        if self._admitted:
            self.shared.limiter.leave(self.address)
            self.shared.limiter.lobby.disconnect(self)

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
        self.shared.limiter.count(self.address)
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
        now = self.shared.limiter.reactor.seconds()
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
        gap = b""
        for chunk in chunks:
            if chunk and chunk[0] != IAC:  # It is text, and not only state.
                gap = self._gap
                if self._after_prompt:
                    self._after_prompt = False
                    chunks.insert(0, CRLF)
                break
        if self.reporter is not None:
            chunks.append(self.reporter.on_output(messages))
        if prompt is None:
            pass
        elif prompt is not self._prompt:
            chunks.append(self._change_prompt(prompt, gap))
        elif not self._after_prompt and self._prompt_bytes:
            chunks.append(gap)
            chunks.append(self._prompt_bytes)
            self._after_prompt = True
        if data := b"".join(chunks):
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


class TelnetFactory(Shared, ServerFactory[TelnetProtocol]):
    noisy = False

    def buildProtocol(self, addr: IAddress | None) -> TelnetProtocol:
        return TelnetProtocol(self)

    def adopt(self, carried: ConnectionState) -> None:
        protocol = TelnetProtocol(self)
        protocol.restore_state(adopt(self.limiter.reactor, carried, protocol), carried)
