"""What the game knows of a player's connection."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Final

from mudserv.content.zone import Wording
from mudserv.world import Act, Facet, Player

CHARSETS: Final = ("utf-8", "ascii", "latin-1", "cp1252", "cp437")
COLOR_DEPTHS: Final = {"none": 0, "16": 4, "256": 8, "full": 24}
"""In bits."""


@dataclass(slots=True)
class LinkLost(Act):
    wording: ClassVar[Wording] = Wording(others="{actor} stares into the distance, link lost.")
    visual: ClassVar[bool] = True

    actor: Player


@dataclass(slots=True)
class Reconnected(Act):
    wording: ClassVar[Wording] = Wording(
        actor="You have reconnected.", others="{actor} has reconnected."
    )
    visual: ClassVar[bool] = True

    actor: Player


class TerminalChoices(Facet):
    """For a telnet client that tells nothing about itself, or the wrong thing."""

    key: ClassVar[str] = "terminal"

    charset: str | None = None
    color_depth: int | None = None


class PasswordDesk(ABC):
    @abstractmethod
    def begin_change(self, player: Player) -> None:
        """Ask them, unechoed, for their old password and a new one."""
