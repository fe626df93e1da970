"""The control socket: one request as a line of JSON, and one reply. Its mode is its only guard."""

from collections.abc import Callable, Coroutine
from typing import Any, Final

import msgspec
from twisted.application.service import Service
from twisted.internet.defer import Deferred
from twisted.internet.protocol import Factory
from twisted.logger import Logger
from twisted.protocols.basic import LineOnlyReceiver

from mudserv.app.home import PRIVATE_FILE, Home
from mudserv.app.operations.requests import Reply, Request
from mudserv.server.listeners import stop_listening
from mudserv.server.net.ports import NamingReactor, Ports
from mudserv.server.net.unix import socket_address

Handler = Callable[[Request], Coroutine[Deferred[Any], Any, Reply]]

_NAME: Final = "control"


class ControlProtocol(LineOnlyReceiver):
    delimiter = b"\n"
    _log = Logger()

    def __init__(self, handle: Handler) -> None:
        self._handle = handle

    def lineReceived(self, line: bytes) -> None:
        Deferred.fromCoroutine(self._answer(line))

    async def _answer(self, line: bytes) -> None:
        try:
            reply = await self._handle(msgspec.json.decode(line, type=Request))
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            reply = Reply(f"the running server does not understand that: {error}", failed=True)
        except Exception:
            self._log.failure("A control request failed")
            reply = Reply("the server could not do that: see its log", failed=True)
        assert self.transport is not None
        self.sendLine(msgspec.json.encode(reply))  # type: ignore[no-untyped-call]
        self.transport.loseConnection()


class ControlService(Service):
    """Hold the home's lock, which shows that any socket already there is a dead server's."""

    def __init__(self, reactor: Any, ports: Ports, home: Home, handle: Handler) -> None:
        if not ports.inherits(_NAME):
            home.control_socket.unlink(missing_ok=True)
        factory = Factory.forProtocol(lambda: ControlProtocol(handle))
        factory.noisy = False
        address = socket_address(home.control_socket)
        self._port = NamingReactor(reactor, ports, _NAME).listenUNIX(
            address, factory, mode=PRIVATE_FILE
        )

    def stopService(self) -> Deferred[Any]:
        return stop_listening([self._port])
