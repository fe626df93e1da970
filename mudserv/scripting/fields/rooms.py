"""The fields of a room."""

from functools import partial
from typing import Final

from mudserv.engine.content.prototypes import Door
from mudserv.engine.content.terms import Direction, DoorState
from mudserv.engine.text import markup
from mudserv.engine.world import Room
from mudserv.game.sky.weather import weather_of
from mudserv.scripting import vocabulary
from mudserv.scripting.fields.answer import Answer, Fields
from mudserv.scripting.finding import first_of, matching, people_in
from mudserv.scripting.language.values import folded, inert
from mudserv.scripting.run import Run


def _bits(door: Door | None) -> str:
    if door is None:
        return "NOBITS"
    bits = {
        "DOOR": True,
        "CLOSED": door.state != DoorState.OPEN,
        "LOCKED": door.state == DoorState.LOCKED,
        "PICKPROOF": door.pickproof,
    }
    return " ".join(name for name, is_set in bits.items() if is_set)


def _exit(direction: Direction, run: Run, room: Room, argument: str) -> Answer:
    way = room.exits.get(direction)
    if way is None:
        return None
    match folded(argument):
        case "vnum":
            return -1 if way.to is None else way.to
        case "key":
            return -1 if way.door is None or way.door.key is None else way.door.key
        case "room":
            return run.world.room(way.to)
    return _bits(way.door)


def _named_exit(run: Run, room: Room, argument: str) -> Answer:
    """`%room.exit(fore vnum)%` reaches any direction that the rules have."""
    name, _, detail = argument.strip().partition(" ")
    direction = vocabulary.direction_named(run.world, name)
    return _exit(direction, run, room, detail) if direction else None


def _weather(run: Run, room: Room, argument: str) -> str:
    return vocabulary.SKIES[weather_of(run.world)] if room.outdoors else ""


ROOM_FIELDS: Final[Fields[Room]] = {
    **{str(direction): partial(_exit, direction) for direction in Direction},
    "contents": lambda run, room, name: first_of(run, name, room.items),
    "exit": _named_exit,
    "has_item": lambda run, room, name: any(matching(run, name, room.items)),
    "has_mob": lambda run, room, name: any(matching(run, name, people_in(run, room))),
    "name": lambda run, room, _: inert(markup.strip(room.proto.name)),
    "people": lambda run, room, _: next(reversed(people_in(run, room)), None),
    "roomflag": lambda run, room, flag: (
        vocabulary.room_flag_named(run.world, flag) in room.proto.flags
    ),
    "sector": lambda run, room, _: inert(
        vocabulary.SECTORS.get(room.proto.terrain) or room.proto.terrain.capitalize()
    ),
    "weather": _weather,
    "zonename": lambda run, room, _: inert(markup.strip(room.zone.proto.name)),
    "zonenumber": lambda run, room, _: room.zone.id,
}
