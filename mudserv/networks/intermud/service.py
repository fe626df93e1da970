"""Circle Intermud as a network: the daemon's two sockets and its clock."""

import errno
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import Any, Final

from msgspec.structs import replace
from twisted.application.service import Service
from twisted.internet import udp
from twisted.internet.defer import Deferred
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IListeningPort
from twisted.internet.protocol import DatagramProtocol
from twisted.python.failure import Failure
from zope.interface import implementer

from mudserv.networks.intermud.daemon import Daemon, describe, plugin_commands
from mudserv.networks.intermud.restart_state import DaemonState, adopt_daemon, carry_daemon
from mudserv.networks.intermud.settings import Address, IntermudSettings, is_loopback, parse_address
from mudserv.server.listeners import cause_of, stop_listening
from mudserv.server.net.handover import Handover
from mudserv.server.net.ports import NamingReactor, Ports
from mudserv.server.net.unix import socket_address
from mudserv.server.protocols import CannotServe, INetwork, Network, Option, ServiceContext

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


@implementer(INetwork)
class IntermudService(Service):
    """Raises `ValueError` for settings that cannot work, or `CannotListenError`."""

    def __init__(self, context: ServiceContext, settings: IntermudSettings) -> None:
        scheduler = self._scheduler = context.lobby.scheduler
        reactor = self._reactor = context.reactor
        ports, game = context.ports, context.game
        mud_name = settings.mud_name(context.lobby.name)
        host, port = settings.socket_address(public=context.public)
        if context.benchmark:
            settings = replace(settings, limits=replace(settings.limits, rates=False))
            if not is_loopback(host):
                raise ValueError(f"--benchmark is for loopback only, and {host} is not")
        protocol = IntermudProtocol()
        datagrams = PacedPort(port, protocol, host, reactor=reactor)  # type: ignore[no-untyped-call]
        self._ports: list[IListeningPort] = [ports.start(f"intermud {host}:{port}", datagrams)]
        self.address = host, port = host, datagrams.socket.getsockname()[1]
        if settings.advertise:
            host, port = parse_address(settings.advertise, "--advertise", default_port=port)
        own = describe(mud_name, port, settings.login_port or context.login_port)
        self.daemon = protocol.daemon = Daemon(
            scheduler, settings, own, host, write=protocol.write, look_up=self.look_up, game=game
        )
        self.muds = self.daemon.outbound
        self.driver_path = context.home / settings.driver
        self._ports.append(self._listen_for_drivers(ports))

    def status(self) -> list[tuple[str, str]]:
        return [
            ("intermud", "{}:{} (UDP)".format(*self.address)),
            ("driver", str(self.driver_path)),
        ]

    def save_state(self, handover: Handover) -> DaemonState:
        return carry_daemon(self.daemon, handover)

    def restore_state(self, state: DaemonState) -> None:
        adopt_daemon(self.daemon, state)

    def startService(self) -> None:
        self.running = 1
        self._scheduler.on_pulse.add(self.daemon.tick)
        self.daemon.start()

    def stopService(self) -> Deferred[Any]:
        self.running = 0
        self._scheduler.on_pulse.discard(self.daemon.tick)
        self.daemon.stop()
        for driver in list(self.daemon.drivers.attached.values()):
            driver.sender.abort()
        return stop_listening(self._ports)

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
            if self.running and ":" not in address:
                self._scheduler.run(found, address)

        def failed(failure: Failure) -> None:
            self.daemon.journal.news(f"Cannot find the address of {host}. Will try again.")

        self._reactor.resolve(host).addCallbacks(succeeded, failed)


def _answers(path: str) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        probe.setblocking(False)
        return probe.connect_ex(path) != errno.ECONNREFUSED


def make_service(context: ServiceContext, settings: IntermudSettings) -> IntermudService:
    try:
        return IntermudService(context, settings)
    except ValueError as error:
        raise CannotServe(error) from None
    except CannotListenError as error:
        where = error.port
        place = f"{error.interface}:{where}" if isinstance(where, int) else os.fsdecode(where)
        raise CannotServe(f"cannot listen for intermud on {place}: {cause_of(error)}") from None


intermud = Network(
    "intermud",
    IntermudSettings,
    make_service,
    options=(
        Option("intermud", "listen", "HOST:PORT for intermud datagrams. [default: port 8989]"),
        Option("bootmaster", "bootmaster", "HOST:PORT of the intermud network to join."),
        Option("as-bootmaster", "as_bootmaster", "Introduce other MUDs to each other."),
        Option("advertise", "advertise", "Our public IP address, for other MUDs."),
        Option("driver", "driver", "The driver's UNIX socket. [default: in the home]", True),
    ),
    check=lambda _, rulebook: plugin_commands(rulebook),
)
