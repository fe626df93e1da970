"""What a daemon takes across a hot restart. Its table and mutes are in the database."""

from dataclasses import field
from typing import Final

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.networks.intermud.daemon import Daemon
from mudserv.networks.intermud.delivery import KeyedLink
from mudserv.networks.intermud.drivers import Driver
from mudserv.networks.intermud.grammar import Packet
from mudserv.networks.intermud.peers import Peer
from mudserv.networks.intermud.pending import Ask, Poll
from mudserv.server.net.handover import ConnectionState, Handover, adopt

_OF_A_DRIVER: Final = ("number", "buffer")
_OF_A_PEER: Final = (
    *("mud", "challenge", "time_to_live"),
    *("bytes_in", "bytes_out", "messages_in", "messages_out"),
)


@dataclass(slots=True, kw_only=True)
class DaemonState:
    drivers: list[ConnectionState] = field(default_factory=list)
    last_driver: int = 0
    peers: list[Peer] = field(default_factory=list)
    links: list[KeyedLink] = field(default_factory=list)
    asks: list[Ask] = field(default_factory=list)
    polls: list[Poll] = field(default_factory=list)
    to_self: list[Packet] = field(default_factory=list)


def carry_daemon(daemon: Daemon, handover: Handover) -> DaemonState:
    drivers = daemon.drivers.attached.values()
    return DaemonState(
        drivers=[handover.save_state(each.transport, each, _OF_A_DRIVER) for each in drivers],
        last_driver=daemon.drivers.last_number,
        peers=list(daemon.table),
        links=list(daemon.carrier.links.values()),
        asks=[ask for queue in daemon.outbound.asks.queues.values() for ask in queue],
        polls=[poll for queue in daemon.inbound.polls.queues.values() for poll in queue],
        to_self=list(daemon.outbound.to_self),
    )


def adopt_daemon(daemon: Daemon, carried: DaemonState) -> None:
    """Before it starts, which would open a new stream to each keyed peer."""
    for old in carried.peers:
        peer = daemon.table.named(old.name)
        if peer is not None and peer.address == old.address:
            peer.proven |= old.proven
            for name in _OF_A_PEER:
                setattr(peer, name, getattr(old, name))
    for link in carried.links:
        if (current := daemon.carrier.links.get(link.peer.name.lower())) is not None:
            current.outgoing, current.moved_at = link.outgoing, link.moved_at
            current.incoming.early = link.incoming.early
    for ask in carried.asks:
        daemon.outbound.asks.add(ask)
    for poll in carried.polls:
        daemon.inbound.polls.add(poll)
    daemon.outbound.to_self += carried.to_self
    daemon.drivers.last_number = carried.last_driver
    for connection in carried.drivers:
        _adopt_driver(daemon, connection)


def _adopt_driver(daemon: Daemon, carried: ConnectionState) -> None:
    driver, reactor = Driver(daemon.drivers, 0), daemon.drivers.scheduler.reactor
    carried.restore(driver, _OF_A_DRIVER)
    adopt(reactor, carried, driver)
    driver.connectionMade()
    driver.sender.write(carried.unsent)
    reactor.callLater(0, driver.dataReceived, b"")  # Whole frames may have been waiting their turn.
