"""All that a server has in memory, written for the next process and read back by it."""

from dataclasses import dataclass, field
from typing import IO, TYPE_CHECKING

from mudserv.app.restart.entities import Entities, EntitySnapshot, take_census
from mudserv.app.restart.packing import Packer, Unpacker
from mudserv.app.restart.sessions import resume_sessions, session_ways
from mudserv.frontends.telnet.protocol import TelnetProtocol
from mudserv.frontends.web.browser import Browser
from mudserv.frontends.web.unconfirmed import Lapsing
from mudserv.networks.intermud.restart_state import DaemonState, adopt_daemon, carry_daemon
from mudserv.server.net.handover import ConnectionState, Handover
from mudserv.server.sessions.session import Session

if TYPE_CHECKING:
    from mudserv.app.startup.server import Server


@dataclass(slots=True, kw_only=True)
class ServerSnapshot:
    census: EntitySnapshot
    sessions: list[Session]
    telnet: list[ConnectionState]
    browsers: list[ConnectionState]
    lapsing: list[Lapsing] = field(default_factory=list)
    intermud: DaemonState
    restarts: int = 1
    started_at: float


def write_parcel(file: IO[bytes], server: "Server", handover: Handover) -> None:
    """Call it between turns, with every change saved and every outbox empty."""
    world, lobby, network = server.game.world, server.lobby, server.network
    clients: list[object] = [session.client for session in lobby.sessions]
    parcel = ServerSnapshot(
        census=take_census(world),
        sessions=list(lobby.sessions),
        telnet=[each.save_state(handover) for each in clients if isinstance(each, TelnetProtocol)],
        browsers=[each.save_state(handover) for each in clients if isinstance(each, Browser)],
        lapsing=network.web.unclaimed.save_state(),
        intermud=carry_daemon(network.intermud.daemon, handover),
        restarts=server.restarts + 1,
        started_at=server.started_at,
    )
    Packer(file, [*Entities(world).ways(), *session_ways(lobby)]).pack(parcel)


def open_parcel(file: IO[bytes], server: "Server") -> None:
    """Into a server that has yet to take its first turn."""
    world, lobby, network = server.game.world, server.lobby, server.network
    entities = Entities(world)
    parcel: ServerSnapshot = Unpacker(file, [*entities.ways(), *session_ways(lobby)]).unpack()
    server.restarts, server.started_at = parcel.restarts, parcel.started_at
    for carried in parcel.telnet:
        network.telnet.adopt(carried)
    network.web.unclaimed.adopt(parcel.lapsing)
    for carried in parcel.browsers:
        network.web.adopt(carried)
    adopt_daemon(network.intermud.daemon, parcel.intermud)
    # Not as a turn, which would only log a failure. Its reactions run with those to `Started`.
    entities.settle(parcel.census)
    resume_sessions(lobby, parcel.sessions)
    for session in parcel.sessions:
        if session.actor is not None and session.connected:
            session.actor.tell("<dim>The game has restarted.</>")
