"""What staff need from above: connections, absent characters and the process."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection

from mudserv.engine.world import BaseSession, Character, Mob, Player


class StaffService(ABC):
    """It checks no rights."""

    @abstractmethod
    def fetch(self, asker: Player, name: str, then: Callable[[Player], None]) -> None:
        """Call `then`, in a later turn, with a character who may be absent.

        The asker's commands wait meanwhile, and the asker is told of a refusal.
        """

    @abstractmethod
    def sessions(self, start: str = "") -> Collection[BaseSession]:
        """All connections, or those whose address or lower-case name begins so."""

    @abstractmethod
    def player_on(self, session: BaseSession) -> Player | None:
        """None until it has logged in."""

    @abstractmethod
    def dismiss(self, player: Player, reason: str) -> None: ...

    @abstractmethod
    def interrupt(self, player: Player) -> None:
        """Close any editor or pager that is taking their lines."""

    @abstractmethod
    def watchers(self, player: Player) -> tuple[Player, ...]:
        """Those who are shown what this player is shown."""

    @abstractmethod
    def set_watchers(self, player: Player, watchers: tuple[Player, ...]) -> None: ...

    @abstractmethod
    def possess(self, player: Player, mob: Mob) -> None:
        """The player's commands are the mob's from now on, and its output is theirs."""

    @abstractmethod
    def release(self, player: Player) -> Mob | None:
        """Put them back in their own body. Returns the mob that they were in."""

    @abstractmethod
    def possessor(self, character: Character) -> Player | None: ...

    @abstractmethod
    def body(self, player: Player) -> Character:
        """Whoever carries out their commands."""


class Power(ABC):
    @abstractmethod
    def shut_down(self) -> None:
        """Save everything and end the process, once this turn is over."""
