"""The daemon's two sockets and its clock."""

import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Any, Final

from twisted.application.service import Service
from twisted.internet import udp
from twisted.internet.defer import Deferred, gatherResults, maybeDeferred
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IListeningPort
from twisted.internet.posixbase import PosixReactorBase
from twisted.internet.protocol import DatagramProtocol
from twisted.internet.task import LoopingCall
from twisted.python.failure import Failure

from mudserv.intermud.daemon import TICK, Daemon, describe, plugin_commands
from mudserv.intermud.settings import Address, IntermudSettings, parse_address
from mudserv.net.ports import NamingReactor, Ports
from mudserv.net.unix import socket_address
from mudserv.session.hub import Hub

MOST_PER_PASS: Final = 64
_SECONDS_PER_PASS: Final = 0.001


class PacedPort(udp.Port):
    """Twisted's port reads up to 256 KiB in one pass, and any number of empty datagrams."""

    def doRead(self) -> None:
        deadline = perf_counter() + _SECONDS_PER_PASS
        for _ in range(MOST_PER_PASS):
            try:
                data, source = self.socket.recvfrom(self.maxPacketSize)
            except OSError:
                return  # Nothing is waiting, or an earlier datagram bounced.
            self.protocol.datagramReceived(data, source)
            if perf_counter() > deadline:
                return


class IntermudProtocol(DatagramProtocol):
    noisy = False
    transport: PacedPort
    daemon: Daemon

    def datagramReceived(self, datagram: bytes, addr: Address) -> None:
        self.daemon.datagram_received(datagram, addr)

    def write(self, data: bytes, address: Address) -> None:
        # A full buffer or a missing route is one more way for a datagram to be lost.
        if self.transport is not None:
            with suppress(OSError):
                self.transport.socket.sendto(data, address)


class IntermudService(Service):
    """Raises `ValueError` for settings that cannot work, and `CannotListenError` on starting."""

    def __init__(
        self,
        hub: Hub,
        reactor: PosixReactorBase,
        settings: IntermudSettings,
        *,
        name: str,
        home: Path,
        login_port: int,
        public: bool,
        game: bool,
    ) -> None:
        self.mud_name = settings.mud_name(name)
        plugin_commands(hub.world.rulebook)
        self.address = settings.socket_address(public=public)
        self.driver_path = home / settings.driver
        self.login_port = settings.login_port or login_port
        self.protocol = IntermudProtocol()
        self.ports: list[IListeningPort] = []
        self._hub = hub
        self._reactor = reactor
        self._settings = settings
        self._game = game

    def listen(self, ports: Ports) -> None:
        """Take its sockets, and say nothing on them until it starts."""
        host, port = self.address
        datagrams = PacedPort(port, self.protocol, host, reactor=self._reactor)  # type: ignore[no-untyped-call]
        self.ports.append(ports.start(f"intermud {host}:{port}", datagrams))
        self.address = host, port = host, datagrams.socket.getsockname()[1]
        if self._settings.advertise:
            host, port = parse_address(self._settings.advertise, "--advertise", default_port=port)
        daemon = self.protocol.daemon = Daemon(
            self._hub,
            self._settings,
            describe(self.mud_name, port, self.login_port),
            host,
            write=self.protocol.write,
            look_up=self.look_up,
            game=self._game,
        )
        self.ports.append(self._listen_for_drivers(daemon, ports))

    def startService(self) -> None:
        if not self.ports:
            self.listen(Ports())
        daemon = self.protocol.daemon
        self._ticks = LoopingCall(daemon.tick)
        self._ticks.clock = self._reactor
        self._ticks.start(TICK, now=False)
        super().startService()  # type: ignore[no-untyped-call]
        daemon.start()

    def stopService(self) -> Deferred[Any]:
        if self.running:
            self._ticks.stop()
            self.protocol.daemon.stop()
            for driver in list(self.protocol.daemon.drivers.attached.values()):
                driver.sender.abort()
        super().stopService()  # type: ignore[no-untyped-call]
        ports, self.ports = self.ports, []
        return gatherResults([maybeDeferred(port.stopListening) for port in ports])

    def _listen_for_drivers(self, daemon: Daemon, ports: Ports) -> IListeningPort:
        name = f"driver {self.driver_path}"
        try:
            path = socket_address(self.driver_path)
            if not ports.inherits(name) and self.driver_path.is_socket() and not _answers(path):
                self.driver_path.unlink()  # A crash left it behind.
        except OSError as error:
            raise CannotListenError(None, str(self.driver_path), error) from None
        reactor = NamingReactor(self._reactor, ports, name)
        port: IListeningPort = reactor.listenUNIX(path, daemon.drivers, mode=0o600)
        return port

    def look_up(self, host: str, found: Callable[[str], None]) -> None:
        def succeeded(address: str) -> None:
            if self.running and ":" not in address:
                self._hub.run(found, address)

        def failed(failure: Failure) -> None:
            self.protocol.daemon.journal.news(f"Cannot find the address of {host}. Will try again.")

        self._reactor.resolve(host).addCallbacks(succeeded, failed)


def _answers(path: str) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        probe.setblocking(False)
        return probe.connect_ex(path) != errno.ECONNREFUSED
