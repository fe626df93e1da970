"""What rules and commands may ask of a player's session."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from mudserv.engine.text import Line, Prompt
from mudserv.engine.world.output import Outbox

if TYPE_CHECKING:
    from mudserv.engine.world.entities import Character


class Dialogue(ABC):
    """Takes a player's lines in place of the dispatcher: a login, a pager, an editor.

    Subclasses are dataclasses, so that a restart can carry one that is half done.
    """

    @abstractmethod
    def prompt(self) -> Prompt: ...

    @abstractmethod
    def answer(self, line: str) -> "Dialogue | None":
        """Take one line, as a turn. Returns what takes the next: itself, another, or the game."""


class BaseSession(ABC):
    """The part of the server's `Session` that the layers below it can see."""

    __slots__ = ()

    actor: "Character | None"
    address: str
    connected_at: float
    last_input_at: float
    outbox: Outbox

    @property
    @abstractmethod
    def connected(self) -> bool:
        """False while the link is dead and the character waits to be resumed."""

    @property
    @abstractmethod
    def screen_reader(self) -> bool:
        """Whether to give prose in place of maps, bars and tables."""

    @abstractmethod
    def begin(self, dialogue: Dialogue) -> None: ...

    @abstractmethod
    def page(self, lines: Sequence[Line]) -> None:
        """Send text that may be longer than the window."""

    @abstractmethod
    def put_back(self, *lines: str) -> None:
        """Run these lines next."""

    @abstractmethod
    def hang_up(self) -> None:
        """Close the connection once all its output has gone."""
