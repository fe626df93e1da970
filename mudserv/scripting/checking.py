"""Finds what is wrong with a trigger without running it."""

from collections.abc import Collection, Container, Iterator
from typing import Final

from mudserv.engine.content.terms import Language, Owner, TriggerType
from mudserv.engine.content.vocabulary import Terms
from mudserv.engine.content.zone import Trigger
from mudserv.game.magic.book import Ability
from mudserv.game.scripts import ScriptProblem
from mudserv.scripting.actions.keywords import KEYWORDS
from mudserv.scripting.actions.line import ACTIONS
from mudserv.scripting.fields.builtins import COMMAND_NAMES
from mudserv.scripting.language.compiler import program_of
from mudserv.scripting.language.program import Do, Program
from mudserv.scripting.language.substitution import Lookup
from mudserv.scripting.language.values import folded
from mudserv.scripting.misspellings import misspellings

_FOR_ALL: Final = "global random command cast leave time"
TYPES: Final = {
    owner: frozenset(map(TriggerType, f"{_FOR_ALL} {names}".split()))
    for owner, names in {
        Owner.MOB: "speech act death greet greet_all entry receive fight hit_percent bribe load "
        "memory door damage attacked delay leave_all",
        Owner.ITEM: "timer get drop give wear remove load consume examine speech act greet delay",
        Owner.ROOM: "speech act reset enter drop door login death delay",
    }.items()
}
_WITH_ARGUMENT: Final = frozenset({TriggerType.COMMAND, TriggerType.SPEECH, TriggerType.ACT})


def check_script(
    trigger: Trigger,
    verbs: Container[str] | None = None,
    terms: Terms | None = None,
    abilities: Collection[Ability] = (),
) -> list[ScriptProblem]:
    """Checks its words against those of the game's verbs and terms, where these are given."""
    program = program_of(trigger)
    found = [*_header(trigger), *program.problems, *_commands(trigger, program, verbs)]
    return sorted([*found, *(misspellings(program, terms, abilities) if terms else ())])


def _header(trigger: Trigger) -> Iterator[ScriptProblem]:
    for kind in trigger.types - TYPES[trigger.owner]:
        yield ScriptProblem(0, f"{trigger.owner}s have no {kind} triggers")
    if not trigger.argument.strip():
        for kind in trigger.types & _WITH_ARGUMENT:
            yield ScriptProblem(0, f"the {kind} trigger has no argument, so nothing sets it off")
    if trigger.language == Language.MERC_MOBPROG and trigger.owner != Owner.MOB:
        yield ScriptProblem(0, "only a mob can run one of Merc's MOBprograms")


def _commands(
    trigger: Trigger, program: Program, verbs: Container[str] | None
) -> Iterator[ScriptProblem]:
    source = trigger.script.lower()
    for instruction in program.instructions:
        if not isinstance(instruction, Do):
            continue
        first = instruction.text[0]
        if isinstance(first, Lookup):
            # One that is set somewhere is mentioned without its percent signs.
            known = first.fields or first.name in COMMAND_NAMES or f" {first.name} " in source
            if not known and first.name not in ("speech", "arg", "cmd", "direction"):
                yield ScriptProblem(instruction.line, f"%{first.name}% is not a command")
        elif " " in first or len(instruction.text) == 1:
            word = folded(first.partition(" ")[0])
            if word in KEYWORDS or word in ACTIONS:
                continue
            if trigger.owner != Owner.MOB:
                yield ScriptProblem(instruction.line, f"there is no script command {word!r}")
            elif verbs is not None and word not in verbs and not _is_sign(word, verbs):
                yield ScriptProblem(instruction.line, f"there is no command {word!r}")


def _is_sign(word: str, verbs: Container[str]) -> bool:
    """A command such as `'` needs no space after it."""
    return not word[:1].isalnum() and word[:1] in verbs
