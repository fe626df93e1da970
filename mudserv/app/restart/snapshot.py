"""All that a server has in memory, written for the next process and read back by it."""

from collections.abc import Iterable
from functools import partial
from typing import IO, TYPE_CHECKING, Any

from mudserv.app.restart.entities import EntityRestorer, EntitySnapshot, snapshot_entities
from mudserv.app.restart.environment import cannot_carry
from mudserv.app.restart.packing import Packer, TypeCodec, Unpacker, fields_of
from mudserv.app.restart.sessions import resume_sessions, session_codecs
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.server.net.handover import ConnectionState, Handover
from mudserv.server.sessions.session import Session

if TYPE_CHECKING:
    from mudserv.app.startup.server import Server


@dataclass(slots=True, kw_only=True)
class ServerSnapshot:
    entities: EntitySnapshot
    sessions: list[Session]
    playing: int
    """How many of the sessions have both a connection and a character."""
    protocols: dict[str, Any]
    """The state of each front end and network, by its name."""
    restarts: int = 1
    started_at: float


def write_snapshot(file: IO[bytes], server: "Server", handover: Handover) -> None:
    """Call it between turns. Output that is still in an outbox is left behind."""
    world, lobby = server.game.world, server.lobby
    snapshot = ServerSnapshot(
        entities=snapshot_entities(world),
        sessions=list(lobby.sessions),
        playing=_playing(lobby.sessions),
        protocols={name: each.save_state(handover) for name, each in server.protocols.items()},
        restarts=server.restarts + 1,
        started_at=server.started_at,
    )
    Packer(file, [*EntityRestorer(world).codecs(), *session_codecs(lobby), _connections({})]).pack(
        snapshot
    )


def read_snapshot(
    file: IO[bytes], server: "Server", moved: dict[int, int], *, strict: bool
) -> None:
    """Into a server that has yet to take its first turn.

    If `strict`, it refuses to lose a player, or anything else that is not a plugin's own.
    """
    world, lobby = server.game.world, server.lobby
    entities = EntityRestorer(world)
    unpacker = Unpacker(file, [*entities.codecs(), *session_codecs(lobby), _connections(moved)])
    snapshot: ServerSnapshot = unpacker.unpack()
    for tag, module in unpacker.missing.items():
        if strict and module.startswith("mudserv."):
            raise cannot_carry(f"it cannot restore a {tag}")
    server.restarts, server.started_at = snapshot.restarts, snapshot.started_at
    for name, service in server.protocols.items():
        if name in snapshot.protocols:
            service.restore_state(snapshot.protocols[name])
    # Not as a turn, which would only log a failure. Its reactions run with those to `Started`.
    entities.settle(snapshot.entities)
    resume_sessions(lobby, snapshot.sessions)
    if strict and (dropped := snapshot.playing - _playing(snapshot.sessions)):
        raise cannot_carry(f"it would drop {dropped} of them")
    for session in snapshot.sessions:
        if session.actor is not None and session.connected:
            session.actor.tell("<dim>The game has restarted.</>")


def _connections(moved: dict[int, int]) -> TypeCodec:
    return TypeCodec(
        ConnectionState,
        lambda carried: (carried.descriptor,),
        lambda descriptor: ConnectionState(moved.get(descriptor, descriptor)),
        partial(fields_of, frozenset({"descriptor"})),
    )


def _playing(sessions: Iterable[Session]) -> int:
    return sum(each.connected and each.playing for each in sessions)
