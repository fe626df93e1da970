"""Rooms and the ways between them, from both ends at once."""

import re

from mudserv.building.edits.completing import keywords_for
from mudserv.building.edits.exits import address_of, door_states, exit_in, reset_door, set_exit
from mudserv.building.edits.making import blank_entry
from mudserv.building.edits.plans import Plan, apply_plan
from mudserv.building.edits.validation import validated
from mudserv.building.model.describing import root_of
from mudserv.building.model.entries import Address, Data
from mudserv.building.model.entry_lookup import is_number, numbered, room_named
from mudserv.building.model.numbering import free_address
from mudserv.building.model.paths import find
from mudserv.building.model.values import SETTING, ValueReader, split_word, unquoted
from mudserv.engine.content.terms import Direction, DoorState
from mudserv.engine.dispatch import REST, Turn, commands_under, resolver
from mudserv.engine.text import printable
from mudserv.engine.world import Refused, Rights, Room, topics
from mudserv.game import targets
from mudserv.game.rooms.explored import Explored
from mudserv.game.staff.grants import check_may_build

command = commands_under("digging")

_ARTICLE = re.compile(r"(?i)^(the|an?) ")
_NO_KEY = re.compile(r"(?i)\bkey=none\b")


def _way_out(turn: Turn, typed: str) -> tuple[Room, Direction, str]:
    """`[ROOM] DIRECTION`, and the other words."""
    room, rest = room_named(turn, typed)
    word, rest = split_word(rest)
    return room, targets.direction.resolve(turn, word), rest


def _join(plan: Plan, start: Address, direction: Direction, end: Address) -> None:
    way = exit_in(plan, start, direction)
    if way.get("to", end.id) != end.id and way["to"] in plan.world.rooms:
        raise Refused(
            "The way {direction} from {room} already leads to room {to}. <command>unlink</> it.",
            direction=direction,
            room=str(start),
            to=way["to"],
        )
    set_exit(plan, start, direction, {**way, "to": end.id})


def _sides(turn: Turn, room: Room, direction: Direction) -> list[tuple[Address, Direction]]:
    """An exit, and the one that leads back if there is one."""
    if (way := room.proto.exits.get(direction)) is None:
        raise Refused("Room {room} has no exit {direction}.", room=room.id, direction=direction)
    beyond = turn.world.room(way.to)
    back = beyond.proto.exits.get(turn.world.terms.opposite(direction)) if beyond else None
    sides = [(address_of(room), direction)]
    if beyond and back and back.to == room.id:
        sides.append((address_of(beyond), turn.world.terms.opposite(direction)))
    return sides


@resolver(max_words=REST)
def dig_plan(turn: Turn, typed: str) -> Plan:
    room, direction, name = _way_out(turn, typed)
    plan = Plan(turn.world, "")
    check_may_build(turn, room.zone.id)
    if name == "-1":  # As in tbaMUD.
        return _unlink(turn, room, direction, "")
    word, rest = split_word(name)
    number, name = (int(word), rest) if is_number(word) else (None, name)
    if number in turn.world.rooms and not name:
        return _link(turn, room, direction, word)
    new = plan.subject = free_address(turn.world, "room", number, room.zone.proto)
    name = printable(unquoted(name)).strip() or "An Unfinished Room"
    plan.put(new, blank_entry(turn.world, new, name, room))
    _join(plan, address_of(room), direction, new)
    _join(plan, new, turn.world.terms.opposite(direction), address_of(room))
    plan.summary = f"dug {new}, {name}, {direction} of room {room.id}"
    return validated(turn, plan)


def _link(turn: Turn, room: Room, direction: Direction, typed: str) -> Plan:
    word, rest = split_word(typed)
    if not is_number(word) or rest.lower() not in ("", "oneway"):
        raise Refused("Try: <command>link [ROOM] DIRECTION ROOM [oneway]</>")
    start, end = address_of(room), numbered(turn, "room", int(word))
    plan = Plan(turn.world, f"linked {start} {direction} to {end}{' one way' * bool(rest)}", end)
    _join(plan, start, direction, end)
    if not rest:
        _join(plan, end, turn.world.terms.opposite(direction), start)
    return validated(turn, plan)


@resolver(max_words=REST)
def link_plan(turn: Turn, typed: str) -> Plan:
    return _link(turn, *_way_out(turn, typed))


@resolver(max_words=REST)
def unlink_plan(turn: Turn, typed: str) -> Plan:
    return _unlink(turn, *_way_out(turn, typed))


def _unlink(turn: Turn, room: Room, direction: Direction, rest: str) -> Plan:
    if rest.lower() not in ("", "oneway"):
        raise Refused("Try: <command>unlink [ROOM] DIRECTION [oneway]</>")
    plan = Plan(turn.world, f"removed the way {direction} from room {room.id}")
    for side, way in _sides(turn, room, direction)[: 1 if rest else 2]:
        set_exit(plan, side, way, None)
    return validated(turn, plan)


def _door_words(typed: str) -> tuple[str, str]:
    """`[NAME] [STATE] [FIELD=VALUE]`, as the name and the rest."""
    name = []
    while typed:
        word, rest = split_word(typed)
        if word.lower() in list(DoorState) or SETTING.fullmatch(word):
            break
        name.append(unquoted(word))
        typed = rest
    return _ARTICLE.sub("", " ".join(printable(" ".join(name)).split())), typed


def _named(way: Data, name: str) -> Data:
    """The last word of a name is its noun, and so comes first among the keywords."""
    words = keywords_for(name)
    keywords = " ".join([*words[-1:], *words[:-1]])
    return {**way, "keywords": keywords, "name": "" if name == keywords else name}


@resolver(max_words=REST)
def door_plan(turn: Turn, typed: str) -> Plan:
    """What is not mentioned stays as it is."""
    room, direction, rest = _way_out(turn, typed)
    sides = _sides(turn, room, direction)
    if rest.lower() == "none":
        plan = Plan(turn.world, f"removed the door {direction} of room {room.id}")
        for side, way in sides:
            set_exit(plan, side, way, {**_named(exit_in(plan, side, way), ""), "door": None})
        return validated(turn, plan)
    name, rest = _door_words(rest)
    rest, keyless = _NO_KEY.subn("", rest)
    shape = find(root_of("room", None), "exits.north.door").shape
    given = ValueReader(room.id).value(shape, rest.strip()) | ({"key": None} if keyless else {})
    plan = Plan(turn.world, "", restocks=True)
    old = [exit_in(plan, *side) for side in sides]
    model: Data = next((way for way in old if "door" in way), {"keywords": "door"})
    states = [door_states(turn.world.rooms[int(side.id)]).get(way) for side, way in sides]
    for (side, way), data in zip(sides, old, strict=True):
        if "door" not in data:  # A new door, or the missing side of one.
            door = {**model.get("door", {}), "state": next(filter(None, states), "closed")}
            data = {**model, "description": "", **data, "door": door}
        data = {**data, "door": data["door"] | given}
        set_exit(plan, side, way, _named(data, name) if name else data)
        if "state" in given:
            reset_door(plan, side, way, given["state"])
    did = "changed" if "door" in model else "hung"
    plan.summary = f"{did} the {name or 'door'} {direction} of room {room.id}"
    return validated(turn, plan)


def _build(turn: Turn, plan: Plan) -> None:
    apply_plan(turn, plan)
    if plan.subject is not None:
        _put_on_map(turn, [turn.world.rooms[int(plan.subject.id)]])


def _put_on_map(turn: Turn, rooms: list[Room]) -> None:
    for room in rooms:
        turn.actor.facet(Explored).add(room)
    turn.world.changed(turn.actor, topics.ROOM)


@command("dig <way:dig_plan>", users=Rights.BUILDER)
def dig(turn: Turn, way: Plan) -> None:
    """Make a room, with a way to it and a way back: <command>dig north A Quiet Lane</>.

    In full: <command>dig [FROM] DIRECTION [ID] [NAME]</>. With the number of a room that exists,
    it links to that one.
    """
    _build(turn, way)


@command("link <way:link_plan>", users=Rights.BUILDER)
def link(turn: Turn, way: Plan) -> None:
    """Join two rooms: <command>link [FROM] DIRECTION ROOM [oneway]</>."""
    _build(turn, way)


@command("unlink <way:unlink_plan>", users=Rights.BUILDER)
def unlink(turn: Turn, way: Plan) -> None:
    """Remove an exit and the one back: <command>unlink [FROM] DIRECTION [oneway]</>."""
    _build(turn, way)


@command("rdoor <way:door_plan>", users=Rights.BUILDER)
def rdoor(turn: Turn, way: Plan) -> None:
    """Hang or change a door, on both sides: <command>rdoor north iron gate locked key=901</>.

    In full: <command>rdoor [FROM] DIRECTION [NAME] [STATE] [FIELD=VALUE]</>. Resets are added
    that shut it again. What you leave out stays as it is. <command>key=none</> clears the key, and
    the name <command>none</> removes the door.
    """
    _build(turn, way)


@command("reveal", users=Rights.BUILDER)
def reveal(turn: Turn) -> None:
    """Put every room of this zone on your map."""
    _put_on_map(turn, list(turn.actor.room.zone.rooms))
    turn.reply("All of this zone is on your map.")
