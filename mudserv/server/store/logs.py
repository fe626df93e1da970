"""Lets commands read the end of a log."""

from collections.abc import Callable

from twisted.internet.task import deferLater
from twisted.logger import Logger

from mudserv.engine.world.facets import F
from mudserv.engine.world.records import Logs
from mudserv.server.sessions.scheduler import Scheduler
from mudserv.server.store.store import Store


class StoredLogs(Logs):
    _log = Logger()

    def __init__(self, scheduler: Scheduler, store: Store) -> None:
        self._scheduler = scheduler
        self._store = store

    def tail(self, log: str, kind: type[F], count: int, then: Callable[[list[F]], None]) -> None:
        self._scheduler.world.tracker.check_working()
        # After this turn, so that what it has appended is among them.
        reading = deferLater(self._scheduler.reactor, 0, self._scheduler.checkpoint)
        reading.addCallback(lambda _: self._store.tail(log, kind, count)).addCallbacks(
            lambda entries: self._scheduler.run(then, entries),
            lambda failure: self._log.failure("Cannot read the log {log!r}", failure, log=log),
        )
