"""Keeps what play produces in SQLite, so that a crash loses nothing that a player was told."""

from mudserv.server.store.database import Database, StoreError
from mudserv.server.store.store import Store

__all__ = ["Database", "Store", "StoreError"]
