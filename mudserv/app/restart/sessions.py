"""Carries sessions by their fields, with their dialogues, queued input and missed text."""

from collections.abc import Iterable
from functools import partial
from types import SimpleNamespace
from typing import Any, Final

from mudserv.app.restart.packing import Way, fields_of
from mudserv.game.clients.preferences import Preferences
from mudserv.session.lobby import Lobby
from mudserv.session.login import AskName
from mudserv.session.session import Session
from mudserv.text import Line
from mudserv.world.output import Outbox

_DERIVED: Final = frozenset({"client", "held", "hub", "lobby", "outbox", "watching", "_prompt"})


def session_ways(lobby: Lobby) -> list[Way]:
    def unconnected() -> Session:
        nobody: Any = SimpleNamespace(address="")
        session = Session(lobby, nobody)
        session.client = None
        return session

    return [
        Way(Session, lambda _: (), unconnected, partial(fields_of, but=_DERIVED)),
        Way(Outbox, lambda outbox: (outbox.reader,), lambda session: session.outbox),
        Way(Line, lambda line: (line.spans, line.layout, line.channel, line.speaker), Line),
    ]


def resume_sessions(lobby: Lobby, sessions: Iterable[Session]) -> None:
    """Once their connections have been adopted."""
    for session in sessions:
        if session.player is not None:
            session.preferences = session.player.facet(Preferences)
        elif session.dialogue is None:  # The new code lacks the question that they were at.
            session.begin(AskName(session))
        if session.queue is not None:
            lobby.hub.enqueue(session)
        lobby.track(session)
