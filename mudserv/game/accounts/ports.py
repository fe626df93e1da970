"""What the `account` command needs from above: passwords, sessions and absent characters."""

from abc import ABC, abstractmethod

from mudserv.engine.world import Player


class AccountService(ABC):
    """A `name` is spelled as the roster has it, except in `add`."""

    @abstractmethod
    def add(self, player: Player, name: str) -> None:
        """Ask the questions that make a character, and then switch to it."""

    @abstractmethod
    def switch(self, player: Player, name: str) -> None:
        """Take them out of the game, and give their connection to that character."""

    @abstractmethod
    def delete(self, player: Player, name: str) -> None:
        """Ask for their password, and then begin that character's grace period."""

    @abstractmethod
    def join(self, player: Player, name: str) -> None:
        """Ask for that character's password, and then join the two accounts."""

    @abstractmethod
    def erase(self, name: str) -> None:
        """Load a character, and remove them for good if their grace period is still over."""
