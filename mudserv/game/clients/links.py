"""What the game knows of a player's connection."""

from abc import ABC, abstractmethod
from typing import ClassVar, Final

from mudserv.engine.content.zone import Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Act, Facet, Player, narrate

COLOR_DEPTHS: Final = {"none": 0, "16": 4, "256": 8, "full": 24}
"""In bits."""
THRONG: Final = 150
"""Characters in one room."""


@dataclass(slots=True)
class ComingOrGoing(Act):
    """Goes unnoticed in a throng, where telling all of each would make logins quadratic."""

    visual: ClassVar[bool] = True

    def narrate(self) -> None:
        in_throng = len(self.actor.room.characters) > THRONG
        wording = Wording(actor=self.wording.actor) if in_throng else self.wording
        narrate(wording, self, self.actor, visual=self.visual)


@dataclass(slots=True)
class LinkLost(ComingOrGoing):
    wording: ClassVar[Wording] = Wording(others="{actor} stares into the distance, link lost.")

    actor: Player


@dataclass(slots=True)
class Reconnected(ComingOrGoing):
    wording: ClassVar[Wording] = Wording(
        actor="You have reconnected.", others="{actor} has reconnected."
    )

    actor: Player


class TerminalChoices(Facet):
    """For a telnet client that tells nothing about itself, or the wrong thing."""

    key: ClassVar[str] = "terminal"

    charset: str | None = None
    color_depth: int | None = None


class PasswordService(ABC):
    @abstractmethod
    def begin_change(self, player: Player) -> None:
        """Ask them, unechoed, for their old password and a new one."""
