"""How a feature or plugin adds to the browser: opcodes in both directions, and a module.

The docstring of each opcode's function is its entry in the reference: a summary, a blank line,
and then its fields.
"""

import inspect
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from mudserv.comm import In, Out
from mudserv.engine.world.rulebook import Declaration
from mudserv.game.display.views import View

T = TypeVar("T")


class ServerOpcode(Declaration, Struct, frozen=True):
    name: str
    about: str
    kind: type
    write: Callable[[Out, Any], object]
    view: View | None
    size: int | None


def server_opcode(
    name: str, kind: type[T], *, view: View | None = None, size: int | None = None
) -> Callable[[Callable[[Out, T], object]], ServerOpcode]:
    """Declare how browsers are sent a value of type `kind`, as in `player.send(Data(value))`.

    With a `view` that yields such values, it is sent whenever it changes. With a `size` in bytes,
    counting the opcode, it is written to an `Out` of that fixed size.
    """
    return lambda write: ServerOpcode(name, inspect.getdoc(write) or "", kind, write, view, size)


class Request(Struct, frozen=True):
    """A verb with its arguments already apart, for what does not fit on a typed line."""

    verb: str
    arguments: Mapping[str, Any]


class ClientOpcode(Declaration, Struct, frozen=True):
    name: str
    about: str
    read: Callable[[In], str | Request]


def client_opcode(name: str) -> Callable[[Callable[[In], str | Request]], ClientOpcode]:
    """Declare a command that browsers may send, by a function that only reads its fields.

    It returns a line, which is treated as typed, or a `Request`. Either goes to the dispatcher,
    which checks the player's rights. Raising `ValueError` closes the socket.
    """
    return lambda read: ClientOpcode(name, inspect.getdoc(read) or "", read)


class BrowserModule(Declaration, Struct, frozen=True):
    """An ES module that every page loads. Its default export is called with the client's API.

    The files beside `script` that end in `.js`, `.css` or `.svg` are served too, to anyone,
    under `/plugins/NAME/`.
    """

    name: str
    script: Path
