"""How a verb is declared."""

import inspect
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypedDict, Unpack

from msgspec import Struct

from mudserv.engine.content.terms import Position
from mudserv.engine.world import EMBODIED, Rights, World
from mudserv.engine.world.rulebook import Declaration


class Command(Declaration, Struct, frozen=True, kw_only=True, eq=False):
    verb: str
    pattern: str = ""
    handler: Callable[..., None]
    help: str
    """Markup. The first paragraph is a summary."""
    topic: str = ""
    """The heading under which `commands` lists it."""
    aliases: tuple[str, ...] = ()
    users: Rights = EMBODIED
    position: Position = Position.STUNNED
    in_fight: bool = True
    whole: bool = False
    minor: bool = False
    """Gives way to any other verb with the same name or prefix, as a social does."""
    from_plugin: bool = False
    replaces: bool = False
    stated: frozenset[str] = frozenset()
    """The fields that its declaration gave. A replacement has the rest from the original."""
    original: "Command | None" = None
    """What it has replaced."""

    @property
    def usage(self) -> str:
        return f"{self.verb} {re.sub(r':[a-z_]+>', '>', self.pattern)}".strip()

    def takes(self, arguments: Iterable[str]) -> bool:
        """Whether its pattern has each of these names."""
        return all(f"<{name}:" in self.pattern for name in arguments)


class _Options(TypedDict, total=False):
    topic: str
    aliases: tuple[str, ...]
    users: Rights
    position: Position
    in_fight: bool
    whole: bool


def command(
    syntax: str, *, replaces: bool = False, **options: Unpack[_Options]
) -> Callable[[Callable[..., None]], Command]:
    """Declare a verb. Its docstring is its help, and `commands` lists it under `topic`.

    Any unambiguous prefix runs it, unless it must be typed `whole`. An alias that is a prefix,
    as `l` is of `look`, claims the longer prefixes too. `position` is the least that it needs.

    One that `replaces` another is called as `handler(turn, original)`, and keeps whichever of the
    other's pattern, help and options it does not give.
    """
    verb, _, pattern = syntax.partition(" ")
    aliases: object = options.get("aliases")
    if isinstance(aliases, str):  # `("kn")` lacks its comma, and does not mean `k` and `n`.
        options["aliases"] = (aliases,)

    def declare(handler: Callable[..., None]) -> Command:
        help = inspect.cleandoc(handler.__doc__ or "")
        if not (help or replaces):
            raise ValueError(f"the command {verb!r} needs a docstring, which is its help")
        stated = {*options, *[name for name, has in (("help", help), ("pattern", pattern)) if has]}
        return Command(
            verb=verb,
            pattern=pattern,
            handler=handler,
            help=help,
            replaces=replaces,
            stated=frozenset(stated),
            **options,
        )

    return declare


def commands_under(topic: str) -> "partial[Callable[[Callable[..., None]], Command]]":
    """Returns a `command` decorator for a module whose verbs share one heading."""
    return partial(command, topic=topic)


class CommandSource(Declaration, Struct, frozen=True):
    commands: Callable[[World], Iterable[Command]]


def command_source(commands: Callable[[World], Iterable[Command]]) -> CommandSource:
    """Declare verbs that are made from data, such as socials and skills."""
    return CommandSource(commands)
