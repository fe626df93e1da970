"""Plans for making, copying and deleting entries."""

import re
from itertools import count
from typing import Any, Final

from msgspec.structs import replace

from mudserv.building import history
from mudserv.building.borrowing import Borrowings
from mudserv.building.entries import (
    Address,
    Data,
    has_number,
    header_of,
    records_in,
)
from mudserv.building.plans import Plan
from mudserv.building.values import unquoted, words_in
from mudserv.building.vetting import overlaps
from mudserv.building.workshop import Workshop
from mudserv.content.references import TABLES, dangling, rewritten
from mudserv.content.toml_writing import plain
from mudserv.content.zone import Zone
from mudserv.text import markup, printable
from mudserv.world import Refused, Room, World

_BLOCK: Final = 100
"""The numbers that a new zone gets."""
_MOST_BLOCKS: Final = 50
_SMALL_WORDS: Final = frozenset({"a", "an", "the", "some", "of", "and"})
_LOADS: Final = ("mob", "item")


def vacancy(world: World, kind: str, number: int | None, zone: Zone) -> Address:
    """The number asked for, in whichever zone has it; or else the next one in `zone`."""
    catalog = world.catalog
    if kind == "zone":
        return header_of(_free_zone(world, number))
    taken = catalog.known[kind]
    if number is not None:
        homes = (each for each in (zone, *catalog.zones.values()) if has_number(each, number))
        if (home := next(homes, None)) is None:
            raise Refused("No zone has the number {number}.", number=number)
        if number in taken:
            raise Refused("There is already {kind} {number}.", kind=kind, number=number)
        return Address(home.id, kind, number)
    first, last = zone.numbers or (1, 0)
    for number in range(first, last + 1):
        if number not in taken and not (kind == "item" and _was_used(world, number)):
            return Address(zone.id, kind, number)
    raise Refused(
        "Zone {zone} has no free {kind} number. An admin can set <command>zedit {zone} numbers</>.",
        zone=zone.id,
        kind=kind,
    )


def _was_used(world: World, item: int) -> bool:
    """A player may still have a deleted item, which would turn into the new one."""
    return any(history.edits_in(world, history.trail_of(Address(0, "item", item))))


def _free_zone(world: World, wanted: int | None) -> int:
    if world.port(Workshop).editable().root.is_file():
        raise Refused("This world is a single file. Put it in a world folder to add zones.")
    zones = world.catalog.zones
    if wanted in zones:
        raise Refused("There is already zone {number}.", number=wanted or 0)
    if wanted is not None:
        return wanted
    return next(number for number in count(1) if number not in zones and _is_free(world, number))


def _is_free(world: World, index: int) -> bool:
    first, last = index * _BLOCK, (index + 1) * _BLOCK - 1
    catalog = world.catalog
    used = any(overlaps(zone, first, last) for zone in catalog.zones.values()) or any(
        number in taken for taken in catalog.known.values() for number in range(first, last + 1)
    )
    return not used


def _numbers_for(world: World, zone_id: int, blocks: int = 1) -> list[int]:
    """The first free run, from the hundred that goes with the zone's own number."""
    starts = (at for at in count(zone_id) if all(_is_free(world, at + n) for n in range(blocks)))
    first = next(starts) * _BLOCK
    return [first, first + blocks * _BLOCK - 1]


def first_draft(world: World, address: Address, name: str, here: Room) -> Data:
    """The least that an entry can be."""
    kind = address.kind
    if kind == "shop":
        return {"id": address.id}
    if not name:
        raise Refused("Give it {what}.", what="its keywords" if kind == "help" else "a name")
    if kind == "help":
        return {"keywords": [printable(unquoted(word)) for word in words_in(name)], "text": ""}
    draft: Data = {"id": address.id, "name": name}
    if kind in ("mob", "item"):
        words = re.findall(r"[\w'-]+", markup.strip(name).lower())
        draft["keywords"] = " ".join([word for word in words if word not in _SMALL_WORDS] or words)
    elif kind == "room" and here.area.id == address.part:
        draft["terrain"] = here.proto.terrain
    elif kind == "quest":
        draft |= {"goal": "reach_room", "target": here.id}
    elif kind == "trigger":
        draft |= {"owner": "mob", "types": ["greet"]}
    elif kind == "zone":
        draft |= {"numbers": _numbers_for(world, address.part), "closed": True}
    return draft


def add_first_room(plan: Plan, zone: Address) -> None:
    data = plan.get(zone) or {}
    number = data["numbers"][0]
    plan.put(Address(zone.part, "room", number), {"id": number, "name": data["name"]})
    plan.summary += f", closed, with room {number}"


def copy_entry(plan: Plan, source: Address, target: Address) -> None:
    if source.kind == "zone":
        _copy_zone(plan, plan.world.catalog.zones[source.part], target)
        return
    data = {**(plan.get(source) or {}), "id": target.id}
    data.pop("exits", None)  # Its neighbors lead back to the original.
    plan.copies[plan.put(target, data)] = source


def _copy_zone(plan: Plan, zone: Zone, target: Address) -> None:
    """What it names of its own follows it to the new numbers. Scripts are left as written."""
    entries = records_in(zone, zone.id)
    numbered = [(each.kind, int(each.id)) for each in entries if each.kind in TABLES]
    ids = [number for _, number in numbered] or [0]
    lowest = min([*ids, *(zone.numbers or ())])
    blocks = (max(ids) - lowest) // _BLOCK + 1
    if blocks > _MOST_BLOCKS:
        raise Refused("Its numbers lie too far apart for it to be copied.")
    first, last = _numbers_for(plan.world, target.part, blocks)
    moved = {(kind, number): number - lowest + first for kind, number in numbered}

    for address, record in entries.items():
        copy: Any = rewritten(record, lambda kind, value: moved.get((kind, value), value))
        if address.kind == "zone":
            header = replace(copy, id=target.id, numbers=(first, last), closed=True)
            plan.put_copy(target, header, address)
        elif address.kind != "help":
            number = moved[address.kind, int(address.id)]
            if address.kind == "room":
                ways = {d: way for d, way in copy.exits.items() if first <= (way.to or -1) <= last}
                copy = replace(copy, exits=ways)
            new = Address(target.part, address.kind, number)
            plan.put_copy(new, replace(copy, id=number), address)


def delete_entry(plan: Plan, address: Address) -> None:
    """Along with the resets that name it, and the exits that lead to it."""
    zones = plan.world.catalog.zones
    doomed = [address]
    if address.kind == "zone":
        if not zones[address.part].closed:
            raise Refused("Close it first, with <command>zclose {zone}</>.", zone=address.part)
        doomed = list(records_in(zones[address.part], address.part))
    elif address.kind in TABLES:
        _drop_resets(plan, address)
    for each in doomed:
        plan.put(each, None)
    _drop_exits(plan, address.part, {int(each.id) for each in doomed if each.kind == "room"})


def _drop_exits(plan: Plan, zone_id: int, doomed: set[int]) -> None:
    world = plan.world
    if not doomed:
        return
    borrowers = world.part(Borrowings).borrowers({("room", number) for number in doomed})
    areas = [world.areas[zone_id], *(world.areas[zone.id] for zone in borrowers)]
    for room in (room for area in areas for room in area.rooms):
        for direction, way in room.proto.exits.items() if room.id not in doomed else ():
            if way.to in doomed:
                set_exit(plan, room, direction, None)


def _drop_resets(plan: Plan, address: Address) -> None:
    zone = plan.world.catalog.zones[address.part]
    known: Any = {address.kind: _AllBut(address.id)}
    kept, orphaned = [], False
    for step in zone.resets:
        data = plain(step)
        # What was given to a mob that no longer loads would go to the one before it.
        follows = data["do"] == "give" or data.get("owner") in _LOADS or step.chained
        gone = bool(dangling(step, known)) or (orphaned and follows)
        if data["do"] in _LOADS:
            orphaned = gone
        if not gone:
            kept.append(data)
    header = header_of(zone.id)
    plan.put(header, {**(plan.get(header) or {}), "resets": kept})


class _AllBut:
    def __init__(self, absent: object) -> None:
        self._absent = absent

    def __contains__(self, value: object) -> bool:
        return value != self._absent


def address_of(room: Room) -> Address:
    return Address(room.area.id, "room", room.id)


def set_exit(plan: Plan, room: Room | Address, direction: str, way: Data | None) -> None:
    """Its door, if it starts out shut, is shut again at each reset."""
    address = address_of(room) if isinstance(room, Room) else room
    data = plan.get(address) or {}
    exits = dict(data.get("exits", {}))
    old = exits.pop(direction, None) if way is None else exits.get(direction)
    plan.put(address, {**data, "exits": exits if way is None else {**exits, direction: way}})
    door = (way or {}).get("door")
    if door == (old or {}).get("door"):
        return
    header = header_of(address.part)
    zone = plan.get(header) or {}
    step = {"do": "door", "room": address.id, "direction": direction}
    resets = [each for each in zone.get("resets", ()) if not step.items() <= each.items()]
    if door and door.get("state", "open") != "open":
        resets.append({**step, "state": door["state"]})
    plan.put(header, {**zone, "resets": resets})
