"""The use of magic, for rules and scripts to hook. Each is proposed, then emitted."""

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Character, Event, Item


@dataclass(slots=True)
class Cast(Event):
    """A spell is about to take hold, whether it was spoken or came from an item."""

    actor: Character
    spell: str
    target: Character | Item | None
    level: int


@dataclass(slots=True)
class Invoked(Event):
    """A potion is quaffed, a scroll recited, a wand zapped or a staff brandished."""

    actor: Character
    item: Item
