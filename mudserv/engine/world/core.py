"""What all the primitives share: the services, the ids and the noting of changes."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import Any

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.world.changes import ChangeTracker
from mudserv.engine.world.entities import Character, Entity, Item, Player
from mudserv.engine.world.output import PendingOutput
from mudserv.engine.world.records import Records
from mudserv.engine.world.rulebook import Rulebook
from mudserv.engine.world.tables import Tables, term_table
from mudserv.engine.world.timers import TimerKind, Timers
from mudserv.engine.world.turns import Turns


class WorldCore(ABC):
    def __init__(
        self,
        catalog: Catalog,
        rulebook: Rulebook,
        tables: Tables,
        *,
        clock: Callable[[], float],
        rng: Random,
        on_fault: Callable[[Exception], None],
    ) -> None:
        self.catalog = catalog
        self.rulebook = rulebook
        self.tables = tables
        self.terms = tables[term_table]
        self.formulas: Any = None
        """The rule set, whose interface is the game's to declare."""
        self.clock = clock
        """Seconds that never step, for whatever waits or lasts."""
        self.date = clock
        """Seconds since 1970, for what is shown as a date. A server follows the machine's."""
        self.rng = rng
        self.pending_output = PendingOutput()
        self.tracker = ChangeTracker()
        self.records = Records(self.tracker)
        self.timers = Timers(rulebook.all(TimerKind), clock)
        self.turns = Turns(self, on_fault)
        self.propose = self.turns.propose
        self.emit = self.turns.emit

        self.last_id = 0
        self.moves = 0
        self.entities: dict[int, Character | Item] = {}
        self._set_up()

    @abstractmethod
    def _set_up(self) -> None:
        """Make what the primitives keep, once the services are there."""

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def changed(self, character: Character, what: int) -> None:
        """Note a change to these `topics`, for the character's client and for the next save."""
        self.tracker.may_refuse = False
        if character.outbox is not None:
            character.outbox.mark_stale(what)
        if isinstance(character, Player):
            self.tracker.changes.players[character] = None

    def save(self, entity: Entity, *, durable: bool = False) -> None:
        """Note a change to a player or a durable item. For a durable one, call this first."""
        if isinstance(entity, Player):
            if durable:
                self.tracker.begin_durable()
            self.tracker.changes.players[entity] = None
        elif isinstance(entity, Item) and entity.durable and entity.present:
            if durable:
                self.tracker.begin_durable()
            self.tracker.changes.items[entity] = None
        self.tracker.may_refuse = False

    def _stamp(self, entity: Entity) -> None:
        self.tracker.may_refuse = False
        self.moves += 1
        entity.moved_at = self.moves
