"""What plugins do to the game's verbs: they replace one, take its name, or remove it.

A plugin's verb wins its name, so that no verb which the game gains can break a plugin. The game's
command then goes by `game.` and that name. A clash of aliases costs only the alias.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Final, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from mudserv.engine.dispatch.command import Command
from mudserv.engine.dispatch.turn import Turn
from mudserv.engine.world.rulebook import Declaration

OWN: Final = "game."

Runner = Callable[[Command, Turn, str], None]


class RemovedVerb(Declaration, Struct, frozen=True):
    verb: str
    optional: bool = False
    """Whether it is no mistake if the game has no such verb."""


def remove_verbs(*verbs: str) -> tuple[RemovedVerb, ...]:
    """Declare that the game lacks these commands, with their help, or these aliases."""
    return tuple(map(RemovedVerb, verbs))


class Overridden(NamedTuple):
    commands: list[Command]
    notes: list[str]
    """Who has each contested name."""
    mistakes: list[str]


def without(commands: Iterable[Command], names: set[str]) -> list[Command]:
    return [_without_aliases(each, names) for each in commands if each.verb not in names]


def overridden(
    declared: list[Command], made: list[Command], removals: list[RemovedVerb], run: Runner
) -> Overridden:
    """`made` come from data. `run` parses words by a command's pattern, and calls its handler."""
    own = [each for each in declared if not (each.from_plugin or each.replaces)]
    added = [each for each in (*declared, *made) if each.from_plugin and not each.replaces]
    made = [each for each in made if not each.from_plugin]
    removed = {each.verb for each in removals}
    unknown = sorted({each.verb for each in removals if not each.optional} - _names(own + made))
    # A table may use a name that a removal has freed.
    kept = without(own, removed) + without(made, removed - _names(own))
    outcome = Overridden(kept, [], [f"there is no verb {verb!r} to remove" for verb in unknown])
    for command in added:
        _take_name(command, outcome)
    taken = _names(each for each in outcome.commands if not each.minor)
    taken |= {each.verb for each in added}
    outcome.commands[:0] = [_with_free_aliases(each, taken, outcome) for each in added]
    for command in declared:
        if command.replaces:
            _replace(command, run, outcome)
    return outcome


def _names(commands: Iterable[Command]) -> set[str]:
    return {name for each in commands for name in (each.verb, *each.aliases)}


def _without_aliases(command: Command, names: set[str]) -> Command:
    kept = tuple(alias for alias in command.aliases if alias not in names)
    return command if kept == command.aliases else replace(command, aliases=kept)


def _take_name(command: Command, outcome: Overridden) -> None:
    name = command.verb
    for index, other in enumerate(outcome.commands):
        if other.minor:
            continue
        if other.verb == name:
            outcome.commands[index] = replace(other, verb=OWN + name, minor=True)
            outcome.notes.append(f"{name} is a plugin's verb, so the game's own is {OWN}{name}")
        elif name in other.aliases:
            outcome.commands[index] = _without_aliases(other, {name})
            outcome.notes.append(f"{name} is a plugin's verb, and so no alias of {other.verb}")


def _with_free_aliases(command: Command, taken: set[str], outcome: Overridden) -> Command:
    lost = taken.intersection(command.aliases)
    outcome.notes.extend(f"{command.verb} lacks its alias {name}, which is taken" for name in lost)
    taken.update(command.aliases)
    return _without_aliases(command, lost)


def _replace(new: Command, run: Runner, outcome: Overridden) -> None:
    commands = outcome.commands
    named = [each for each in commands if each.verb == new.verb]
    if not named:
        outcome.mistakes.append(f"there is no verb {new.verb!r} to replace")
        return
    old = min(named, key=lambda each: each.minor and not each.from_plugin)
    new = _with_free_aliases(new, _names(commands) - _names([old]), outcome)
    stated = {name: getattr(new, name) for name in new.stated}
    stated["aliases"] = tuple(dict.fromkeys(old.aliases + new.aliases))
    handler = partial(_call_replacement, new, old, run)
    commands[commands.index(old)] = replace(old, **stated, handler=handler, original=old)


def _call_replacement(
    new: Command, old: Command, run: Runner, turn: Turn, /, **arguments: Any
) -> None:
    def original(words: str | None = None) -> None:
        if words is None and not new.pattern:
            old.handler(turn, **arguments)
        else:
            run(old, turn, turn.typed if words is None else words)

    new.handler(turn, original, **(arguments if new.pattern else {}))
