"""Changes on their way to the disk, as bytes that no later turn can touch."""

from dataclasses import field

from mudserv.engine.lazy_dataclasses import dataclass


@dataclass(slots=True)
class Batch:
    """The latest of each row, so its size is bounded by the game's however long it waits.

    None deletes a row.
    """

    players: dict[int, bytes | None] = field(default_factory=dict)
    items: dict[int, bytes | None] = field(default_factory=dict)
    records: dict[tuple[str, str], bytes | None] = field(default_factory=dict)
    entries: list[tuple[str, bytes]] = field(default_factory=list)
    facts: dict[str, object] = field(default_factory=dict)
    absentees: set[int] = field(default_factory=set)
    """The absent players who gain an item or a record by it."""

    def __len__(self) -> int:
        return len(self.players) + len(self.items) + len(self.records) + len(self.entries)

    def add(self, later: "Batch") -> None:
        self.players |= later.players
        self.items |= later.items
        self.records |= later.records
        self.entries += later.entries
        self.facts |= later.facts
        self.absentees |= later.absentees
