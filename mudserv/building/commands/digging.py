"""Rooms and the ways between them, from both ends at once."""

from mudserv.building.edits.exits import address_of, exit_in, set_exit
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
    back = beyond.proto.exits.get(direction.opposite) if beyond else None
    sides = [(address_of(room), direction)]
    if beyond and back and back.to == room.id:
        sides.append((address_of(beyond), direction.opposite))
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
    _join(plan, new, direction.opposite, address_of(room))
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
        _join(plan, end, direction.opposite, start)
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


def _door_meant(room: Room, typed: str) -> tuple[str, Data | None]:
    """`[NAME] [STATE] [FIELD=VALUE]`, or `none`."""
    word, rest = split_word(typed)
    if word.lower() == "none":
        return "", None
    if word.lower() in list(DoorState) or SETTING.fullmatch(word):
        word, rest = "", typed
    shape = find(root_of("room", None), "exits.north.door").shape
    door = {"state": "closed", **ValueReader(room.id).value(shape, rest)}
    return printable(unquoted(word)) or "door", door


@resolver(max_words=REST)
def door_plan(turn: Turn, typed: str) -> Plan:
    room, direction, rest = _way_out(turn, typed)
    name, door = _door_meant(room, rest)
    did = f"hung the {name}" if door else "removed the door"
    plan = Plan(turn.world, f"{did} {direction} of room {room.id}")
    for side, way in _sides(turn, room, direction):
        old = exit_in(plan, side, way)
        set_exit(plan, side, way, {**old, "keywords": name, "door": door})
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
    """Put a door on both sides of an exit: <command>rdoor north gate locked key=901</>.

    In full: <command>rdoor [FROM] DIRECTION [NAME] [STATE] [FIELD=VALUE]</>. Resets are added
    that shut it again. The name <command>none</> removes it.
    """
    _build(turn, way)


@command("reveal", users=Rights.BUILDER)
def reveal(turn: Turn) -> None:
    """Put every room of this zone on your map."""
    _put_on_map(turn, list(turn.actor.room.zone.rooms))
    turn.reply("All of this zone is on your map.")
