"""Lets commands read the end of a log."""

from collections.abc import Callable

from twisted.internet.task import deferLater
from twisted.logger import Logger

from mudserv.session.hub import Hub
from mudserv.store.store import Store
from mudserv.world.facets import F, Logs


class StoredLogs(Logs):
    _log = Logger()

    def __init__(self, hub: Hub, store: Store) -> None:
        self._hub = hub
        self._store = store

    def tail(self, log: str, kind: type[F], count: int, then: Callable[[list[F]], None]) -> None:
        # After this turn, so that what it has appended is among them.
        reading = deferLater(self._hub.reactor, 0, self._hub.checkpoint)
        reading.addCallback(lambda _: self._store.tail(log, kind, count)).addCallbacks(
            lambda entries: self._hub.run(then, entries),
            lambda failure: self._log.failure("Cannot read the log {log!r}", failure, log=log),
        )
