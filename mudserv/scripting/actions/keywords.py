"""The language's own commands: variables, waiting, and which triggers are where."""

import re
from functools import lru_cache
from typing import Final

from mudserv.engine.world import Entity, Item, Mob, Refused, Room
from mudserv.engine.world.timers import PULSE
from mudserv.game.sky.calendar import hour_seconds, seconds_until
from mudserv.scripting import state
from mudserv.scripting.expansion import value_of
from mudserv.scripting.fields.text import character_at
from mudserv.scripting.finding import ROOM_IDS, commons, find, find_by_id, reference
from mudserv.scripting.language.expressions import TooDeep, parse_expression
from mudserv.scripting.language.values import first_word, folded, number
from mudserv.scripting.reach import check_not_players, check_reach
from mudserv.scripting.reports import ScriptError
from mudserv.scripting.run import Action, Run

MAX_WAIT_SECONDS: Final = 24 * 3600

_UNTIL = re.compile(r"until +([0-9]{1,2}?):?([0-9]{2})(?![0-9:])")
_DURATION = re.compile(r"[-+]?[0-9]+ *([st]?)")

# Small, since these lines hold values, and most never come again.
_parsed: Final = lru_cache(maxsize=256)(parse_expression)


def _named(rest: str) -> tuple[str, str]:
    name, rest = first_word(rest)
    if not folded(name):
        raise ScriptError("a variable's name is missing")
    return folded(name), rest


def _evaluated(run: Run, source: str) -> str:
    """The line has been expanded once already, and DG's `%%name%%` counts on this second time."""
    run.charge(len(source) // 4)
    try:
        return value_of(run, _parsed(source))
    except TooDeep as error:
        raise ScriptError(str(error)) from None


def _set(run: Run, rest: str) -> None:
    run.set(*_named(rest))


def _eval(run: Run, rest: str) -> None:
    name, source = _named(rest)
    run.set(name, _evaluated(run, source))


def _unset(run: Run, rest: str) -> None:
    name, _ = _named(rest)
    if not state.delete_variable(run.world, run.owner, name, run.progress.context):
        run.progress.variables.pop(name, None)


def _extract(run: Run, rest: str) -> None:
    name, rest = _named(rest)
    index, text = first_word(rest)
    run.set(name, "".join(text.split()[number(index) - 1 : number(index)]))


def _letter(run: Run, rest: str) -> None:
    name, rest = _named(rest)
    index, text = first_word(rest)
    if not (letter := character_at(run, text, index)):
        raise ScriptError(f"the text has no letter {number(index)}")
    run.set(name, letter)


def _store(run: Run, holder: Entity, name: str, value: str | None) -> None:
    if value is None:
        raise ScriptError(f"there is no variable {name!r}")
    try:
        state.set_variable(run.world, holder, name, value, run.progress.context)
    except Refused as refusal:
        raise ScriptError(str(refusal)) from None


def _global(run: Run, rest: str) -> None:
    name, _ = _named(rest)
    value = run.get(name)
    run.progress.variables.pop(name, None)
    _store(run, run.owner, name, value)


def _holder(run: Run, identity: str) -> Entity:
    if number(identity) == ROOM_IDS:
        check_reach(run, "room", 0)
        return commons(run.world)
    found = find_by_id(run, identity)
    if found is None:
        raise Refused
    return found


def _remote(run: Run, rest: str) -> None:
    name, identity = _named(rest)
    _store(run, _holder(run, identity), name, run.get(name))


def _rdelete(run: Run, rest: str) -> None:
    name, identity = _named(rest)
    state.delete_variable(run.world, _holder(run, identity), name, run.progress.context)


def _context(run: Run, rest: str) -> None:
    run.progress.context = number(rest)


def _makeuid(run: Run, rest: str) -> None:
    name, rest = _named(rest)
    kind, named = first_word(rest)
    if folded(kind) == "room":
        run.set(name, reference(run.room))
    elif folded(kind) in ("mob", "obj"):
        run.set(name, reference(find(run, named)))
    else:
        run.set(name, reference(find_by_id(run, _evaluated(run, rest))))


def _return(run: Run, rest: str) -> None:
    run.result = number(rest)


def _wait(run: Run, rest: str) -> None:
    words = folded(rest)
    if until := _UNTIL.match(words):
        run.pause = seconds_until(run.world, int(until[1]) + int(until[2]) / 60)
    elif duration := _DURATION.match(words):
        unit = {"": PULSE, "s": 1, "t": hour_seconds(run.world)}[duration[1]]
        run.pause = max(PULSE, min(MAX_WAIT_SECONDS, number(words) * unit))
    else:
        raise ScriptError("wait takes tenths of a second, `5 s`, `2 t` or `until 14:30`")


def _owner_and_trigger(run: Run, rest: str) -> tuple[Mob | Item | Room, str]:
    which, identity = first_word(rest)
    owner = find_by_id(run, _evaluated(run, identity))
    if not isinstance(owner, Mob | Item | Room):
        raise ScriptError("that is not the id of a mob, an item or a room")
    if isinstance(owner, Item):
        check_not_players(run, owner)
    return owner, which


def _attach(run: Run, rest: str) -> None:
    owner, which = _owner_and_trigger(run, rest)
    check_reach(run, "trigger", number(which))
    try:
        state.attach(run.world, owner, number(which))
    except Refused as refusal:
        raise ScriptError(str(refusal)) from None


def _detach(run: Run, rest: str) -> None:
    owner, which = _owner_and_trigger(run, rest)
    state.detach(run.world, owner, None if folded(which) == "all" else number(which))


KEYWORDS: Final[dict[str, Action]] = {
    "attach": _attach,
    "context": _context,
    "detach": _detach,
    "dg_letter": _letter,
    "eval": _eval,
    "extract": _extract,
    "global": _global,
    "makeuid": _makeuid,
    "nop": lambda run, rest: None,
    "rdelete": _rdelete,
    "remote": _remote,
    "return": _return,
    "set": _set,
    "unset": _unset,
    "wait": _wait,
}
