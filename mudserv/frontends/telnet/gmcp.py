"""GMCP: named JSON messages beside the text. Plugins declare theirs as the game does its own.

@gmcp_out("Char.Quest", QuestState, view=quest_state)
def quest(state: QuestState) -> object: ...

@gmcp_in("Char.Quest.Abandon", int)
def abandon(world: World, player: Player, quest_id: int) -> None: ...
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import starmap
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from twisted.logger import Logger

from mudserv.engine.world import Player, World
from mudserv.engine.world.rulebook import Declaration
from mudserv.frontends.telnet import codes
from mudserv.game.display.views import View

T = TypeVar("T")

Changes = Callable[[Any, Any], Sequence[tuple[str, object]]]

_log = Logger()


class GmcpOut(Declaration, Struct, frozen=True, eq=False):
    name: str
    kind: type
    body: Callable[[Any], object]
    view: View | None
    changes: Changes | None


class GmcpIn(Declaration, Struct, frozen=True, eq=False):
    name: str
    shape: Any
    handler: Callable[[World, Player, Any], None]


def gmcp_out(
    name: str, kind: type[T], *, view: View | None = None, changes: Changes | None = None
) -> Callable[[Callable[[T], object]], GmcpOut]:
    """Send `name` for each `Data` of this kind, with the function's result as its JSON.

    A client that wants the message watches `view`, and so gets it whenever that changes.
    `changes(before, now)` may give names and bodies to send in its place, to a client that has the
    earlier value.
    """
    return lambda body: GmcpOut(name, kind, body, view, changes)


def gmcp_in(name: str, shape: type[T]) -> Callable[[Callable[[World, Player, T], None]], GmcpIn]:
    """Handle `name` from a player, as a turn, if its JSON has this shape."""
    return lambda handler: GmcpIn(name, shape, handler)


def message(name: str, body: object = None) -> bytes:
    json = b"" if body is None else b" " + msgspec.json.encode(body)
    return codes.subnegotiation(codes.GMCP, name.encode() + json)


def encode(value: object, packages: Iterable[GmcpOut], before: object = None) -> bytes:
    kind, encoded = type(value), b""
    for each in packages:
        if each.kind is kind:
            try:
                if each.changes is None or before is None:
                    encoded += message(each.name, each.body(value))
                else:
                    encoded += b"".join(starmap(message, each.changes(before, value)))
            except Exception:  # A plugin's message must not cost a player the rest.
                _log.failure("Cannot write the GMCP message {name}", name=each.name)
    return encoded


def covered(packages: Iterable[GmcpOut], modules: Iterable[str]) -> frozenset[GmcpOut]:
    """Those that lie in any of these modules, each given as in `Core.Supports`: "Char 1"."""
    prefixes = tuple(f"{module.partition(' ')[0].lower()}." for module in modules)
    return frozenset(each for each in packages if f"{each.name.lower()}.".startswith(prefixes))
