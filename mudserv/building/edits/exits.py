"""Plans for one side of a way between rooms."""

from mudserv.building.edits.plans import Plan
from mudserv.building.model.entries import Address, Data, header_of
from mudserv.engine.world import Room


def address_of(room: Room) -> Address:
    return Address(room.zone.id, "room", room.id)


def exit_in(plan: Plan, room: Address, direction: str) -> Data:
    """Returns an empty table if there is no such exit."""
    way: Data = plan.need(room).get("exits", {}).get(direction, {})
    return way


def set_exit(plan: Plan, room: Address, direction: str, way: Data | None) -> None:
    """Its door, if it starts out shut, is shut again at each reset."""
    data, door = plan.need(room), (way or {}).get("door")
    if door != exit_in(plan, room, direction).get("door"):
        _reset_door(plan, room, direction, (door or {}).get("state", "open"))
    exits = {**data.get("exits", {}), direction: way}
    if way is None:
        del exits[direction]
    plan.put(room, {**data, "exits": exits})


def _reset_door(plan: Plan, room: Address, direction: str, state: str) -> None:
    header = header_of(room.part)
    zone = plan.need(header)
    step = {"do": "door", "room": room.id, "direction": direction}
    resets = [each for each in zone.get("resets", ()) if not step.items() <= each.items()]
    if state != "open":
        resets.append({**step, "state": state})
    plan.put(header, {**zone, "resets": resets})
