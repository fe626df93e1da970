"""A conversation with one player, outside the game's commands."""

from abc import ABC, abstractmethod

from mudserv.engine.text import Prompt


class Dialogue(ABC):
    """Takes a player's lines in place of the dispatcher: a login, a pager, an editor.

    Subclasses are dataclasses, so that a restart can carry one that is half done.
    """

    @abstractmethod
    def prompt(self) -> Prompt: ...

    @abstractmethod
    def answer(self, line: str) -> "Dialogue | None":
        """Take one line, as a turn. Returns what takes the next: itself, another, or the game."""
