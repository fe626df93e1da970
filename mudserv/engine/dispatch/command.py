"""How a verb is declared."""

import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from mudserv.engine.content.terms import Position
from mudserv.engine.world import EMBODIED, Rights, World
from mudserv.engine.world.rulebook import Declaration


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Command(Declaration):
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

    @property
    def usage(self) -> str:
        return f"{self.verb} {re.sub(r':[a-z_]+>', '>', self.pattern)}".strip()


def command(
    syntax: str,
    *,
    topic: str = "",
    aliases: tuple[str, ...] = (),
    users: Rights = EMBODIED,
    position: Position = Position.STUNNED,
    in_fight: bool = True,
    whole: bool = False,
) -> Callable[[Callable[..., None]], Command]:
    """Declare a verb. Its docstring is its help, and `commands` lists it under `topic`.

    Any unambiguous prefix runs it, unless it must be typed `whole`. An alias that is a prefix,
    as `l` is of `look`, claims the longer prefixes too. `position` is the least that it needs.
    """
    verb, _, pattern = syntax.partition(" ")

    def declare(handler: Callable[..., None]) -> Command:
        if not handler.__doc__:
            raise ValueError(f"the command {verb!r} needs a docstring, which is its help")
        return Command(
            verb=verb,
            pattern=pattern,
            handler=handler,
            help=inspect.cleandoc(handler.__doc__),
            topic=topic,
            aliases=aliases,
            users=users,
            position=position,
            in_fight=in_fight,
            whole=whole,
        )

    return declare


def commands_under(topic: str) -> "partial[Callable[[Callable[..., None]], Command]]":
    """Returns a `command` decorator for a module whose verbs share one heading."""
    return partial(command, topic=topic)


@dataclass(frozen=True, slots=True)
class CommandSource(Declaration):
    commands: Callable[[World], Iterable[Command]]


def command_source(commands: Callable[[World], Iterable[Command]]) -> CommandSource:
    """Declare verbs that are made from data, such as socials and skills."""
    return CommandSource(commands)
