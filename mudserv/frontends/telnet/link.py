"""What a connection has agreed with its client, and how output is fitted to that."""

import zlib
from collections.abc import Collection, Sequence
from typing import Final

from twisted.internet.interfaces import ITransport
from twisted.internet.protocol import Protocol

from mudserv.engine.text import Line, Prompt
from mudserv.frontends.telnet import codes, compression, links, msdp
from mudserv.frontends.telnet.codes import CRLF
from mudserv.frontends.telnet.negotiation import OURS, Negotiation
from mudserv.frontends.telnet.profile import Format
from mudserv.frontends.telnet.shared import Shared
from mudserv.frontends.telnet.terminal import Terminal
from mudserv.game.clients.links import TerminalChoices
from mudserv.game.clients.preferences import Preferences
from mudserv.game.display.views import View
from mudserv.server.sessions.session import Session

_USUAL_COLUMNS: Final = 80
_USUAL_ROWS: Final = 24
_MIN_COLUMNS: Final = 20
_MAX_COLUMNS: Final = 500
_MIN_ROWS: Final = 8
_ROWS_FOR_THE_PROMPT: Final = 2
_NO_CHOICES: Final = TerminalChoices()
_NO_PREFERENCES: Final = Preferences()


class Link(Protocol):
    session: Session

    def __init__(self, shared: Shared) -> None:
        self.shared = shared
        self.negotiation = Negotiation()
        self.terminal = Terminal()
        self.gmcp_names: tuple[str, ...] = ()
        self.reporter: msdp.Reporter | None = None
        self.profile = shared.first_profile
        self.screen_reader = False
        self._compressor: compression.Stream | None = None
        self._preferences = _NO_PREFERENCES
        self._choices = _NO_CHOICES
        self._prompt: Prompt | None = None
        self._gap = self._mark = b""

    def _attach(self, transport: ITransport) -> None:
        self.transport = transport
        self.sender = self.shared.limiter.sender_for(transport)
        self.write = self.sender.write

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
        profile = self.shared.profile_for(
            Format(
                depth if preferences.color else 0,
                self._width(),
                charset or self.shared.settings.charset,
                reader,
                self.shared.packages_named(self.gmcp_names),
                None if reader else _link_style(self.negotiation, terminal),
            )
        )
        mark = _prompt_mark(self.negotiation)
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


def _prompt_mark(negotiation: Negotiation) -> bytes:
    if negotiation.is_on(OURS, codes.EOR):
        return bytes([codes.IAC, codes.END_OF_RECORD])
    return b"" if negotiation.is_on(OURS, codes.SGA) else bytes([codes.IAC, codes.GO_AHEAD])


def _link_style(negotiation: Negotiation, terminal: Terminal) -> links.LinkStyle | None:
    if negotiation.is_on(OURS, codes.MXP):
        return links.mxp
    return links.osc8 if terminal.sends_links else None
