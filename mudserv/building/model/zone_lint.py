"""What a reviewer would point out in a zone."""

import re
from collections.abc import Iterator
from typing import Any, Final

from mudserv.building.edits.validation import name_problem
from mudserv.engine.content.checking import flaws_in
from mudserv.engine.content.prototypes import RoomProto
from mudserv.engine.content.references import TABLES, references_in
from mudserv.engine.content.terms import ItemKind, Owner
from mudserv.engine.content.zone import Zone
from mudserv.engine.world import World
from mudserv.game.scripts import Scripts

_NEEDS: Final = {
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


def lint_zone(world: World, zone: Zone) -> Iterator[list[str]]:
    """A few findings at a time, so that the work can be spread over several turns."""
    yield [flaw.message for flaw in flaws_in(zone, world.catalog, {})]
    yield list(_unused(zone))
    yield list(_cut_off(zone))
    for room in zone.rooms:
        yield list(_exits(world, room))
    for owner in Owner:
        for proto in getattr(zone, TABLES[owner]):
            yield [f"{owner} {proto.id}: {gap}" for gap in _unfinished(world, owner, proto)]
    for trigger in zone.triggers:
        found = world.port(Scripts).check(trigger)
        yield [
            f"trigger {trigger.id}, line {line}: {text}"
            if line
            else f"trigger {trigger.id}: {text}"
            for line, text in found
        ]
    yield [
        f"shop {shop.id} pays more than it charges"
        for shop in zone.shops
        if shop.offer > shop.markup
    ]


def _unfinished(world: World, owner: Owner, proto: Any) -> Iterator[str]:
    for _, kind, name in references_in(proto, "spell", "behavior"):
        if problem := name_problem(world, kind, str(name), owner):
            yield problem
    if owner != Owner.ITEM:
        if not proto.description:
            yield "it has no description"
    elif (need := _NEEDS.get(proto.kind)) and not getattr(proto, need):
        yield f"its kind is {proto.kind}, but '{need}' is not set"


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
    for room in zone.rooms:
        if len(zone.rooms) > 1 and not room.exits and room.id not in reached:
            yield f"room {room.id} is not linked to any other"


def _unused(zone: Zone) -> Iterator[str]:
    named = {(kind, value) for _, kind, value in references_in(zone, "item", "trigger")}
    scripted = {word for each in zone.triggers for word in re.findall(r"\d+", each.script)}
    loaded = {getattr(step, "mob", None) for step in zone.resets}
    for mob in zone.mobs:
        if mob.id not in loaded and str(mob.id) not in scripted:
            yield f"mob {mob.id} is not loaded by any reset here"
    for kind in ("item", "trigger"):
        for each in getattr(zone, TABLES[kind]):
            if (kind, each.id) not in named and str(each.id) not in scripted:
                yield f"{kind} {each.id} is not used in this zone"
