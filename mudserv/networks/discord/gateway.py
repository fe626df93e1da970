"""One connection to Discord's gateway: the WebSocket, heartbeats, and identifying or resuming."""

import random
import sys
from collections.abc import Callable
from enum import IntEnum
from typing import Any, Final

import msgspec
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure
from websockets.client import ClientProtocol
from websockets.frames import DATA_OPCODES, Frame
from websockets.protocol import State
from websockets.uri import WebSocketURI

from mudserv.engine.lazy_dataclasses import dataclass

MAX_EVENT: Final = 4 * 1024 * 1024
HELLO_SECONDS: Final = 30

_INTENTS: Final = 1 << 9 | 1 << 15
"""Messages in a server's channels, and their content."""
_SESSION_ENDED: Final = frozenset({1000, 1001, 4003, 4007, 4009})
_WILL_RESUME: Final = 4900
"""Closing with 1000 or 1001 would end the session."""


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    RECONNECT = 7
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class Payload(msgspec.Struct):
    op: int
    d: Any = None
    s: int | None = None
    t: str | None = None


@dataclass(slots=True)
class GatewaySession:
    """What outlasts a connection, so that the next one is sent the events that were missed."""

    id: str = ""
    url: str = ""
    sequence: int | None = None

    def end(self) -> None:
        self.id, self.url, self.sequence = "", "", None


class GatewayProtocol(Protocol):
    transport: Any

    def __init__(
        self,
        reactor: Any,
        uri: WebSocketURI,
        token: str,
        session: GatewaySession,
        on_event: Callable[[str, Any], None],
        on_close: Callable[[int | None, Failure], None],
    ) -> None:
        self._reactor = reactor
        self._socket = ClientProtocol(uri, max_size=MAX_EVENT)
        self._token = token
        self._session = session
        self._on_event = on_event
        self._on_close = on_close
        self._message = bytearray()
        self._interval = 0.0
        self._acknowledged = True

    def connectionMade(self) -> None:
        self._timer = self._reactor.callLater(HELLO_SECONDS, self._reconnect)
        self._socket.send_request(self._socket.connect())
        self._flush()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._set_timer(None)
        code = self._socket.close_rcvd.code if self._socket.close_rcvd else None
        if code in _SESSION_ENDED and self._socket.close_rcvd_then_sent:
            self._session.end()
        self._on_close(code, reason)

    def dataReceived(self, data: bytes) -> None:
        self._socket.receive_data(data)
        for frame in self._socket.events_received():
            if isinstance(frame, Frame) and frame.opcode in DATA_OPCODES:
                self._message += frame.data
                if frame.fin:
                    message, self._message = self._message, bytearray()
                    self._receive(message)
        self._flush()
        if self._socket.handshake_exc or self._socket.close_expected():
            self.transport.loseConnection()

    def _receive(self, message: bytearray) -> None:
        try:
            payload = msgspec.json.decode(message, type=Payload)
        except msgspec.DecodeError:
            self._reconnect()
            return
        match payload.op, payload.d:
            case Op.HELLO, {"heartbeat_interval": int(interval) | float(interval)}:
                self._interval = interval / 1000
                self._set_timer(self._interval * random.random())
                self._greet()
            case Op.DISPATCH, data:
                self._session.sequence = payload.s
                if payload.t == "READY":
                    self._session.id = data["session_id"]
                    self._session.url = data["resume_gateway_url"]
                self._on_event(payload.t or "", data)
            case Op.HEARTBEAT, _:
                self._send(Op.HEARTBEAT, self._session.sequence)
            case Op.HEARTBEAT_ACK, _:
                self._acknowledged = True
            case Op.INVALID_SESSION, False:
                self._session.end()
                self._reconnect()
            case Op.INVALID_SESSION | Op.RECONNECT, _:
                self._reconnect()

    def _greet(self) -> None:
        token, session = self._token, self._session
        if session.id:
            self._send(
                Op.RESUME, {"token": token, "session_id": session.id, "seq": session.sequence}
            )
        else:
            client = {"os": sys.platform, "browser": "mudserv", "device": "mudserv"}
            self._send(Op.IDENTIFY, {"token": token, "intents": _INTENTS, "properties": client})

    def _beat(self) -> None:
        if not self._acknowledged:
            self._reconnect()
            return
        self._acknowledged = False
        self._set_timer(self._interval)
        self._send(Op.HEARTBEAT, self._session.sequence)

    def _set_timer(self, seconds: float | None) -> None:
        if self._timer.active():
            self._timer.cancel()
        if seconds is not None:
            self._timer = self._reactor.callLater(seconds, self._beat)

    def _reconnect(self) -> None:
        if self._socket.state is State.OPEN:
            self._socket.send_close(_WILL_RESUME)
            self._flush()
        # A dead connection would never finish an orderly close.
        self._set_timer(None)
        self._timer = self._reactor.callLater(0.1, self.transport.abortConnection)

    def _send(self, op: Op, data: object) -> None:
        if self._socket.state is State.OPEN:
            self._socket.send_text(msgspec.json.encode({"op": op, "d": data}))
            self._flush()

    def _flush(self) -> None:
        self.transport.write(b"".join(self._socket.data_to_send()))
