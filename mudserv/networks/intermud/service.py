"""The daemon's two sockets and its clock."""

import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Any, Final

from twisted.internet import udp
from twisted.internet.defer import Deferred, gatherResults, maybeDeferred
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IListeningPort
from twisted.internet.posixbase import PosixReactorBase
from twisted.internet.protocol import DatagramProtocol
from twisted.internet.task import LoopingCall
from twisted.python.failure import Failure

from mudserv.networks.intermud.daemon import TICK, Daemon, describe
from mudserv.networks.intermud.settings import Address, IntermudSettings, parse_address
from mudserv.server.net.ports import NamingReactor, Ports
from mudserv.server.net.unix import socket_address
from mudserv.server.sessions.scheduler import Scheduler

MAX_PER_PASS: Final = 64
_SECONDS_PER_PASS: Final = 0.001


class PacedPort(udp.Port):
    """Twisted's port reads up to 256 KiB in one pass, and any number of empty datagrams."""

    def doRead(self) -> None:
        deadline = perf_counter() + _SECONDS_PER_PASS
        for _ in range(MAX_PER_PASS):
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


class IntermudService:
    """Takes its sockets when it is made, and says nothing on them until it starts.

    Raises `ValueError` for settings that cannot work, or `CannotListenError`.
    """

    def __init__(
        self,
        scheduler: Scheduler,
        reactor: PosixReactorBase,
        settings: IntermudSettings,
        ports: Ports,
        *,
        name: str,
        home: Path,
        login_port: int,
        public: bool,
        game: bool,
    ) -> None:
        self._scheduler = scheduler
        self._reactor = reactor
        mud_name = settings.mud_name(name)
        host, port = settings.socket_address(public=public)
        protocol = IntermudProtocol()
        datagrams = PacedPort(port, protocol, host, reactor=reactor)  # type: ignore[no-untyped-call]
        self._ports: list[IListeningPort] = [ports.start(f"intermud {host}:{port}", datagrams)]
        self.address = host, port = host, datagrams.socket.getsockname()[1]
        if settings.advertise:
            host, port = parse_address(settings.advertise, "--advertise", default_port=port)
        own = describe(mud_name, port, settings.login_port or login_port)
        self.daemon = protocol.daemon = Daemon(
            scheduler, settings, own, host, write=protocol.write, look_up=self.look_up, game=game
        )
        self.driver_path = home / settings.driver
        self._ports.append(self._listen_for_drivers(ports))
        self._ticks = LoopingCall(self.daemon.tick)
        self._ticks.clock = reactor

    def start(self) -> None:
        self._ticks.start(TICK, now=False)
        self.daemon.start()

    def stop(self) -> Deferred[Any]:
        if self._ticks.running:
            self._ticks.stop()
        self.daemon.stop()
        for driver in list(self.daemon.drivers.attached.values()):
            driver.sender.abort()
        return gatherResults([maybeDeferred(port.stopListening) for port in self._ports])

    def _listen_for_drivers(self, ports: Ports) -> IListeningPort:
        name = f"driver {self.driver_path}"
        try:
            path = socket_address(self.driver_path)
            if not ports.inherits(name) and self.driver_path.is_socket() and not _answers(path):
                self.driver_path.unlink()  # A crash left it behind.
        except OSError as error:
            raise CannotListenError(None, str(self.driver_path), error) from None
        reactor = NamingReactor(self._reactor, ports, name)
        port: IListeningPort = reactor.listenUNIX(path, self.daemon.drivers, mode=0o600)
        return port

    def look_up(self, host: str, found: Callable[[str], None]) -> None:
        def succeeded(address: str) -> None:
            if self._ticks.running and ":" not in address:
                self._scheduler.run(found, address)

        def failed(failure: Failure) -> None:
            self.daemon.journal.news(f"Cannot find the address of {host}. Will try again.")

        self._reactor.resolve(host).addCallbacks(succeeded, failed)


def _answers(path: str) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        probe.setblocking(False)
        return probe.connect_ex(path) != errno.ECONNREFUSED
