"""The game's side of the database. It runs on the reactor, and never waits for the disk there."""

import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Any, Final, NoReturn

import msgspec
from twisted.internet.defer import Deferred, execute, fail, succeed
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger
from twisted.python.failure import Failure

from mudserv.engine.text import printable
from mudserv.engine.world import Player, Refused, World
from mudserv.engine.world.changes import Changes
from mudserv.engine.world.facets import F
from mudserv.server.storage import Storage
from mudserv.server.store import lenient_rows
from mudserv.server.store.batch import Batch
from mudserv.server.store.database import Database
from mudserv.server.store.loading import revive_floors, revive_player
from mudserv.server.store.snapshot import snapshot
from mudserv.server.store.writer import Writer

MAX_UNSAVED_ENTRIES: Final = 100_000
"""Log entries that are kept while saving fails. Later ones are dropped."""
READ_TIMEOUT: Final = 15.0
"""Seconds for which a login waits for the database."""

_NOT_SAVED: Final = (
    "The game cannot save just now, and that character's latest changes are still waiting for the "
    "disk. Please try again later."
)


def _give_up(result: object, seconds: float) -> NoReturn:
    raise Refused("The game's database does not answer just now. Please try again later.")


_log = Logger()


class Store(Storage):
    """Loads into `world` all that is not a character's, so make it before the first turn.

    `offload(function, *arguments)` runs a call to the database, in order with the others.
    `on_trouble` is called when `ChangeTracker.failure` has changed.
    A hot restart brings its own `floors`.
    """

    def __init__(
        self,
        world: World,
        database: Database,
        clock: IReactorTime,
        offload: Callable[..., Deferred[Any]] = execute,
        *,
        floors: bool = True,
    ) -> None:
        self._world = world
        self._database = database
        self._offload = offload
        self._clock = clock
        self.writer = Writer(partial(offload, database.commit), clock, self._report)
        self.on_trouble: Callable[[], None] = lambda: None
        self._born_at = world.clock() - (database.fact("age", float) or 0)
        for player_id, name in database.roster():
            world.roster.enter(player_id, name)
        world.last_id = max(world.last_id, database.fact("last_id", int) or 0)
        for table, key, data in database.records():
            world.records.tables.setdefault(table, {})[key] = msgspec.Raw(data)
        if floors:
            revive_floors(world, database.floors(), self._born_at)

    def save(self, changes: Changes) -> Deferred[None]:
        batch = snapshot(self._world, changes, self._born_at)
        if batch.entries:
            unsaved = sum(len(each.entries) for each in self.writer.unsaved)
            del batch.entries[max(0, MAX_UNSAVED_ENTRIES - unsaved) :]
        return self.writer.add(batch, urgent=changes.durable)

    def flush(self) -> Deferred[None]:
        return self.writer.flush()

    def load_player(self, name: str) -> Deferred[Player | None]:
        return Deferred.fromCoroutine(self._load(name.lower()))

    def tail(self, log: str, kind: type[F], count: int) -> Deferred[list[F]]:
        """The last `count` entries of a log, oldest first, as of every earlier `save`."""
        rows = self.flush().addCallback(lambda _: self._read(Database.tail, printable(log), count))
        return rows.addCallback(lambda found: [lenient_rows.decoded(data, kind) for data in found])

    def _read(
        self, query: Callable[..., Any], *arguments: object, of_player: int | None = None
    ) -> Deferred[Any]:
        ready = self._await_commit(self.flush) if self._is_unsaved(of_player) else succeed(None)
        ready.addCallback(lambda _: self._offload(query, self._database, *arguments))
        return self._in_time(ready)

    def _await_commit(self, commit: Callable[[], Deferred[None]]) -> Deferred[Any]:
        if not self._world.tracker.working:
            return fail(Refused(_NOT_SAVED))
        return self._in_time(commit())

    def _in_time(self, waiting: Deferred[Any]) -> Deferred[Any]:
        """Somebody is waiting for it, and must not be left without an answer."""
        return waiting.addTimeout(READ_TIMEOUT, self._clock, _give_up)

    async def _load(self, key: str) -> Player | None:
        """A stale copy would duplicate items, so one is made only if nothing changed meanwhile.

        Results come back in order, so a change made since the read began is still unsaved.
        """
        world = self._world
        while key not in world.players and (player_id := world.roster.id_of(key)) is not None:
            if self._has_changed(key, player_id):
                await self._await_commit(self._world_saved)
                continue
            stored = await self._read(Database.player, player_id, of_player=player_id)
            changed = self._has_changed(key, player_id) or self._is_unsaved(player_id)
            if not changed and world.roster.id_of(key) == player_id:
                try:
                    return revive_player(world, *stored)
                except msgspec.DecodeError as fault:
                    _refuse_unreadable(Failure(fault), key)
        return world.players.get(key)

    def _world_saved(self) -> Deferred[None]:
        """Fires at the commit after the next `save`."""
        return self.writer.add(Batch(), urgent=False)

    def _in_memory(self, key: str) -> Player | None:
        """Someone who is in the game, or has changed since the last `save`."""
        changed = self._world.tracker.changes.players
        absent = (player for player in changed if not player.present)
        return self._world.players.get(key) or next(
            (player for player in absent if player.name.lower() == key), None
        )

    def _has_changed(self, key: str, player_id: int) -> bool:
        """Since the last `save`."""
        return bool(self._in_memory(key)) or player_id in self._world.tracker.changes.absentees

    def _is_unsaved(self, player_id: int | None) -> bool:
        batches = self.writer.unsaved
        return any(player_id in each.players or player_id in each.absentees for each in batches)

    def _report(self, trouble: str | None) -> None:
        tracker = self._world.tracker
        if trouble != tracker.failure:
            tracker.failure = trouble
            self.on_trouble()


def _refuse_unreadable(failure: Failure, name: str) -> NoReturn:
    """The row is left as it is, for the operator to mend or restore."""
    if not isinstance(failure.value, sqlite3.Error | msgspec.DecodeError):
        failure.raiseException()
    _log.error("The character {name} cannot be read: {why}", name=name, why=str(failure.value))
    raise Refused("That character's record cannot be read. The server's log says why.")
