"""Replaces the variables in a line with their values."""

from typing import Any, Final

from mudserv.engine.content.terms import Language
from mudserv.engine.world import Item, Mob, Player, Room
from mudserv.scripting.fields.answer import Answer, Fields, as_value
from mudserv.scripting.fields.builtins import BUILT_IN, COMMAND_NAMES
from mudserv.scripting.fields.characters import CHARACTER_FIELDS
from mudserv.scripting.fields.items import ITEM_FIELDS
from mudserv.scripting.fields.mudprog import MUDPROG_FIELDS
from mudserv.scripting.fields.rooms import ROOM_FIELDS
from mudserv.scripting.fields.text import TEXT_FIELDS
from mudserv.scripting.finding import ROOM_IDS, Thing, find, reference, script_id, vnum
from mudserv.scripting.language.expressions import Expression, evaluate
from mudserv.scripting.language.substitution import Lookup, Text
from mudserv.scripting.language.values import folded, number
from mudserv.scripting.run import Run, bounded
from mudserv.scripting.state import get_variable, trigger_ids

_CHARACTERS_A_STEP: Final = 128
_STEPS_WITH_ARGUMENT: Final = 4
"""Given one, a field searches for something or changes it."""


def _has_attached(run: Run, thing: Thing, trigger: str) -> bool:
    return isinstance(thing, Mob | Item | Room) and number(trigger) in trigger_ids(thing)


_SHARED: Final[Fields[Any]] = {
    "global": lambda run, thing, name: get_variable(thing, folded(name), run.progress.context),
    "hasattached": _has_attached,
    "id": lambda run, thing, _: script_id(thing),
    "varexists": lambda run, thing, name: (
        get_variable(thing, folded(name), run.progress.context) is not None
    ),
    "vnum": lambda run, thing, asked: vnum(thing) == number(asked) if asked else vnum(thing),
}
FIELDS: Final[dict[type, Fields[Any]]] = {
    Player: _SHARED | CHARACTER_FIELDS,
    Mob: _SHARED | CHARACTER_FIELDS,
    Item: _SHARED | ITEM_FIELDS,
    Room: _SHARED | ROOM_FIELDS,
}


def expand(run: Run, text: Text) -> str:
    line = ""
    for part in text:
        line = bounded(line + (part if isinstance(part, str) else _look_up(run, part)))
    run.charge((len(text) + len(line) // _CHARACTERS_A_STEP) // 2)
    return line


def value_of(run: Run, expression: Expression) -> str:
    def operand(text: Text) -> str:
        run.charge(2)
        return expand(run, text)

    return evaluate(expression, operand)


def _look_up(run: Run, lookup: Lookup) -> str:
    name, fields = lookup.name, lookup.fields
    value = run.get(name)
    # A time trigger is given `%time%`, which must not hide `%time.hour%`.
    if value is None or (fields and name == "time"):
        if lookup.inert:
            return ""
        if fields and name in BUILT_IN:
            first, fields = fields[0], fields[1:]
            value = as_value(BUILT_IN[name](run, first.name, expand(run, first.argument)))
        else:
            value = _constant(run, name)
    for field in fields:
        argument = expand(run, field.argument) if field.argument else ""
        run.charge(_STEPS_WITH_ARGUMENT if argument else 1)
        value = as_value(_field(run, value, field.name, argument))
    return value


def _constant(run: Run, name: str) -> str:
    if name in COMMAND_NAMES:
        return f"m{name} "
    if name == "self":
        return reference(run.owner)
    return str(ROOM_IDS) if name == "global" else ""


def _field(run: Run, value: str, name: str, argument: str) -> Answer:
    if name in TEXT_FIELDS:
        return TEXT_FIELDS[name](run, value, argument)
    thing = find(run, value)
    if thing is None:
        return None
    field = FIELDS[type(thing)].get(name)
    if field is None and run.trigger.language != Language.DG:
        field = MUDPROG_FIELDS[type(thing)].get(name)
    return field(run, thing, argument) if field else get_variable(thing, name, run.progress.context)
