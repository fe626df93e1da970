"""Carries sessions by their fields, with their dialogues, queued input and missed text."""

from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any, Final

from mudserv.app.restart.packing import TypeCodec, fields_of
from mudserv.engine.text import Line
from mudserv.engine.world.output import Outbox
from mudserv.game.clients.preferences import Preferences
from mudserv.server.sessions.backlog import Backlog
from mudserv.server.sessions.lobby import Lobby
from mudserv.server.sessions.login import AskName
from mudserv.server.sessions.session import Session

_DERIVED: Final = frozenset(
    {"client", "held", "scheduler", "_on_goodbye", "outbox", "watching", "_prompt", "_rate"}
)
_DERIVED_IN_PLAY: Final = _DERIVED | {"preferences"}


def session_codecs(lobby: Lobby) -> list[TypeCodec]:
    def unconnected() -> Session:
        nobody: Any = SimpleNamespace(address="")
        session = Session(lobby.scheduler, nobody, lobby.disconnect)
        session.client = None
        return session

    return [
        TypeCodec(Session, lambda _: (), unconnected, _fields),
        TypeCodec(Outbox, lambda outbox: (outbox.reader,), lambda session: session.outbox),
        TypeCodec(Backlog, Backlog.save_state, Backlog),
        TypeCodec(Line, lambda line: (line.spans, line.layout, line.channel, line.speaker), Line),
    ]


def _fields(session: Session) -> dict[str, Any]:
    return fields_of(_DERIVED if session.player is None else _DERIVED_IN_PLAY, session)


def resume_sessions(lobby: Lobby, sessions: Iterable[Session]) -> None:
    """Once their connections have been adopted."""
    for session in sessions:
        if session.player is not None:
            session.preferences = session.player.facet(Preferences)
        elif session.dialogue is None:  # The new code lacks the question that they were at.
            session.begin(AskName(session))
        if session.queue is not None:
            lobby.scheduler.enqueue(session)
        lobby.track(session)
