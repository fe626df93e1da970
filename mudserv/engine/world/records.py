"""Stored data that belongs to no character or item."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import cast

import msgspec

from mudserv.engine.world.changes import ChangeTracker
from mudserv.engine.world.facets import SET_ASIDE, F, Facet, Facets, decoded


class Records:
    """Tables of facets that belong to no entity: mail, boards, bans.

    They are saved in the same batch as everything else that the turn changed.
    """

    def __init__(self, tracker: ChangeTracker) -> None:
        self._tracker = tracker
        self.tables: dict[str, Facets] = {}

    def get(self, kind: type[F], key: str) -> F | None:
        table = self.tables.get(kind.key)
        return decoded(table, key, kind, key, self) if table and key in table else None

    def all(self, kind: type[F]) -> dict[str, F]:
        found = {key: self.get(kind, key) for key in list(self.tables.get(kind.key, ()))}
        return {key: record for key, record in found.items() if record is not None}

    def set_aside(self, key: str, original: msgspec.Raw) -> None:
        self._tracker.note_record(SET_ASIDE, key, cast("Facet", original), durable=False)
        self.tables.setdefault(SET_ASIDE, {})[key] = original

    def put(self, key: str, record: Facet, *, durable: bool = True) -> None:
        """Store `record`. Call it again after changing one in place."""
        self._tracker.note_record(record.key, key, record, durable=durable)
        self.tables.setdefault(record.key, {})[key] = record

    def delete(self, kind: type[Facet], key: str, *, durable: bool = True) -> None:
        self._tracker.note_record(kind.key, key, None, durable=durable)
        self.tables.get(kind.key, {}).pop(key, None)


class Logs(ABC):
    """The port for reading what `ChangeTracker.append` wrote."""

    @abstractmethod
    def tail(self, log: str, kind: type[F], count: int, then: Callable[[list[F]], None]) -> None:
        """Call `then` with the latest entries, oldest first, in a later turn of its own."""
