"""The running game, and the primitives through which every rule changes it.

A primitive validates, changes and notes what must be saved. It runs no hook and checks no rule
of play, so whatever calls it can rely on the world not changing under it. The one exception is
asking for a room, which may load and stock its zone.

The primitives are written by subject, in `core`, `rooms`, `items` and `characters`, each of which
builds on the one before. They are base classes, so that using one costs no extra call.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from mudserv.engine.world.characters import MAX_GOLD, CharacterPrimitives
from mudserv.engine.world.items import (
    MADE_IN_PLAY,
    MAX_NESTING,
    belongs_to_players,
    everything_in,
    player_behind,
)
from mudserv.engine.world.refusal import Refused
from mudserv.engine.world.rooms import NO_ID
from mudserv.engine.world.roster import Roster

__all__ = [
    "MADE_IN_PLAY",
    "MAX_GOLD",
    "MAX_NESTING",
    "NO_ID",
    "World",
    "belongs_to_players",
    "everything_in",
    "player_behind",
]

T = TypeVar("T")


class World(CharacterPrimitives):
    """One game: all that is in play, and the only way to change where it is and what it holds."""

    def _set_up(self) -> None:
        self._parts: dict[object, Any] = {}
        self.players = {}
        self.roster = Roster()
        self.mobs_of = defaultdict(dict)
        self.items_of = defaultdict(dict)
        self._lay_out()

    # What other layers and features keep with the world

    def provide(self, kind: type[T], part: T) -> None:
        self._parts[kind] = part

    def port(self, kind: type[T]) -> T:
        """A service from a higher layer, by the abstract class that declares it."""
        if kind not in self._parts:
            raise Refused("That is not available on this server.")
        port: T = self._parts[kind]
        return port

    def part(self, kind: Callable[["World"], T]) -> T:
        """A feature's own state or index, made from the world on first use."""
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        part: T = self._parts[kind]
        return part
