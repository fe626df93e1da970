"""Carries any stream protocol, such as telnet, in a WebSocket's binary messages."""

from dataclasses import replace
from typing import Any, Final

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IAddress
from twisted.internet.protocol import Protocol, connectionDone
from twisted.protocols.policies import ProtocolWrapper
from twisted.python.failure import Failure
from websockets.frames import CloseCode, Frame, Opcode

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.server.net.frames import PING, Closing, FrameReader, binary, close_frame
from mudserv.server.net.sender import CLOSING_SECONDS
from mudserv.server.rates import LeakyBucket

IDLE_FRAMES: Final = 200
IDLE_FRAMES_PER_SECOND: Final = 5
"""Pings and other frames that give the protocol nothing, which therefore cannot meter them."""


@dataclass(slots=True)
class TunnelState:
    address: str
    message_size: int
    ping_seconds: float
    unsent: bytes = b""
    unread: bytes = b""


class Tunnel(ProtocolWrapper):
    """The protocol of `transport`, and the transport of `protocol`."""

    transport: Any

    def __init__(
        self, reactor: Any, transport: Any, protocol: Protocol, state: TunnelState
    ) -> None:
        self.transport, self.wrappedProtocol = transport, protocol
        self._reactor, self._state = reactor, replace(state, unsent=b"", unread=b"")
        self._frames = FrameReader(state.message_size)
        self._idle_frames = LeakyBucket(IDLE_FRAMES, IDLE_FRAMES_PER_SECOND)
        self._open = True
        self._timer = reactor.callLater(state.ping_seconds, self._ping)
        transport.write(state.unsent)
        self.dataReceived(state.unread)

    def save_state(self, unsent: bytes) -> TunnelState:
        return replace(self._state, unsent=unsent, unread=self._frames.unread())

    def getPeer(self) -> IAddress:
        address = self._state.address
        return (IPv6Address if ":" in address else IPv4Address)("TCP", address, 0)

    def dataReceived(self, data: bytes) -> None:
        try:
            for frame in self._frames.feed(data) if self._open else ():
                if frame.opcode == Opcode.BINARY and frame.data:
                    self.wrappedProtocol.dataReceived(bytes(frame.data))
                elif not self._idle_frames.take(self._reactor.seconds()):
                    raise Closing(CloseCode.POLICY_VIOLATION, "Your client sends too many frames.")
                elif frame.opcode == Opcode.PING and self._open:
                    self.transport.write(Frame(Opcode.PONG, frame.data).serialize(mask=False))
        except Closing as closing:
            self._close(closing.code, closing.reason)

    def write(self, data: bytes) -> None:
        if self._open:
            self.transport.write(binary([data]))

    def loseConnection(self) -> None:
        self._close(CloseCode.NORMAL_CLOSURE, "")

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._open = False
        if self._timer.active():
            self._timer.cancel()
        self.wrappedProtocol.connectionLost(reason)
        del self.wrappedProtocol  # It points back, and a cycle would wait for a full collection.

    def _close(self, code: int, reason: str) -> None:
        if self._open:
            self._open = False
            self._timer.cancel()
            self._timer = self._reactor.callLater(CLOSING_SECONDS, self.transport.abortConnection)
            self.transport.write(close_frame(code, reason))
            self.transport.loseConnection()

    def _ping(self) -> None:
        """A reverse proxy closes a socket that stays silent."""
        self.transport.write(PING)
        self._timer = self._reactor.callLater(self._state.ping_seconds, self._ping)
