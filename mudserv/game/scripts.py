"""The port through which editors and staff commands reach the script interpreter."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from mudserv.engine.content.zone import Trigger
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import Line
from mudserv.engine.world import Character, Event, Item, Mob, Room

Scripted = Mob | Item | Room


class ScriptProblem(NamedTuple):
    line: int
    """Of the script, from 1; or 0 for the trigger as a whole."""
    message: str
    """Plain text."""


@dataclass(slots=True)
class Revised(Event):
    """A prototype or a trigger has been edited, and what is in play has followed it."""

    kind: str
    id: int


class Scripts(ABC):
    """Get it with `world.port(Scripts)`. What cannot be done is refused, with the reason."""

    @abstractmethod
    def check(self, trigger: Trigger) -> list[ScriptProblem]:
        """What looks wrong in it. A trigger with problems still runs, as well as it can."""

    @abstractmethod
    def attach(self, owner: Scripted, trigger_id: int) -> None:
        """To this one copy, and not to its prototype."""

    @abstractmethod
    def detach(self, owner: Scripted, trigger_id: int | None = None) -> None:
        """Without an id, every trigger and every variable."""

    @abstractmethod
    def stat(self, holder: Character | Item | Room) -> list[Line]:
        """Its triggers, where each is waiting, its latest problem, and the variables."""

    @abstractmethod
    def set_variable(self, holder: Character | Item | Room, name: str, value: str | None) -> None:
        """None deletes it."""
