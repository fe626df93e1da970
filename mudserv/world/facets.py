"""Stored data that a feature keeps for itself: on a character or item, or in a table of records.

What was loaded stays as raw JSON until its feature asks for it. Loading is therefore cheap, and
the data of a plugin that has been removed is kept.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, TypeVar, cast

import msgspec

from mudserv.world.ledger import Ledger


class Facet(msgspec.Struct, omit_defaults=True):
    """Plain data. A new field needs a default, so that what is already stored still loads."""

    key: ClassVar[str]
    """Its name in the database."""


F = TypeVar("F", bound=Facet)
Facets = dict[str, Facet | msgspec.Raw]


def decoded(facets: Facets, key: str, kind: type[F]) -> F | None:
    found = facets.get(key)
    if type(found) is msgspec.Raw:
        found = facets[key] = msgspec.json.decode(found, type=kind)
    return cast("F | None", found)


class Records:
    """Tables of facets that belong to no entity: mail, boards, bans.

    They are saved in the same batch as everything else that the turn changed.
    """

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.tables: dict[str, Facets] = {}

    def get(self, kind: type[F], key: str) -> F | None:
        return decoded(self.tables.get(kind.key, {}), key, kind)

    def all(self, kind: type[F]) -> dict[str, F]:
        keys = self.tables.get(kind.key, ())
        return {key: cast("F", self.get(kind, key)) for key in keys}

    def put(self, key: str, record: Facet, *, durable: bool = True) -> None:
        """Store `record`. Call it again after changing one in place."""
        self._ledger.note_record(record.key, key, record, durable=durable)
        self.tables.setdefault(record.key, {})[key] = record

    def delete(self, kind: type[Facet], key: str) -> None:
        self._ledger.note_record(kind.key, key, None, durable=True)
        self.tables.get(kind.key, {}).pop(key, None)


class Logs(ABC):
    """The port for reading what `Ledger.append` wrote."""

    @abstractmethod
    def tail(self, log: str, kind: type[F], count: int, then: Callable[[list[F]], None]) -> None:
        """Call `then` with the latest entries, oldest first, in a later turn of its own."""
