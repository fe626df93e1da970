"""What the game knows of other muds: the networks that reach them, and those who call from them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import IntFlag
from typing import Final, NamedTuple

from msgspec import Struct

from mudserv.engine.dispatch import Turn, resolver
from mudserv.engine.lazy_dataclasses import dataclass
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
    kind: int = 0
    driver_version: str = ""
    intermud_version: str = ""
    services: int = Services.TELL | Services.WHO
    muted: bool = False
    keyed: bool = False
    time_to_live: int = 1
    """0 for a mud that has stopped answering."""
    bytes_in: int = 0
    bytes_out: int = 0
    messages_in: int = 0
    messages_out: int = 0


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


def visitor(world: World, name: str, mud: str) -> Visitor:
    return Visitor(name=f"{name}@{mud}", rights=Rights.PEER, room=world.void)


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


class MudNetwork(ABC):
    """The muds that one network reaches. Answers come later, and what it lacks is refused."""

    @abstractmethod
    def peers(self) -> list[MudStatus]:
        """Every other mud that is known."""

    def named(self, mud: str) -> MudStatus | None:
        return next((each for each in self.peers() if each.name.lower() == mud.lower()), None)

    def tell(self, sender: Character, whom: Addressee, text: str) -> None:
        raise Refused("{mud} takes no tells.", mud=whom.mud)

    def page(self, sender: Character, whom: Addressee, text: str) -> None:
        raise Refused("{mud} takes no pages.", mud=whom.mud)

    def who(self, sender: Character, mud: str) -> None:
        raise Refused("{mud} does not say who is playing.", mud=mud)

    def finger(self, sender: Character, whom: Addressee) -> None:
        raise Refused("{mud} does not tell of its players.", mud=whom.mud)

    def locate(self, sender: Character, name: str) -> bool:
        """Ask every mud for a player. Returns False if this network cannot."""
        return False

    def muted(self, mud: str) -> bool:
        """Whether staff have muted the name here. That holds on every network."""
        return False


class Networks:
    """Get it with `world.part(Networks)`."""

    def __init__(self, world: World) -> None:
        self.all: list[MudNetwork] = []
        self.bridges: list[Callable[[Character, str, str, str], None]] = []
        """Each gets every channel line: the speaker, their name as heard, the channel and text."""
        self.alarms: list[Callable[[str], None]] = []
        """Each gets whatever the server tells its staff."""

    def alert(self, words: str) -> None:
        for alarm in self.alarms:
            alarm(words)

    def muted(self, mud: str) -> bool:
        return any(network.muted(mud) for network in self.all)

    def peers(self) -> list[MudStatus]:
        return [peer for network in self.all for peer in network.peers()]

    def find(self, mud: str) -> tuple[MudNetwork, MudStatus]:
        """The first network that knows the mud."""
        for network in self.all:
            if found := network.named(mud):
                return network, found
        raise unknown_mud(mud) if self.all else Refused("That is not available on this server.")


def unknown_mud(mud: str) -> Refused:
    return Refused("Unknown mud '{mud}'. <command>mudlist</> shows them all.", mud=mud[:60])


class Intermud(MudNetwork):
    """Circle Intermud's own requests. Get it with `world.port(Intermud)`."""

    name: str
    """This mud's."""

    @abstractmethod
    def muds(self) -> list[MudStatus]:
        """Every mud that is known, this one last."""

    @abstractmethod
    def find(self, mud: str) -> MudStatus:
        """Refuses if the mud is unknown."""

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


class IntermudCommand(Declaration, Struct, frozen=True):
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
