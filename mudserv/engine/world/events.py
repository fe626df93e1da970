"""Facts about what happens in the game, and the hooks that rules and scripts hang on them.

A rule *proposes* an event, which a veto may refuse; changes the world; then *emits* the event.
It is told at once, and reactions run when the rule has finished.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from msgspec import Struct

from mudserv.engine.content.zone import Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world.entities import Character, ZoneState
from mudserv.engine.world.narration import narrate
from mudserv.engine.world.rulebook import Declaration

if TYPE_CHECKING:
    from mudserv.engine.world.world import World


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


V = TypeVar("V", bound=Event)


class Hook(Declaration, Struct, frozen=True):
    event: type[Event]
    handler: Callable[["World", Any], None]


class Veto(Hook, frozen=True):
    pass


class Reaction(Hook, frozen=True):
    pass


def veto(event: type[V]) -> Callable[[Callable[["World", V], None]], Veto]:
    """Runs before each event of exactly this type, and may raise `Refused`."""
    return lambda handler: Veto(event, handler)


def reaction(event: type[V]) -> Callable[[Callable[["World", V], None]], Reaction]:
    """Runs after each event of exactly this type. Those in it may have moved or gone since."""
    return lambda handler: Reaction(event, handler)
