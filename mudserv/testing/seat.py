"""One player's place at a test game."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from zope.interface import implementer

from mudserv.engine.text import Data, Line, Message, Prompt
from mudserv.engine.world import Player
from mudserv.engine.world.output import unbundled
from mudserv.game.clients.preferences import Preferences
from mudserv.server.sessions.client import IClient
from mudserv.server.sessions.session import Session

T = TypeVar("T")


@implementer(IClient)
class Seat:
    """A client that keeps what it is sent."""

    profile = None
    session: Session

    def __init__(self, settle: Callable[[], None], address: str = "127.0.0.1") -> None:
        self._settle = settle
        self.address = address
        self.screen_reader = False
        self.closed = False
        self.prompt: Prompt | None = None
        self.messages: list[Message] = []
        self._state: dict[type, object] = {}

    @property
    def player(self) -> Player:
        assert self.session.player is not None, "not logged in"
        return self.session.player

    def do(self, *lines: str) -> str:
        """Type some commands, and return what they brought. Earlier output is dropped."""
        self.read()
        for line in lines:
            self.session.receive(line)
        return self.read()

    def read(self) -> str:
        """The text that has arrived since the last `read` or `do`."""
        self._settle()
        messages, self.messages = self.messages, []
        return "\n".join(str(message) for message in messages if isinstance(message, Line))

    def state(self, kind: type[T]) -> T:
        """The latest value of a view, such as `Vitals`."""
        self._settle()
        value = self._state[kind]
        assert isinstance(value, kind)
        return value

    def deliver(self, messages: list[Message], prompt: Prompt | None) -> None:
        self.messages += unbundled(messages)
        self._state |= {type(each.value): each.value for each in messages if isinstance(each, Data)}
        self.prompt = prompt or self.prompt

    def adopt(self, preferences: Preferences) -> None:
        self.screen_reader = bool(preferences.screen_reader)

    def paginate(self, lines: Sequence[Line]) -> list[Sequence[Line]]:
        return [lines]

    def close(self) -> None:
        self.closed = True
