"""What a reviewer would point out in a zone."""

import re
from collections.abc import Iterator
from typing import Any, Final

from mudserv.building.edits.validation import name_problem
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.checking import flaws_in
from mudserv.engine.content.prototypes import ItemProto, MobProto, RoomProto
from mudserv.engine.content.references import TABLES, references_in
from mudserv.engine.content.resets import Give, LoadItem, Put
from mudserv.engine.content.searching import borrowers, borrowing_index, zone_holding
from mudserv.engine.content.terms import ItemKind, Slot
from mudserv.engine.content.zone import Zone
from mudserv.engine.text import markup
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
    yield from _lost_keys(world.catalog, zone)
    for kind in ("room", "mob", "item", "shop", "quest", "recipe"):
        for entry in getattr(zone, TABLES[kind]):
            yield [f"{kind} {entry.id}: {gap}" for gap in lint_entry(world, kind, entry)]
    for trigger in zone.triggers:
        found = world.port(Scripts).check(trigger)
        yield [
            f"trigger {trigger.id}, line {line}: {text}"
            if line
            else f"trigger {trigger.id}: {text}"
            for line, text in found
        ]


def lint_entry(world: World, kind: str, entry: Any) -> Iterator[str]:
    for _, wanted, name in references_in(entry, "spell", "behavior"):
        if problem := name_problem(world, wanted, str(name), kind):
            yield problem
    if kind in ("room", "mob") and not entry.description:
        yield "it has no description"
    if kind in ("mob", "item") and not _answers_to_its_name(entry):
        yield f"none of its keywords ({entry.keywords}) is in its name, so players cannot guess one"
    if kind == "room":
        yield from _exits(world, entry)
    elif kind == "item":
        if (need := _NEEDS.get(entry.kind)) and not getattr(entry, need):
            yield f"its kind is {entry.kind}, but '{need}' is not set"
        if entry.kind == ItemKind.WEAPON and Slot.WIELD not in entry.slots:
            yield "it is a weapon, but cannot be wielded: add wield to its slots"
    elif kind == "shop" and entry.offer > entry.markup:
        yield "it pays more than it charges"
    elif kind == "recipe" and entry.makes is None:
        yield "it makes nothing"
    elif kind in ("quest", "recipe") and entry.draft:
        yield "it is a draft, so no player can get it"


def _answers_to_its_name(proto: MobProto | ItemProto) -> bool:
    name = markup.strip(proto.name).lower()
    return any(keyword in name for keyword in proto.keywords.lower().split())


def _exits(world: World, room: RoomProto) -> Iterator[str]:
    for direction, way in room.exits.items():
        if (beyond := world.room(way.to)) is None:
            continue
        ways_back = [
            beyond.proto.exits.get(world.terms.opposite(direction)),
            *beyond.proto.exits.values(),
        ]
        back = next((each for each in ways_back if each and each.to == room.id), None)
        if back is None:
            yield f"nothing leads back from room {beyond.id}, {world.terms.toward(direction)}"
        elif way.door and back.door is None:
            yield f"the door {direction} has no other side"
        elif way.door and back.door and way.door.key not in (None, back.door.key):
            yield f"the key of the door {direction} does not fit its other side"


def _cut_off(zone: Zone) -> Iterator[str]:
    """Rooms that no exit leads from or to."""
    reached = {way.to for room in zone.rooms for way in room.exits.values()}
    reached |= {room.pet_room for room in zone.rooms}
    for room in zone.rooms:
        if len(zone.rooms) > 1 and not room.exits and room.id not in reached:
            yield f"room {room.id} is not linked to any other"


def _lost_keys(catalog: Catalog, zone: Zone) -> Iterator[list[str]]:
    """Locks whose key nothing brings into the game."""
    locks = [
        (f"room {room.id}: the key of the door {direction}", way.door.key)
        for room in zone.rooms
        for direction, way in room.exits.items()
        if way.door
    ]
    locks += [
        (f"item {item.id}: its key", item.container.lid.key)
        for item in zone.items
        if item.container and item.container.lid
    ]
    supplied: dict[int, set[int | None]] = {}
    for lock, key in locks:
        if key is None or key not in catalog.items or key in catalog.manifest.starting_items:
            continue
        yield from ([] for _ in borrowing_index(catalog).catch_up())
        zones = [zone, zone_holding(catalog, "item", key) or zone]
        zones += borrowers(catalog, [("item", key)])
        supplied |= {each.id: _supplied_by(each) for each in zones if each.id not in supplied}
        found = any(key in supplied[each.id] for each in zones)
        yield [] if found else [f"{lock}, item {key}, is placed nowhere"]


def _numbers_in_scripts(zone: Zone) -> set[int]:
    return {int(word) for each in zone.triggers for word in re.findall(r"\d{1,10}", each.script)}


def _supplied_by(zone: Zone) -> set[int | None]:
    """The items that players can come by there. Any number in a script may be one."""
    return {
        *[step.item for step in zone.resets if isinstance(step, Give | Put)],
        *[
            step.item
            for step in zone.resets
            if isinstance(step, LoadItem) and step.room is not None
        ],
        *[product for shop in zone.shops for product in shop.products],
        *[quest.reward for quest in zone.quests],
        *[recipe.makes for recipe in zone.recipes],
        *_numbers_in_scripts(zone),
    }


def _unused(zone: Zone) -> Iterator[str]:
    named = {(kind, value) for _, kind, value in references_in(zone, "item", "trigger")}
    scripted = _numbers_in_scripts(zone)
    loaded = {getattr(step, "mob", None) for step in zone.resets}
    for mob in zone.mobs:
        if mob.id not in loaded and mob.id not in scripted:
            yield f"mob {mob.id} is not loaded by any reset here"
    for kind in ("item", "trigger"):
        for each in getattr(zone, TABLES[kind]):
            if (kind, each.id) not in named and each.id not in scripted:
                yield f"{kind} {each.id} is not used in this zone"
