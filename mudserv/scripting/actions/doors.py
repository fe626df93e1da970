"""`%door% room direction field value`: making, changing and removing exits."""

from typing import Final

from msgspec.structs import replace

from mudserv.engine.content.prototypes import Door, Exit
from mudserv.engine.content.terms import DoorState
from mudserv.scripting.finding import need_room
from mudserv.scripting.language.values import (
    as_markup,
    as_words,
    completed,
    first_word,
    folded,
    is_number,
    number,
)
from mudserv.scripting.reports import ScriptError
from mudserv.scripting.run import Run
from mudserv.scripting.vocabulary import direction_named

_FIELDS: Final = ("purge", "description", "flags", "key", "name", "room")
_LETTERS: Final = "abcd"
"""A door; closed; locked; pickproof."""


def change_door(run: Run, rest: str) -> None:
    place, rest = first_word(rest)
    toward, rest = first_word(rest)
    field, value = first_word(rest)
    room, direction = need_room(run, place), direction_named(run.world, toward)
    if direction is None:
        raise ScriptError(f"{folded(toward)!r} is not a direction")
    way = room.exits.get(direction, Exit())
    run.world.set_exit(room, direction, _changed(run, way, completed(field, _FIELDS), value))


def _changed(run: Run, way: Exit, field: str, value: str) -> Exit | None:
    match field:
        case "purge":
            return None
        case "description":
            return replace(way, description=as_markup(value))
        case "name":
            return replace(way, keywords=as_words(value).lower(), name="")
        case "room":
            return replace(way, to=need_room(run, value).id)
        case "key":
            key = number(value) if number(value) in run.world.catalog.items else None
            return replace(way, door=replace(way.door or Door(), key=key))
        case "flags":
            return replace(way, door=_flagged(way.door or Door(), folded(value)))
    raise ScriptError(f"a door's fields are {', '.join(_FIELDS)}")


def _flagged(door: Door, flags: str) -> Door | None:
    if is_number(flags):
        flags = "".join(letter for bit, letter in enumerate(_LETTERS) if int(flags) >> bit & 1)
    if not set(flags) & set(_LETTERS):
        return None
    shut = DoorState.LOCKED if "c" in flags else DoorState.CLOSED
    return replace(door, state=shut if "b" in flags else DoorState.OPEN, pickproof="d" in flags)
