"""Plans for one side of a way between rooms, and for the resets that shut its door."""

from mudserv.building.edits.plans import Plan
from mudserv.building.model.entries import Address, Data, header_of
from mudserv.engine.content.resets import SetDoor
from mudserv.engine.content.terms import Direction
from mudserv.engine.world import Room


def address_of(room: Room) -> Address:
    return Address(room.zone.id, "room", room.id)


def door_states(room: Room) -> dict[Direction, str]:
    """The state of each door after a reset. Imported worlds have it in the resets alone."""
    states = {d: str(way.door.state) for d, way in room.proto.exits.items() if way.door}
    for step in room.zone.proto.resets:
        if isinstance(step, SetDoor) and step.room == room.id and step.direction in states:
            states[step.direction] = str(step.state)
    return states


def exit_in(plan: Plan, room: Address, direction: str) -> Data:
    """Returns an empty table if there is no such exit."""
    way: Data = plan.need(room).get("exits", {}).get(direction, {})
    return way


def set_exit(plan: Plan, room: Address, direction: str, way: Data | None) -> None:
    data = plan.need(room)
    exits = {**data.get("exits", {}), direction: way}
    if way is None:
        del exits[direction]
    put_room(plan, room, {**data, "exits": exits})


def put_room(plan: Plan, room: Address, data: Data) -> None:
    """The resets follow a door that comes, goes or gets another state, and no other."""
    old, new = plan.need(room).get("exits", {}), data.get("exits", {})
    plan.put(room, data)
    for direction in old | new:
        if _state(old.get(direction)) != (state := _state(new.get(direction))):
            reset_door(plan, room, direction, state or "open")


def _state(way: Data | None) -> str | None:
    door = (way or {}).get("door")
    return None if door is None else door.get("state", "open")


def reset_door(plan: Plan, room: Address, direction: str, state: str) -> None:
    header = header_of(room.part)
    zone = plan.need(header)
    step = {"do": "door", "room": room.id, "direction": direction}
    old = zone.get("resets", [])
    if state == "open":
        resets = [each for each in old if not step.items() <= each.items()]
    elif any(step.items() <= each.items() for each in old):
        resets = [each | {"state": state} if step.items() <= each.items() else each for each in old]
    else:
        resets = [*old, step | {"state": state}]
    plan.put(header, {**zone, "resets": resets})
