"""One mud on the network, without its sockets: every datagram, frame and tick is a turn."""

from collections.abc import Callable
from typing import Final

from mudserv import __version__
from mudserv.engine.world import Refused
from mudserv.engine.world.rulebook import Rulebook
from mudserv.game.networks import Intermud, IntermudCommand, Services
from mudserv.networks.intermud import grammar, messages, signing
from mudserv.networks.intermud.delivery import Delivery
from mudserv.networks.intermud.driver_requests import DriverRequests, info
from mudserv.networks.intermud.drivers import Drivers
from mudserv.networks.intermud.event_log import EventLog, label
from mudserv.networks.intermud.grammar import Malformed, Packet
from mudserv.networks.intermud.inbound import Inbound
from mudserv.networks.intermud.membership import SOFTWARE, LookUp, Membership
from mudserv.networks.intermud.messages import FROM_PEERS, MAX_VERSION, TAKEN, Mud, Talk
from mudserv.networks.intermud.outbound import Outbound
from mudserv.networks.intermud.peers import Peer, PeerTable, Unwelcome
from mudserv.networks.intermud.settings import Address, IntermudSettings
from mudserv.server.rates import Throttle
from mudserv.server.sessions.scheduler import Scheduler

_PROTOCOL_VERSION: Final = "1.0"
_SERVICES: Final = Services.WIZ | Services.TELL | Services.PAGE | Services.WHO
_MAX_TO_SELF_AT_ONCE: Final = 100


def describe(name: str, udp_port: int, login_port: int) -> Mud:
    return Mud(
        name=name,
        udp_port=udp_port,
        login_port=str(login_port),
        driver_version=f"{SOFTWARE}-{__version__}"[:MAX_VERSION],
        intermud_version=_PROTOCOL_VERSION,
        services=f"{_SERVICES:08X}",
    )


def plugin_commands(rulebook: Rulebook) -> dict[int, IntermudCommand]:
    commands: dict[int, IntermudCommand] = {}
    for command in rulebook.all(IntermudCommand):
        if command.code in TAKEN or commands.setdefault(command.code, command) is not command:
            raise ValueError(
                f"a plugin declares the intermud command {command.code}, which is taken"
            )
    return commands


class Daemon:
    def __init__(
        self,
        scheduler: Scheduler,
        settings: IntermudSettings,
        own: Mud,
        host: str,
        *,
        write: Callable[[bytes, Address], None],
        look_up: LookUp,
        game: bool,
    ) -> None:
        world, clock = scheduler.world, scheduler.reactor.seconds
        self._scheduler = scheduler
        self._settings = settings
        self._commands = plugin_commands(world.rulebook)
        self._messages = Throttle(100, 20, clock)
        self._queries = Throttle(10, 1, clock)
        self._all_queries = Throttle(50, 5, clock)
        self._faults = Throttle(10, 1 / 60, clock)
        self.journal = journal = EventLog(clock)
        self.table = table = PeerTable(own, settings, world.records)
        table.own.address = (host, own.udp_port)
        self.carrier = carrier = Delivery(table, settings, world.records, journal, clock, write)
        self.membership = Membership(table, carrier, settings, clock, look_up, self._announce)
        self.drivers = drivers = Drivers(
            scheduler, journal, settings.limits.drivers, self._frame_received, self._driver_gone
        )
        self.outbound = Outbound(
            world, table, carrier, self.membership, drivers, journal, settings.limits, clock
        )
        self.inbound = Inbound(scheduler, table, carrier, self.outbound, drivers, game=game)
        self._desk = DriverRequests(world, table, self.outbound, self.inbound, drivers)
        world.provide(Intermud, self.outbound)

    def start(self) -> None:
        self._scheduler.run(self.membership.start)

    def stop(self) -> None:
        self._scheduler.run(self.carrier.stop)

    def datagram_received(self, data: bytes, source: Address) -> None:
        self._scheduler.run(self._receive, data, source)

    def _frame_received(self, driver: int, body: bytes) -> None:
        self._scheduler.run(self._desk.receive, driver, body)

    def _driver_gone(self, driver: int) -> None:
        self._scheduler.run(self.inbound.driver_gone, driver)

    def _announce(self, text: str) -> None:
        if self.journal.news(text):
            self.drivers.send_all(info(text))

    def tick(self) -> None:
        """Run it as a turn, at each pulse."""
        own, to_self = self.table.own, self.outbound.to_self
        for _ in range(min(len(to_self), _MAX_TO_SELF_AT_ONCE)):
            self._route(to_self.popleft(), own, own.address, 0)
        for part in (self.carrier, self.membership, self.inbound, self.outbound):
            part.tick()

    def _receive(self, data: bytes, source: Address) -> None:
        try:
            if signing.is_sealed(data):
                self._receive_sealed(data)
            else:
                self._receive_plain(data, source)
        except (Malformed, Unwelcome) as reason:
            self.journal.refusal(source, reason)

    def _receive_plain(self, data: bytes, source: Address) -> None:
        self.journal.traffic("From", source, data)
        peer = self.table.at(source)
        if peer is None:
            if self._settings.listed_only and source != self.membership.bootmaster:
                raise Unwelcome("it is not a listed peer")
        elif peer.keyed:
            raise Unwelcome(f"it is not signed, and {peer.name} has a key")
        else:
            self._charge(self._messages, peer, 1 + len(data) // grammar.MAX_DATAGRAM)
        self._route(grammar.split(data), peer, source, len(data))

    def _receive_sealed(self, data: bytes) -> None:
        if self._scheduler.world.tracker.failure is not None:
            raise Unwelcome("it must come again when this mud can save")
        peer, complete, receipt = self.carrier.open(data)
        for message in complete:
            self._scheduler.run_afterward(self._read_sealed, peer, message)
        if receipt is not None:
            self._scheduler.run_afterward(self.carrier.send_sealed, peer, receipt)

    def _read_sealed(self, peer: Peer, message: bytes) -> None:
        self.journal.traffic("From", peer.name, message)
        try:
            self._route(signing.read_payload(message), peer, peer.address, len(message))
        except (Malformed, Unwelcome) as reason:
            self.journal.refusal(peer.name, reason)

    def _route(self, packet: Packet, peer: Peer | None, source: Address, size: int) -> None:
        message = messages.parse(packet, FROM_PEERS)
        if isinstance(message, Talk):
            if peer is not None:
                if isinstance(message, messages.Who):
                    self._charge_query(peer)
                self.inbound.receive(peer, message, packet, size)
            elif not isinstance(message, messages.TellReply | messages.WhoReply):
                self.membership.ping_stranger(source)
        elif isinstance(message, messages.Introduction):
            self.membership.introduced(message, source)
        elif isinstance(message, messages.ListRequest):
            self.membership.list_requested(message, peer)
        elif isinstance(message, messages.MudList):
            self.membership.list_received(message, source)
        elif peer is not None and not self.table.muted(peer.name):
            self._run_plugin(peer, packet)

    def _run_plugin(self, peer: Peer, packet: Packet) -> None:
        command = self._commands.get(packet.code)
        if command is None or (command.keyed_only and not peer.keyed):
            return
        try:
            command.handler(self._scheduler.world, peer.name, packet.fields)
        except Exception as fault:
            # The peer chooses the fields, and must not fill the log with tracebacks by them.
            if not isinstance(fault, Refused) and self._faults.take():
                raise
            raise Unwelcome(f"the handler of {packet.code} raised {fault!r}") from None

    def _charge_query(self, peer: Peer) -> None:
        """A who is the one request whose cost grows with the game, and anyone can be many muds."""
        if peer.keyed or peer is self.table.own:
            return  # What has been acknowledged must be answered.
        self._charge(self._queries, peer)
        if self._settings.limits.rates and not peer.listed and not self._all_queries.take():
            raise Unwelcome("too many muds are asking who is playing")

    def _charge(self, rate: Throttle, peer: Peer, cost: int = 1) -> None:
        # By address, which a change of name does not renew.
        if self._settings.limits.rates and not rate.take(label(peer.source), cost):
            raise Unwelcome(f"{peer.name} is over its rate")
