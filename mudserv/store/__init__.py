"""Keeps what play produces in SQLite, so that a crash loses nothing that a player was told."""

from mudserv.store.database import Database, StoreError
from mudserv.store.store import Store

__all__ = ["Database", "Store", "StoreError"]
