"""What the game knows of other muds: the port that reaches them, and those who call from them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntFlag
from typing import Final, NamedTuple

from mudserv.engine.dispatch import Turn, resolver
from mudserv.engine.text import Data, Message
from mudserv.engine.world import Character, Refused, Rights, World
from mudserv.engine.world.rulebook import Declaration
from mudserv.engine.world.world import NO_ID

REMOTE: Final = Rights.PEER | Rights.DRIVER


class Services(IntFlag):
    WIZ = 1 << 31
    TELL = 1 << 30
    PAGE = 1 << 29
    WHO = 1 << 28
    BOARD = 1 << 27


class MudStatus(NamedTuple):
    name: str
    host: str
    login_port: str
    kind: int
    driver_version: str
    intermud_version: str
    services: int
    muted: bool
    keyed: bool
    time_to_live: int
    bytes_in: int
    bytes_out: int
    messages_in: int
    messages_out: int


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Visitor(Character):
    """A player of another mud or of an attached driver, for the length of one request."""

    driver: int | None = None
    data: object = None
    """The answer. The wire has no use for prose."""
    id: int = NO_ID
    present: bool = False

    def send(self, *messages: Message) -> None:
        for message in messages:
            if isinstance(message, Data):
                self.data = message.value


class Absent(Refused):
    """Nobody of that name can be addressed in this game."""


class Addressee(NamedTuple):
    name: str
    mud: str = ""
    """Empty for this game."""

    def __str__(self) -> str:
        return f"{self.name}@{self.mud}" if self.mud else self.name


@resolver()
def addressee(turn: Turn, typed: str) -> Addressee:
    name, at, mud = typed.partition("@")
    if at and not (name and mud):
        raise Refused("Name a player and a mud, as in <command>ann@somewhere</>.")
    return Addressee(name, mud)


class Intermud(ABC):
    """Get it with `world.port(Intermud)`. An unknown mud is refused. Answers come later."""

    name: str
    """This mud's."""

    @abstractmethod
    def muds(self) -> list[MudStatus]:
        """Every mud that is known, this one last."""

    @abstractmethod
    def find(self, mud: str) -> MudStatus: ...

    @abstractmethod
    def tell(self, sender: Character, whom: Addressee, text: str) -> None: ...

    @abstractmethod
    def page(self, sender: Character, whom: Addressee, text: str) -> None: ...

    @abstractmethod
    def who(self, sender: Character, mud: str) -> None: ...

    @abstractmethod
    def wiz(self, sender: Character, text: str) -> None: ...

    @abstractmethod
    def send(self, mud: str, code: int, *fields: str) -> None:
        """Send a plugin's own command. See `intermud_command`."""

    @abstractmethod
    def toggle_mute(self, mud: str) -> bool:
        """Returns whether it is now muted."""

    @abstractmethod
    def toggle_debug(self) -> bool:
        """Returns whether each message is now logged."""

    @abstractmethod
    def purge(self) -> None:
        """Forget every peer that is not listed in the settings."""

    @abstractmethod
    def reget(self) -> None:
        """Ask the bootmaster for its list."""


Handler = Callable[[World, str, Sequence[str]], None]


@dataclass(frozen=True, slots=True)
class IntermudCommand(Declaration):
    code: int
    handler: Handler
    keyed_only: bool


def intermud_command(
    code: int, *, keyed_only: bool = False
) -> Callable[[Handler], IntermudCommand]:
    """Declare a new command number. Its handler gets the world, the sending mud and the fields.

    It runs as a turn, and only for a known mud that is not muted and is within its rate.
    """
    if not 1000 <= code <= 3999:
        raise ValueError(f"an intermud command between muds is from 1000 to 3999, not {code}")
    return lambda handler: IntermudCommand(code, handler, keyed_only)
