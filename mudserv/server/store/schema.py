"""The tables, as the steps that lead to them from an empty file.

A database's format version is the number of steps that it has taken. To change the format, add
a step; never edit one that has been released.
"""

from collections.abc import Callable
from sqlite3 import Connection
from typing import Final

from mudserv.server.store.format_2 import upgrade_to_format_2

Migration = tuple[str | Callable[[Connection], None], ...]
"""SQL statements, and functions for what SQL cannot say plainly."""

MIGRATIONS: Final[tuple[Migration, ...]] = (
    (
        "CREATE TABLE facts (key TEXT PRIMARY KEY, data TEXT NOT NULL)",
        "CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL, data TEXT NOT NULL)",
        """CREATE TABLE items (
            id INTEGER PRIMARY KEY,
            held_by TEXT NOT NULL,
            holder INTEGER NOT NULL,
            place INTEGER NOT NULL,
            data TEXT NOT NULL
        )""",
        "CREATE INDEX items_by_holder ON items (held_by, holder)",
        """CREATE TABLE records (
            kind TEXT NOT NULL, key TEXT NOT NULL, data TEXT NOT NULL, UNIQUE (kind, key)
        )""",
        "CREATE TABLE entries (id INTEGER PRIMARY KEY, log TEXT NOT NULL, data TEXT NOT NULL)",
        "CREATE INDEX entries_by_log ON entries (log)",
    ),
    (upgrade_to_format_2,),
)
