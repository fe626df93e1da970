"""The SQL. Every method blocks, and only one thread may use a database at a time.

A batch is written with one statement for each table, over `json_each`. Row by row, the writer
would have to win the GIL back from a busy reactor for each.
"""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from operator import attrgetter
from pathlib import Path
from typing import Any, Final, TypeVar

import msgspec

from mudserv.engine.world.personal_records import TABLE_PREFIX, table_of
from mudserv.server.store.batch import Batch
from mudserv.server.store.schema import MIGRATIONS, Migration
from mudserv.server.store.tally import Tally

T = TypeVar("T")

LOCK_PATIENCE: Final = 1.0
"""Seconds to wait for another program's lock, before a write counts as failed."""

_CACHE_KIB: Final = 4 * 1024
"""Room for the inner pages of every index. The system's own cache holds the rest."""

_CHECKPOINT_PAGES: Final = 200
"""Players wait for the commit that empties the journal, and SQLite's 1,000 make that long."""

_KEPT_JOURNAL_BYTES: Final = 16 * 2**20
"""The journal grows while another program reads, and is cut back to this afterwards."""

_EACH: Final = "json_each(CAST(:rows AS TEXT))"
_PUT_PLAYERS: Final = f"""
    INSERT INTO players
    SELECT json_extract(value, '$.id'), json_extract(value, '$.name'), value
    FROM {_EACH} WHERE true
    ON CONFLICT (id) DO UPDATE SET name = excluded.name, data = excluded.data"""
# An item that stays with its holder keeps its place in their list.
_PUT_ITEMS: Final = f"""
    INSERT INTO items
    SELECT json_extract(value, '$.id'), json_extract(value, '$.held_by'),
        json_extract(value, '$.holder'), :place + key, value
    FROM {_EACH} WHERE true
    ON CONFLICT (id) DO UPDATE SET
        place = iif(held_by = excluded.held_by AND holder = excluded.holder, place, excluded.place),
        held_by = excluded.held_by, holder = excluded.holder, data = excluded.data"""
_PUT_RECORDS: Final = f"""
    INSERT INTO records
    SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')
    FROM {_EACH} WHERE true
    ON CONFLICT (kind, key) DO UPDATE SET data = excluded.data"""
_PUT_ENTRIES: Final = f"""
    INSERT INTO entries (log, data)
    SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM {_EACH}"""
_PUT_FACTS: Final = f"""
    INSERT INTO facts SELECT key, value FROM {_EACH} WHERE true
    ON CONFLICT (key) DO UPDATE SET data = excluded.data"""
_DROP_PLAYERS: Final = f"DELETE FROM players WHERE id IN (SELECT value FROM {_EACH})"
_DROP_ITEMS: Final = f"DELETE FROM items WHERE id IN (SELECT value FROM {_EACH})"
_DROP_RECORDS: Final = f"""
    DELETE FROM records WHERE (kind, key) IN
    (SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM {_EACH})"""

_DROP_PERSONAL_RECORDS: Final = f"""
    DELETE FROM records WHERE kind IN (SELECT '{TABLE_PREFIX}' || value FROM {_EACH})"""
# The two ranges of the index leave out the personal tables, whose rows are then never read.
_SHARED_RECORDS: Final = f"""
    SELECT kind, key, CAST(data AS BLOB) FROM records WHERE rowid IN (
        SELECT rowid FROM records WHERE kind < '{TABLE_PREFIX}0'
        UNION ALL SELECT rowid FROM records WHERE kind >= '{TABLE_PREFIX}:'
    ) ORDER BY rowid"""
_PERSONAL_RECORDS: Final = """
    SELECT json_group_array(json_array(rowid, json_array(key, data))) FROM records WHERE kind = ?"""


def _held(outermost: str) -> str:
    """Names `held`: the items that meet a condition, and all that is inside them."""
    return f"""
    WITH RECURSIVE held AS (
        SELECT * FROM items WHERE {outermost}
        UNION ALL
        SELECT items.* FROM held
        JOIN items ON items.held_by = 'item' AND items.holder = held.id
    )"""


_OF_PLAYERS: Final = _held(f"held_by = 'player' AND holder IN (SELECT value FROM {_EACH})")
_DROP_BELONGINGS: Final = f"{_OF_PLAYERS} DELETE FROM items WHERE id IN (SELECT id FROM held)"
# One row, for the GIL's sake.
_AS_ONE: Final = """
    SELECT CAST(json_group_array(json_array(place, id, held_by, holder, CAST(data AS TEXT)))
    AS BLOB) FROM held"""
_BELONGINGS: Final = f"{_OF_PLAYERS} {_AS_ONE}"
_FLOORS: Final = _held("held_by = 'room'") + _AS_ONE


class StoreError(Exception):
    """The database cannot be used, for a reason that the operator can act on."""


class DatabaseDamaged(StoreError):
    def __init__(self, detail: object) -> None:
        super().__init__(f"the database is damaged ({' '.join(str(detail).split())})")


def is_damage(error: Exception) -> bool:
    # SQLite's other errors, such as a lock or a full disk, come as subclasses.
    return isinstance(error, DatabaseDamaged) or type(error) is sqlite3.DatabaseError


class StoredItem(msgspec.Struct, array_like=True, gc=False):
    """A row of `items`. Its columns say where it belongs even if its data cannot be read."""

    place: int
    id: int
    held_by: str
    holder: int
    data: str


class Database:
    """With no `path`, it is in memory."""

    def __init__(self, path: Path | None = None, tally: Tally | None = None) -> None:
        self.path = path
        self._tally = tally
        self._commits: int | None = None
        self._inode: int | None = None
        self._connection: sqlite3.Connection | None = None

    @classmethod
    def copy_of(cls, path: Path) -> "Database":
        """A copy in memory, in the current format. The file may be in use, and is left as it is."""
        copy = cls()
        with _untouched(path) as sql:
            sql.backup(copy._sql)
        copy._migrate(_format_in(copy._sql, len(MIGRATIONS)), MIGRATIONS)
        return copy

    @property
    def _sql(self) -> sqlite3.Connection:
        # Opened on demand, since a connection must not be carried through a daemon's fork.
        if self._connection is None:
            connection = sqlite3.connect(
                self.path or ":memory:",
                timeout=LOCK_PATIENCE,
                isolation_level=None,
                check_same_thread=False,
            )
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
            connection.execute(f"PRAGMA wal_autocheckpoint = {_CHECKPOINT_PAGES}")
            connection.execute(f"PRAGMA journal_size_limit = {_KEPT_JOURNAL_BYTES}")
            self._connection, self._inode = connection, _inode_of(self.path)
        return self._connection

    def open(self) -> None:
        """Any use opens it too."""
        self._value("PRAGMA user_version")

    def close(self) -> None:
        if self._tally is not None:
            self._tally.close()
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._sql as sql:
            sql.execute("BEGIN IMMEDIATE")
            yield sql

    def check_writable(self) -> None:
        with self._transaction():
            pass

    def upgrade(
        self,
        back_up: Callable[[], object] = lambda: None,
        migrations: Sequence[Migration] = MIGRATIONS,
    ) -> None:
        """Bring it to the current format, all or nothing. `back_up` runs first, if need be."""
        version = 0
        if self.path is not None and self.path.exists():
            version = format_of(self.path, newest=len(migrations))
        if 0 < version < len(migrations):
            back_up()
        self._sql.execute("PRAGMA journal_mode = WAL")
        self._migrate(version, migrations)

    def _migrate(self, version: int, migrations: Sequence[Migration]) -> None:
        if version < len(migrations):
            with self._transaction() as sql:
                for migration in migrations[version:]:
                    for step in migration:
                        sql.execute(step) if isinstance(step, str) else step(sql)
                sql.execute(f"PRAGMA user_version = {len(migrations)}")

    @property
    def commits(self) -> int:
        """How many batches it has ever taken."""
        if self._commits is None:
            self._commits = self.fact("commits", int) or 0
        return self._commits

    def commit(self, batch: Batch) -> None:
        with self._transaction() as sql:
            if _inode_of(self.path) != self._inode:  # SQLite would write on, to a nameless file.
                raise StoreError("the database's file has been deleted or replaced")
            commits = self.commits + 1
            place = self.fact("place", int) or 0
            facts = batch.facts | {"place": place + len(batch.items), "commits": commits}
            for statement, rows in _steps(batch, facts):
                if rows:
                    sql.execute(statement, {"rows": msgspec.json.encode(rows), "place": place})
        self._commits = commits
        if self._tally is not None:
            self._tally.write(commits)

    def fact(self, key: str, kind: type[T]) -> T | None:
        data = self._value("SELECT data FROM facts WHERE key = ?", key)
        try:
            return None if data is None else msgspec.json.decode(data, type=kind)
        except msgspec.DecodeError as error:
            raise DatabaseDamaged(f"the fact {key}: {error}") from None

    def roster(self) -> list[tuple[int, str]]:
        return self._sql.execute("SELECT id, name FROM players").fetchall()

    def records(self) -> Iterable[tuple[str, str, bytes]]:
        """All but the personal ones, in the order in which they were first made."""
        return self._sql.execute(_SHARED_RECORDS)

    def floors(self) -> list[StoredItem]:
        """The items that no player holds."""
        return _items(self._value(_FLOORS))

    def player(self, player_id: int) -> tuple[str | None, list[StoredItem], dict[str, str]]:
        """Their row, those of their items, and their personal records by key."""
        data = self._value("SELECT data FROM players WHERE id = ?", player_id)
        [items] = self._sql.execute(_BELONGINGS, {"rows": f"[{player_id}]"}).fetchone()
        records = _in_order(self._value(_PERSONAL_RECORDS, table_of(player_id)))
        return data, _items(items), dict(records)

    def tail(self, log: str, count: int) -> list[str]:
        """The last entries of a log, oldest first."""
        query = """SELECT json_group_array(json_array(id, data))
            FROM (SELECT id, data FROM entries WHERE log = ? ORDER BY id DESC LIMIT ?)"""
        return _in_order(self._value(query, log, max(count, 0)))

    def _value(self, query: str, *parameters: object) -> Any:
        rows = self._sql.execute(query, parameters).fetchall()
        return rows[0][0] if rows else None


def _steps(batch: Batch, facts: dict[str, object]) -> list[tuple[str, object]]:
    raw = msgspec.Raw
    gone = [key for key, row in batch.players.items() if row is None]
    return [
        (_PUT_PLAYERS, [raw(row) for row in batch.players.values() if row]),
        (_PUT_ITEMS, [raw(row) for row in batch.items.values() if row]),
        (_PUT_RECORDS, [(*key, row.decode()) for key, row in batch.records.items() if row]),
        (_PUT_ENTRIES, [(log, entry.decode()) for log, entry in batch.entries]),
        (_PUT_FACTS, {key: msgspec.json.encode(fact).decode() for key, fact in facts.items()}),
        (_DROP_ITEMS, [key for key, row in batch.items.items() if row is None]),
        (_DROP_RECORDS, [key for key, row in batch.records.items() if row is None]),
        (_DROP_BELONGINGS, gone),
        (_DROP_PERSONAL_RECORDS, gone),
        (_DROP_PLAYERS, gone),
    ]


def _inode_of(path: Path | None) -> int | None:
    try:
        return None if path is None else os.stat(path).st_ino
    except FileNotFoundError:
        return None


def _items(rows: bytes) -> list[StoredItem]:
    items = msgspec.json.decode(rows.decode(errors="replace"), type=list[StoredItem])
    return sorted(items, key=attrgetter("place"))


def _in_order(ranked: str) -> list[Any]:
    return [data for _, data in sorted(msgspec.json.decode(ranked))]


def read_only(path: Path, *, immutable: bool = False) -> "closing[sqlite3.Connection]":
    uri = f"{path.resolve().as_uri()}?mode=ro&immutable={immutable:d}"
    return closing(sqlite3.connect(uri, uri=True))


def _untouched(path: Path) -> "closing[sqlite3.Connection]":
    """Even a reader would make a journal where there is none, and leave it behind."""
    return read_only(path, immutable=not path.with_name(f"{path.name}-wal").exists())


def fact_in(path: Path, key: str, kind: type[T]) -> T | None:
    """As `Database.fact`, from a file that may be in use, and is left as it is."""
    with _untouched(path) as sql:
        reader = Database()
        reader._connection = sql
        return reader.fact(key, kind) if _format_in(sql, len(MIGRATIONS)) else None


def format_of(path: Path, newest: int = len(MIGRATIONS)) -> int:
    """Raises `StoreError` for a file that this program must leave alone."""
    with read_only(path) as sql:
        return _format_in(sql, newest)


def _format_in(sql: sqlite3.Connection, newest: int) -> int:
    version: int = sql.execute("PRAGMA user_version").fetchone()[0]
    if version == 0 and sql.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StoreError("it is some other program's database")
    if version > newest:
        raise StoreError(
            f"a newer mudserv wrote it (format {version}; this one reads up to {newest})"
        )
    return version


def check_integrity(path: Path) -> None:
    """Reads every page and index, beside any writer. Raises `StoreError`, as for damage."""
    try:
        if format_of(path) == 0:
            raise StoreError("the database is empty")
        with read_only(path) as sql:
            [verdict] = sql.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        verdict = error
    if verdict != "ok":
        raise DatabaseDamaged(str(verdict).rpartition("\n")[2])
