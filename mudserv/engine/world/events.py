"""Facts about what happens in the game, and the hooks that rules and scripts hang on them.

A rule *proposes* an event, which a veto may refuse; changes the world; then *emits* the event.
It is told at once, and reactions run when the rule has finished.
"""

from collections.abc import Callable
from typing import Any, ClassVar

from msgspec import Struct

from mudserv.engine.content.zone import Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world.entities import Character, ZoneState
from mudserv.engine.world.narration import narrate
from mudserv.engine.world.rulebook import Declaration


@dataclass(slots=True)
class Event:
    def narrate(self) -> None:
        """Tell those who perceive it. Most events that are not acts go untold."""

    def __getitem__(self, slot: str) -> Any:
        """An event's fields fill the slots of its wording."""
        return getattr(self, slot)


@dataclass(slots=True)
class Act(Event):
    """Something that a character does. A field named `target` has the target's role."""

    wording: ClassVar[Wording] = Wording()
    visual: ClassVar[bool] = False
    channel: ClassVar[str] = ""

    actor: Character

    def narrate(self) -> None:
        target = getattr(self, "target", None)
        narrate(self.wording, self, self.actor, target, visual=self.visual, channel=self.channel)


@dataclass(slots=True)
class Started(Event):
    """The world is built, and about to be played for the first time in this run."""

    restarted: bool = False
    """After a hot restart the world is already as it was, so stock nothing a second time."""


@dataclass(slots=True)
class ZonesLoaded(Event):
    """Zones have been needed for the first time in this run. Their rooms are still empty."""

    zones: list[ZoneState]


@dataclass(slots=True)
class ZoneWoke(Event):
    """A player has come into a zone that had none."""

    zone: ZoneState


@dataclass(slots=True)
class CharacterRemoved(Event):
    """Whatever is kept under their id can go. No other character will ever have that id."""

    name: str
    id: int


@dataclass(slots=True)
class CharacterRenamed(Event):
    old: str
    new: str
    id: int


class Hook(Declaration, Struct, frozen=True):
    event: type[Event]
    handler: Callable[[Any, Any], None]
    """Given the world and the event."""


class Veto(Hook, frozen=True):
    pass


class Reaction(Hook, frozen=True):
    pass
