"""The seams for front ends, through which players connect, and networks, which reach other places.

Each is declared with the name of its table in the settings, the struct of that table, and what
makes its service. A service takes its sockets when it is made, so that a taken port stops the start
with one line. It sends nothing until `startService`, which the rehearsal of a restart never calls.
"""

from collections.abc import Callable, Iterable
from dataclasses import field
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct
from twisted.application.service import IService
from zope.interface import Attribute

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import World
from mudserv.engine.world.rulebook import Declaration, Rulebook
from mudserv.game.communication.channels import channels_of
from mudserv.server.net.handover import Handover
from mudserv.server.net.limiter import ConnectionLimiter
from mudserv.server.net.ports import Ports
from mudserv.server.net.tls import Certificate
from mudserv.server.sessions.lobby import Lobby


class CannotServe(Exception):
    """A setting cannot work, or a socket cannot be had. Its text is one line for the operator."""


def check_channels(world: World, table: str, names: Iterable[str]) -> None:
    """For a network whose settings name channels of the game."""
    known = channels_of(world)
    if unknown := [name for name in names if name not in known]:
        raise CannotServe(
            f"[{table}] has no channel {unknown[0]!r} to join: try {', '.join(known)}"
        )


@dataclass(slots=True, kw_only=True)
class ServiceContext:
    """What the server gives to each front end and network."""

    reactor: Any
    lobby: Lobby
    limiter: ConnectionLimiter
    ports: Ports
    home: Path
    warn: Callable[[str], None] = print
    """Tells the log and the staff."""
    certificate: Certificate | None = None
    public: bool = False
    """Whether default listeners take every interface."""
    benchmark: bool = False
    """If set, nothing may listen beyond loopback."""
    game: bool = True
    login_port: int = 0
    """Where other MUDs should send players. Set by a front end, before networks are made."""
    subprotocols: dict[str, Any] = field(default_factory=dict)
    """A front end puts its factory here, by a WebSocket subprotocol, to be served at `/ws` too."""


class IProtocolService(IService):
    def status() -> list[tuple[str, str]]:
        """Its lines in `mudserv status` and the start's banner, each a label and a text."""

    def save_state(handover: Handover) -> Any:
        """Plain data for the next process. It changes nothing: a restart may yet be called off."""

    def restore_state(state: Any) -> None:
        """Take what `save_state` gave in the last process. Called before `startService`."""


class IFrontEnd(IProtocolService):
    """Gives the lobby an `IClient` for each player's connection."""


class INetwork(IProtocolService):
    muds = Attribute("The MudNetwork that `tell`, `who` and `mudlist` ask, or None.")


class Option(NamedTuple):
    """An option of `twistd mudserv`, which overrides one setting of the table."""

    flag: str
    setting: str
    help: str
    is_path: bool = False


class ProtocolDeclaration(Declaration, Struct, frozen=True):
    name: str
    settings: type[Struct]
    """If a field has no default, the service is made only once the operator writes its table."""
    make: Callable[[ServiceContext, Any], Any]
    options: tuple[Option, ...] = ()
    """A plugin's are ignored, since plugins load after the command line is read."""
    check: Callable[[Declaration, Rulebook], object] | None = None
    """Raises if a plugin's declaration, which is in the rulebook, would break this protocol."""


class FrontEnd(ProtocolDeclaration, frozen=True):
    """`make` returns an `IFrontEnd`. A server with no game makes none."""


class Network(ProtocolDeclaration, frozen=True):
    """`make` returns an `INetwork`."""


class PluginService(ProtocolDeclaration, frozen=True):
    """`make` returns any Twisted service, which starts after the game and stops before it."""


class NoSettings(Struct, forbid_unknown_fields=True):
    pass


def service(
    name: str, settings: type[Struct] = NoSettings
) -> Callable[[Callable[[ServiceContext, Any], Any]], PluginService]:
    """Declare `make(context, settings)`. The settings are the table `name` in `mudserv.toml`."""
    return lambda make: PluginService(name, settings, make)
