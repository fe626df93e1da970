"""Clients of a game in this process. They go through its real protocols, but have no sockets."""

import struct
from collections.abc import Callable, Iterable
from itertools import count
from time import thread_time
from typing import Any

from twisted.internet.address import IPv4Address
from twisted.internet.testing import StringTransport
from websockets.frames import Frame, Opcode

from mudserv.engine.world import Player, Room
from mudserv.frontends.telnet import TelnetFactory, TelnetSettings, codes
from mudserv.frontends.web import WebFactory, WebSettings
from mudserv.game.characters.creation import new_player
from mudserv.server.net.limiter import ConnectionLimiter
from mudserv.testing import TestGame

_HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    b"Sec-WebSocket-Protocol: comm\r\n\r\n"
)

Typist = Callable[[str], None]


class _Drain(StringTransport):
    """Keeps only the first write."""

    first = b""

    def write(self, data: bytes) -> None:
        self.first = self.first or data

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def setTcpKeepAlive(self, enabled: bool) -> None:
        pass


class Rig:
    def __init__(self, game: TestGame) -> None:
        self.game = game
        game.scheduler.stopwatch = thread_time
        limiter = ConnectionLimiter(game.lobby)
        self._telnet = TelnetFactory(limiter, TelnetSettings())
        self._web = WebFactory(limiter, WebSettings())
        self._addresses = (f"10.0.{number // 256}.{number % 256}" for number in count(1))

    def timed(self, action: Callable[[], object]) -> float:
        """The longest stretch of work that it leads to, in milliseconds of CPU."""
        clock, longest = self.game.clock, _cost(action)
        self.game.world.pending_output.hurry()
        self.game.scheduler.flush_soon()
        while clock.calls and clock.calls[0].getTime() <= clock.seconds():
            call = clock.calls.pop(0)
            call.called = 1
            longest = max(longest, _cost(call.func, *call.args, **call.kw))
        self.game.settle()
        return longest

    def connect(self, protocol: Any) -> Any:
        protocol.makeConnection(_Drain(peerAddress=IPv4Address("TCP", next(self._addresses), 1)))
        return protocol

    def enter(self, name: str, room: Room, client: str = "telnet") -> tuple[Player, Typist]:
        """`client` is `telnet`, `GMCP` or `page`."""
        session, typist = self._page() if client == "page" else self._terminal(client == "GMCP")
        player = new_player(self.game.world, name)
        player.room = room
        self.game.turn(lambda: self.game.lobby.admit(session, player, new=True))
        # The test clock sorts all its calls whenever it gets another, so it cannot keep thousands.
        self.game.lobby.sessions[session].cancel()
        return player, typist

    def fetch(self, path: str) -> None:
        protocol = self.connect(self._web.buildProtocol(None))
        protocol.dataReceived(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        if not protocol.transport.first.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{path} was answered with {protocol.transport.first[:20]!r}")
        protocol.connectionLost()

    def _terminal(self, gmcp: bool) -> tuple[Any, Typist]:
        protocol = self.connect(self._telnet.buildProtocol(None))
        if gmcp:
            protocol.dataReceived(bytes((codes.IAC, codes.DO, codes.GMCP)))
        return protocol.session, lambda line: protocol.dataReceived(f"{line}\r\n".encode())

    def _page(self) -> tuple[Any, Typist]:
        protocol, opcodes = (
            self.connect(self._web.buildProtocol(None)),
            self._web.vocabulary.opcodes,
        )

        def send(name: str, fields: bytes = b"") -> None:
            message = bytes([opcodes[name]]) + fields
            protocol.dataReceived(Frame(Opcode.BINARY, message).serialize(mask=True))

        def type_line(line: str) -> None:
            send("seen", struct.pack("<I", 2**32 - 1))
            send("command", struct.pack("<H", len(line)) + line.encode("utf-16-le"))

        protocol.dataReceived(_HANDSHAKE)
        send("watch")
        return protocol.browser.session, type_line


def _cost(function: Callable[..., object], *arguments: object, **keywords: object) -> float:
    began = thread_time()
    function(*arguments, **keywords)
    return (thread_time() - began) * 1e3
