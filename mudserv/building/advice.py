"""What a reviewer would point out in a zone."""

from collections.abc import Iterator

from mudserv.building.vetting import name_problem
from mudserv.content.checking import flaws_in
from mudserv.content.prototypes import RoomProto
from mudserv.content.references import TABLES, dangling
from mudserv.content.terms import ItemKind, Owner
from mudserv.content.zone import Zone
from mudserv.game.scripts import Scripts
from mudserv.world import World

_NEEDS = {
    ItemKind.WEAPON: "weapon",
    ItemKind.CONTAINER: "container",
    ItemKind.DRINK_CONTAINER: "drink",
    ItemKind.FOUNTAIN: "drink",
    ItemKind.FOOD: "food",
    ItemKind.PORTAL: "portal",
    ItemKind.ARMOR: "slots",
    ItemKind.WORN: "slots",
    **dict.fromkeys(
        (ItemKind.SCROLL, ItemKind.WAND, ItemKind.STAFF, ItemKind.POTION, ItemKind.PILL), "magic"
    ),
}


def advice_on(world: World, zone: Zone) -> Iterator[list[str]]:
    """A few findings at a time, so that the work can be spread over several turns."""
    yield [flaw.message for flaw in flaws_in(zone, world.catalog, {})]
    yield list(_unused(zone))
    yield list(_cut_off(zone))
    for room in zone.rooms:
        yield list(_exits(world, room))
    for owner in Owner:
        for proto in getattr(zone, TABLES[owner]):
            names = dangling(proto, {"spell": (), "behavior": ()})
            problems = [name_problem(world, kind, str(name), owner) for _, kind, name in names]
            if owner != Owner.ITEM and not proto.description:
                problems.append("it has no description")
            if owner == Owner.ITEM and not getattr(proto, need := _NEEDS.get(proto.kind, "name")):
                problems.append(f"its kind is {proto.kind}, but '{need}' is not set")
            yield [f"{owner} {proto.id}: {problem}" for problem in problems if problem]
    for trigger in zone.triggers:
        found = world.port(Scripts).check(trigger)
        yield [f"trigger {trigger.id}{f', line {n}' * bool(n)}: {text}" for n, text in found]
    yield [
        f"shop {shop.id} pays more than it charges"
        for shop in zone.shops
        if shop.offer > shop.markup
    ]


def _exits(world: World, room: RoomProto) -> Iterator[str]:
    for direction, way in room.exits.items():
        if (beyond := world.room(way.to)) is None:
            continue
        back = next((each for each in beyond.proto.exits.values() if each.to == room.id), None)
        if back is None:
            yield f"room {room.id}: nothing leads back from room {beyond.id}, to the {direction}"
        elif way.door is not None and back.door is None:
            yield f"room {room.id}: the door {direction} has no other side"


def _cut_off(zone: Zone) -> Iterator[str]:
    """Rooms that no exit leads from or to."""
    reached = {way.to for room in zone.rooms for way in room.exits.values()}
    reached |= {room.pet_room for room in zone.rooms}
    for room in zone.rooms if zone.rooms[1:] else ():
        if not room.exits and room.id not in reached:
            yield f"room {room.id} is not linked to any other"


def _unused(zone: Zone) -> Iterator[str]:
    named = {(kind, value) for _, kind, value in dangling(zone, dict.fromkeys(TABLES, ()))}
    scripts = " ".join(trigger.script for trigger in zone.triggers)
    loaded = {getattr(step, "mob", None) for step in zone.resets}
    for mob in zone.mobs:
        if mob.id not in loaded and str(mob.id) not in scripts:
            yield f"mob {mob.id} is not loaded by any reset here"
    for kind in ("item", "trigger"):
        for each in getattr(zone, TABLES[kind]):
            if (kind, each.id) not in named and str(each.id) not in scripts:
                yield f"{kind} {each.id} is not used in this zone"
