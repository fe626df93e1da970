"""Plans for making and copying entries."""

from typing import Any, Final

from msgspec.structs import replace

from mudserv.building.edits.completing import keywords_for
from mudserv.building.edits.plans import Plan
from mudserv.building.model.entries import Address, Data, records_in
from mudserv.building.model.numbering import BLOCK, numbers_for
from mudserv.building.model.reset_groups import steps_without
from mudserv.building.model.values import unquoted, words_in
from mudserv.engine.content.references import TABLES, rewritten
from mudserv.engine.content.resets import Reset, SetDoor
from mudserv.engine.content.zone import Zone
from mudserv.engine.text import printable
from mudserv.engine.world import Refused, Room, World

_MAX_BLOCKS: Final = 50


def blank_entry(world: World, address: Address, name: str, here: Room) -> Data:
    """A new entry, with only the fields that it cannot do without."""
    kind = address.kind
    if kind == "shop":
        return {"id": address.id}
    if not name:
        raise Refused("Give it {what}.", what="its keywords" if kind == "help" else "a name")
    if kind == "help":
        return {"keywords": [printable(unquoted(word)) for word in words_in(name)], "text": ""}
    draft: Data = {"id": address.id, "name": name}
    if kind in ("mob", "item"):
        draft["keywords"] = " ".join(keywords_for(name))
    elif kind == "room" and here.zone.id == address.part:
        draft["terrain"] = here.proto.terrain
    elif kind == "quest":
        draft |= {"goal": "reach_room", "target": here.id, "draft": True}
    elif kind == "recipe":
        draft["draft"] = True
    elif kind == "trigger":
        draft |= {"owner": "mob", "types": ["greet"]}
    elif kind == "zone":
        draft |= {"numbers": list(numbers_for(world, address.part)), "closed": True}
    return draft


def add_first_room(plan: Plan, zone: Address) -> None:
    data = plan.need(zone)
    number = data["numbers"][0]
    plan.put(Address(zone.part, "room", number), {"id": number, "name": data["name"]})
    plan.summary += f", closed, with room {number}"


def copy_entry(plan: Plan, source: Address, target: Address) -> None:
    if source.kind == "zone":
        _copy_zone(plan, plan.world.catalog.zones[source.part], target)
        return
    data = {**plan.need(source), "id": target.id}
    data.pop("exits", None)  # Its neighbors lead back to the original.
    if source.kind in ("quest", "recipe"):
        data["draft"] = True
    plan.copies[plan.put(target, data)] = source


def _copy_zone(plan: Plan, zone: Zone, target: Address) -> None:
    """What it names of its own follows it to the new numbers. Scripts are left as written."""
    ids = [entry.id for table in TABLES.values() for entry in getattr(zone, table)] or [0]
    lowest = min([*ids, *(zone.numbers or ())])
    blocks = (max([*ids, lowest]) - lowest) // BLOCK + 1
    if blocks > _MAX_BLOCKS:
        raise Refused("Its numbers lie too far apart for it to be copied.")
    items = tuple(item.id - lowest for item in zone.items)
    first, last = numbers_for(plan.world, target.part, blocks, items)
    entries = records_in(_detached(zone), zone.id)
    moved = {(a.kind, a.id): int(a.id) - lowest + first for a in entries if a.kind in TABLES}
    for address, record in entries.items():
        copy: Any = rewritten(record, lambda kind, value: moved.get((kind, value), value))
        if address.kind == "zone":
            header = replace(copy, id=target.id, numbers=(first, last), closed=True)
            plan.put_copy(target, header, address)
        else:
            number = moved[address.kind, address.id]
            new = Address(target.part, address.kind, number)
            plan.put_copy(new, replace(copy, id=number), address)


def _detached(zone: Zone) -> Zone:
    """The zone without its help, its ways out, and the resets that act in other zones' rooms."""
    inside = {None, *(room.id for room in zone.rooms)}
    rooms = tuple(
        replace(room, exits={d: way for d, way in room.exits.items() if way.to in inside})
        for room in zone.rooms
    )
    ways = {(room.id, direction) for room in rooms for direction in room.exits}

    def acts_outside(step: Reset) -> bool:
        if isinstance(step, SetDoor):
            return (step.room, step.direction) not in ways
        return getattr(step, "room", None) not in inside

    resets = tuple(steps_without(zone.resets, acts_outside))
    return replace(zone, rooms=rooms, resets=resets, helps=())
