"""What has changed since the last save.

Between turns the changes are taken all at once, so the database always equals the game at some
boundary between turns. A *durable* change (an item or coins changing hands) is saved at once,
and nobody hears of it until it is on disk. Others, such as a player's health, ride along.

While saving fails, a command is refused at its first change if that change is durable. Once it
has changed anything it runs to its end, so a refusal never leaves half of a transfer behind.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import field

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world.entities import Item, Player
from mudserv.engine.world.facets import Facet
from mudserv.engine.world.refusal import Refused


@dataclass(slots=True)
class Changes:
    """Live objects: the store must copy what it needs before the next turn."""

    players: dict[Player, None] = field(default_factory=dict)
    items: dict[Item, None] = field(default_factory=dict)
    destroyed_items: list[int] = field(default_factory=list)
    destroyed_players: list[int] = field(default_factory=list)
    entries: list[tuple[str, Facet]] = field(default_factory=list)
    """Additions to logs, each with its log's name."""
    records: dict[tuple[str, str], Facet | None] = field(default_factory=dict)
    """By table and key. None deletes."""
    forwarded: dict[Item, int] = field(default_factory=dict)
    """Items that have left the game to join an absent player's belongings, with that id."""
    absentees: set[int] = field(default_factory=set)
    """The absent players who have gained an item or a record."""

    durable: bool = False
    """Whether players are waiting to hear of it."""

    def __len__(self) -> int:
        gone = len(self.destroyed_players) + len(self.destroyed_items)
        return len(self.players) + len(self.items) + len(self.records) + len(self.entries) + gone


class ChangeTracker:
    def __init__(self) -> None:
        self.changes = Changes()
        self.durable = False
        """Whether `changes` holds one that must reach the disk before it is told."""
        self.failure: str | None = None
        """Why saving does not work just now."""
        self.may_refuse = False
        """True during a command, until the command changes something."""

    @property
    def working(self) -> bool:
        """Pass it as `durable` for a change that must be made and told even while saving fails."""
        return self.failure is None

    def check_working(self) -> None:
        if self.failure is not None:
            raise Refused("The game cannot save just now, so that must wait. Staff have been told.")

    @contextmanager
    def refusable(self) -> Iterator[None]:
        """Treat what is done inside as a command."""
        self.may_refuse = True
        try:
            yield
        finally:
            self.may_refuse = False

    def commit_to(self) -> None:
        """The rest of this turn happens whether or not it can be saved yet, as a death must."""
        self.may_refuse = False

    def begin_durable(self) -> None:
        """Call before a durable change."""
        if self.may_refuse:
            self.check_working()
        self.durable = True

    def note_record(self, table: str, key: str, record: Facet | None, *, durable: bool) -> None:
        if durable:
            self.begin_durable()
        self.commit_to()
        self.changes.records[table, key] = record

    def append(self, log: str, entry: Facet, *, durable: bool = False) -> None:
        """Add to a log, which is never loaded whole. `Logs` reads it back."""
        if durable:
            self.begin_durable()
        self.changes.entries.append((log, entry))

    def take(self) -> Changes:
        changes, self.changes = self.changes, Changes()
        changes.durable, self.durable = self.durable, False
        return changes
