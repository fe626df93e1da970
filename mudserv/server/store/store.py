"""The game's side of the database. It runs on the reactor, and never waits for the disk there."""

import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Any, Final, NoReturn

import msgspec
from twisted.internet.defer import Deferred, execute, succeed
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger
from twisted.python.failure import Failure
from zope.interface import implementer

from mudserv.engine.text import printable
from mudserv.engine.world import Player, Refused, World
from mudserv.engine.world.changes import Changes
from mudserv.engine.world.facets import F
from mudserv.server.sessions.storage import IStore
from mudserv.server.store import lenient_rows
from mudserv.server.store.batch import Batch
from mudserv.server.store.database import Database
from mudserv.server.store.loading import revive_floors, revive_player
from mudserv.server.store.snapshot import snapshot
from mudserv.server.store.writer import Writer

MAX_UNSAVED_ENTRIES: Final = 100_000
"""Log entries that are kept while saving fails. Later ones are dropped."""

_log = Logger()


@implementer(IStore)
class Store:
    """Loads into `world` all that is not a character's, so make it before the first turn.

    `offload(function, *arguments)` runs a call to the database, in order with the others.
    `on_trouble` is called when `Ledger.failure` has changed.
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
        self.writer = Writer(partial(offload, database.commit), clock, self._report)
        self.on_trouble: Callable[[], None] = lambda: None
        self._born_at = world.clock() - (database.fact("age", float) or 0)
        self._ids: dict[str, int] = {}
        """By lower-case name. Only the roster says whether anyone still has that name."""
        for player_id, name in database.roster():
            key = name.lower()
            self._ids[key], world.roster[key] = player_id, name
        world.last_id = max(world.last_id, database.fact("last_id", int) or 0)
        for table, key, data in database.records():
            world.records.tables.setdefault(table, {})[key] = msgspec.Raw(data)
        if floors:
            revive_floors(world, database.floors(), self._born_at)

    def save(self, changes: Changes) -> Deferred[None]:
        for player in changes.players:
            self._ids[player.name.lower()] = player.id
        batch = snapshot(self._world, changes, self._born_at)
        if batch.entries:
            unsaved = sum(len(each.entries) for each in self.writer.unsaved)
            del batch.entries[max(0, MAX_UNSAVED_ENTRIES - unsaved) :]
        return self.writer.add(batch, urgent=changes.durable)

    def flush(self) -> Deferred[None]:
        return self.writer.flush()

    def load_player(self, name: str) -> Deferred[Player | None]:
        return Deferred.fromCoroutine(self._load(name.lower()))

    def password_hash(self, name: str) -> Deferred[str | None]:
        if player := self._in_memory(name.lower()):
            return succeed(player.password_hash)
        player_id = self._id_of(name.lower())
        if player_id is None:
            return succeed(None)
        reading = self._read(Database.password_hash, player_id, of_player=player_id)
        return reading.addErrback(_refuse_unreadable, name)

    def tail(self, log: str, kind: type[F], count: int) -> Deferred[list[F]]:
        """The last `count` entries of a log, oldest first, as of every earlier `save`."""
        rows = self.flush().addCallback(lambda _: self._read(Database.tail, printable(log), count))
        return rows.addCallback(lambda found: [lenient_rows.decoded(data, kind) for data in found])

    def _read(
        self, query: Callable[..., Any], *arguments: object, of_player: int | None = None
    ) -> Deferred[Any]:
        ready = self.flush() if self._is_unsaved(of_player) else succeed(None)
        return ready.addCallback(lambda _: self._offload(query, self._database, *arguments))

    async def _load(self, key: str) -> Player | None:
        """A stale copy would duplicate items, so one is made only if nothing changed meanwhile.

        Results come back in order, so a change made since the read began is still unsaved.
        """
        while key not in self._world.players and key in self._world.roster:
            if self._in_memory(key):
                await self._world_saved()
                continue
            player_id = self._id_of(key)
            if player_id is None:
                break
            data, items = await self._read(Database.player, player_id, of_player=player_id)
            changed = self._in_memory(key) or self._is_unsaved(player_id)
            if not changed and self._id_of(key) == player_id:
                try:
                    return revive_player(self._world, data, items)
                except msgspec.DecodeError as fault:
                    _refuse_unreadable(Failure(fault), key)
        return self._world.players.get(key)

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

    def _is_unsaved(self, player_id: int | None) -> bool:
        return any(player_id in batch.players for batch in self.writer.unsaved)

    def _id_of(self, key: str) -> int | None:
        return self._ids.get(key) if key in self._world.roster else None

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
