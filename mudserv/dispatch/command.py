"""How a verb is declared."""

import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from mudserv.content.terms import Position
from mudserv.world import EMBODIED, Rights, World
from mudserv.world.rulebook import Declaration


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
    aliases: tuple[str, ...] = (),
    users: Rights = EMBODIED,
    position: Position = Position.STUNNED,
    in_fight: bool = True,
    whole: bool = False,
) -> Callable[[Callable[..., None]], Command]:
    """Declare a verb. Its docstring is its help, and its module's name is its topic.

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
            topic=handler.__module__.rpartition(".")[2].replace("_", " "),
            aliases=aliases,
            users=users,
            position=position,
            in_fight=in_fight,
            whole=whole,
        )

    return declare


@dataclass(frozen=True, slots=True)
class CommandSource(Declaration):
    commands: Callable[[World], Iterable[Command]]


def command_source(commands: Callable[[World], Iterable[Command]]) -> CommandSource:
    """Declare verbs that are made from data, such as socials and skills."""
    return CommandSource(commands)
