"""The connection to an Intermud-3 router, and what the router itself says."""

from typing import Any, ClassVar, Final

from twisted.application.internet import ClientService
from twisted.internet.endpoints import HostnameEndpoint
from twisted.internet.interfaces import IPushProducer
from twisted.internet.protocol import Factory
from twisted.logger import Logger
from twisted.protocols.basic import Int32StringReceiver
from zope.interface import implementer

from mudserv.engine.world import Facet
from mudserv.game.networks import Networks
from mudserv.networks.backoff import Backoff
from mudserv.networks.i3 import mudmode
from mudserv.networks.i3.inbound import Inbound
from mudserv.networks.i3.muds import I3Muds
from mudserv.networks.i3.packets import Packet
from mudserv.networks.i3.settings import I3Settings
from mudserv.server.net.handover import Handover
from mudserv.server.protocols import INetwork, ServiceContext, check_channels

STARTUP_SECONDS: Final = 60
"""How long the router has to accept this mud."""

_OFFERED: Final = dict.fromkeys(("tell", "emoteto", "who", "finger", "locate", "channel"), 1)
_log = Logger()


class RouterPassword(Facet):
    """The router gives one to a new mud, and asks for it whenever the mud's address changes."""

    key: ClassVar[str] = "i3 password"

    number: int = 0


@implementer(IPushProducer)
class RouterProtocol(Int32StringReceiver):
    MAX_LENGTH = 512 * 1024
    transport: Any

    def __init__(self, service: "I3Service") -> None:
        self._service = service
        self._stalled = False

    def connectionMade(self) -> None:
        self.transport.setTcpKeepAlive(True)
        self.transport.registerProducer(self, True)
        self.deadline = self._service.reactor.callLater(STARTUP_SECONDS, self.hang_up)
        self._service.introduce(self)

    def connectionLost(self, reason: object = None) -> None:
        if self.deadline.active():
            self.deadline.cancel()
        self._service.muds.disconnect()

    def stringReceived(self, string: bytes) -> None:
        text = string.decode(self._service.settings.encoding, "replace").rstrip("\0")
        try:
            packet = Packet.of(mudmode.decode(text))
        except mudmode.Malformed as fault:
            self._service.trouble = f"a packet could not be read: {fault}"
        else:
            self._service.receive(self, packet)

    def lengthLimitExceeded(self, length: int) -> None:
        self._service.trouble = f"a packet of {length:,} bytes is too long"
        self.hang_up()

    def write(self, packet: Packet) -> None:
        """Dropped while the router is not reading, so that nothing piles up."""
        if not self._stalled:
            text = mudmode.encode(packet.as_list())
            data = text.encode(self._service.settings.encoding, "replace") + b"\0"
            self.sendString(data)  # type: ignore[no-untyped-call]

    def hang_up(self) -> None:
        self.transport.abortConnection()

    def pauseProducing(self) -> None:
        self._stalled = True

    def resumeProducing(self) -> None:
        self._stalled = False

    stopProducing = pauseProducing


@implementer(INetwork)
class I3Service(ClientService):
    def __init__(self, context: ServiceContext, settings: I3Settings) -> None:
        self.settings = settings
        self.reactor = context.reactor
        self.trouble = ""
        """The latest thing that went wrong, for `mudserv status`."""
        self._context = context
        self._scheduler = context.lobby.scheduler
        world = self._world = self._scheduler.world
        check_channels(world, "i3", settings.channels)
        self.muds = I3Muds(world, settings.name or context.lobby.name, settings.channels)
        world.part(Networks).bridges.append(self.muds.broadcast)
        self._inbound = Inbound(world, self.muds, settings.channels)
        self._backoff = Backoff()
        self._password_key = f"{self.muds.name} {settings.router_name}"
        host, _, port = settings.router.rpartition(":")
        endpoint = HostnameEndpoint(self.reactor, host.strip("[]"), int(port))
        factory = Factory.forProtocol(lambda: RouterProtocol(self))
        factory.noisy = False
        super().__init__(endpoint, factory, self._backoff, self.reactor)

    def status(self) -> list[tuple[str, str]]:
        state = f"{len(self.muds.peers())} muds" if self.muds.write else "not connected"
        trouble = f" ({self.trouble})" if self.trouble else ""
        return [("i3", f"{self.settings.router_name} at {self.settings.router}, {state}{trouble}")]

    def save_state(self, handover: Handover) -> None:
        """The next process calls again, and the router gives a mud five minutes to do so."""

    def restore_state(self, state: None) -> None:
        pass

    def introduce(self, router: RouterProtocol) -> None:
        stored = self._world.records.get(RouterPassword, self._password_key) or RouterPassword()
        lists, ports = (0, 0), (self._context.login_port, 0, 0)
        software = ("mudserv", "mudserv", "mudserv", "Diku")
        about = (self.settings.status, self.settings.admin_email, _OFFERED, 0)
        router.write(
            self._to_router("startup-req-3", stored.number, *lists, *ports, *software, *about)
        )

    def receive(self, router: RouterProtocol, packet: Packet) -> None:
        if packet.from_mud.startswith("*"):
            self._scheduler.run(self._heed_router, router, packet)
        else:
            self._scheduler.run(self._inbound.receive, packet)

    def _heed_router(self, router: RouterProtocol, packet: Packet) -> None:
        match packet.kind, packet.fields:
            case "startup-reply", [_, int(password), *_]:
                self._accepted(router, password)
            case "mudlist", [_, dict(changes), *_]:
                self.muds.update(changes)
            case "error", _ if packet.to_user:
                self._inbound.show_error(packet)
            case "error", _:
                trouble = f"the router says: {packet.text(1)[:200]}"
                if trouble != self.trouble and self.muds.write is None:
                    self._context.warn(f"Intermud-3 cannot be joined; {trouble}")
                self.trouble = trouble

    def _accepted(self, router: RouterProtocol, password: int) -> None:
        if not router.deadline.active():
            return  # A router repeats its reply when the list of routers changes.
        router.deadline.cancel()
        self._backoff.reset()
        self.trouble, self.muds.write = "", router.write
        self._world.records.put(self._password_key, RouterPassword(password))
        for channel in self.settings.channels.values():
            router.write(self._to_router("channel-listen", channel, 1))
        _log.info("Joined Intermud-3 at {router}", router=self.settings.router_name)

    def _to_router(self, kind: str, *fields: object) -> Packet:
        return Packet(kind, self.muds.name, to_mud=self.settings.router_name, fields=fields)
