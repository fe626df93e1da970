"""What a game's players are used to typing: `typing.toml`."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Annotated, Final

from msgspec import Meta
from msgspec.structs import replace

from mudserv.engine.content.fields import Record
from mudserv.engine.dispatch.command import Command
from mudserv.engine.dispatch.turn import Turn
from mudserv.engine.text import markup
from mudserv.engine.world import Character, Rights
from mudserv.engine.world.tables import Table

_Word = Annotated[str, Meta(pattern=r"^[^\sA-Z]+$")]
_Code = Annotated[str, Meta(pattern=r"^[^\w\s]\S+$")]

Performer = Callable[[Character, str, Rights], bool]


class Habits(Record, frozen=True, kw_only=True):
    order: tuple[str, ...] = ()
    """Verbs and aliases. An abbreviation means the first of these that begins with it."""
    yielding: frozenset[str] = frozenset()
    """Verbs that get only the abbreviations which nothing else wants."""
    aliases: dict[_Word, str] = {}
    """Each stands for a verb, or for the start of a line."""
    prompts: dict[_Word, str] = {}
    colors: dict[_Code, str] = {}
    """What each code stands for in what players say: a tag, or else plain text."""


habits: Final = Table("typing", Habits)


def with_aliases(
    commands: list[Command], aliases: Mapping[str, str], perform: Performer
) -> Iterator[Command]:
    """An alias is taken from any other verb, whoever may use that one.

    It is passed over if it names a verb, if a plugin has it, or if the game lacks what it means.
    """
    verbs = {each.verb: each for each in commands if not each.minor or each.from_plugin}
    kept = {*verbs, *[name for each in commands if each.from_plugin for name in each.aliases]}
    given: dict[Command, list[str]] = {}
    taken = set()
    phrases = []
    for name, line in aliases.items():
        verb, _, words = line.partition(" ")
        if name not in kept and verb in verbs:
            taken.add(name)
            if words:
                phrases.append(_phrase(name, line, verbs[verb], perform))
            else:
                given.setdefault(verbs[verb], []).append(name)
    for command in commands:
        names = (*[each for each in command.aliases if each not in taken], *given.get(command, ()))
        yield command if names == command.aliases else replace(command, aliases=names)
    yield from phrases  # Last, so that a social keeps its name.


def _phrase(name: str, line: str, meant: Command, perform: Performer) -> Command:
    return Command(
        verb=name,
        pattern="[<words:text>]",
        handler=partial(_expand, line, perform),
        help=f"Short for <command>{markup.escape(line)}</>.",
        topic=meant.topic,
        users=meant.users,
        whole=meant.whole,
        minor=True,
    )


def _expand(line: str, perform: Performer, turn: Turn, words: str = "") -> None:
    perform(turn.actor, f"{line} {words}", turn.rights)
