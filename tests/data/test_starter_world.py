"""The starter world holds together: it can be walked, mapped, stocked and finished."""

import re
from collections import Counter

import pytest

from mudserv.engine.content.bundled import STARTER_WORLD
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.resets import Attach, Give, LoadItem, LoadMob, Put
from mudserv.engine.content.terms import Condition, Direction, Goal, ItemKind, MobFlag, Terrain
from mudserv.engine.text.style import plain_text
from mudserv.engine.text.template import template
from mudserv.game.communication.socials import socials_of
from mudserv.importers import read_world
from mudserv.testing import TestGame

OFFSETS = {
    Direction.NORTH: (0, 1, 0),
    Direction.SOUTH: (0, -1, 0),
    Direction.EAST: (1, 0, 0),
    Direction.WEST: (-1, 0, 0),
    Direction.UP: (0, 0, 1),
    Direction.DOWN: (0, 0, -1),
}
NEEDS = {
    Terrain.DEEP_WATER: ItemKind.BOAT,
    Terrain.UNDERWATER: Condition.WATER_BREATHING,
    Terrain.AIR: Condition.FLYING,
}


@pytest.fixture(scope="module")
def reading():
    return read_world(STARTER_WORLD)


@pytest.fixture(scope="module")
def catalog(reading):
    return Catalog(reading.runnable())


def ways_out(room):
    return [(direction, way) for direction, way in room.exits.items() if way.to is not None]


def steps(catalog):
    return [step for zone in catalog.zones.values() for step in zone.resets]


def loaded_by_scripts(catalog, kind):
    scripts = "\n".join(trigger.script for trigger in catalog.triggers.values())
    return {int(number) for number in re.findall(rf"%load% {kind} (\d+)", scripts)}


def items_within(catalog, rooms):
    """What can be picked up, won or bought in these rooms."""
    found = {
        item
        for shop in catalog.shops.values()
        if not shop.rooms or rooms & {*shop.rooms}
        for item in shop.products
    }
    bearer_can_be_fought = False
    for step in steps(catalog):
        match step:
            case LoadMob(mob=mob, room=room):
                flags = catalog.mobs[mob].flags
                bearer_can_be_fought = room in rooms and MobFlag.NO_KILL not in flags
            case Give(item=item) if bearer_can_be_fought:
                found.add(item)
            case LoadItem(item=item, room=room) if room in rooms:
                found.add(item)
            case Put(item=item, container=container) if container in found:
                if can_open(catalog.items[container].container.lid, found):
                    found.add(item)
    return found


def can_open(door, items):
    return door is None or door.key is None or door.key in items


def explore(catalog):
    """The rooms that a player reaches using only the keys and gear found on the way."""
    rooms = {catalog.manifest.start_room}
    while True:
        items = items_within(catalog, rooms)
        gear = [catalog.items[item] for item in items]
        means = {None}.union(*({item.kind, *item.conditions} for item in gear))
        further = {
            way.to
            for room in rooms
            for _, way in ways_out(catalog.rooms[room])
            if can_open(way.door, items) and NEEDS.get(catalog.rooms[way.to].terrain) in means
        }
        if further <= rooms:
            return rooms
        rooms |= further


def test_it_loads_without_a_problem(reading):
    assert [str(problem) for problem in reading.problems] == []


def test_every_room_but_the_pet_shops_stock_room_can_be_reached(catalog):
    stock_rooms = {room.pet_room for room in catalog.rooms.values()} - {None}
    assert explore(catalog) == catalog.rooms.keys() - stock_rooms


def test_every_exit_has_a_way_back_through_the_same_door(catalog):
    for room in catalog.rooms.values():
        for direction, way in ways_out(room):
            back = catalog.rooms[way.to].exits[direction.opposite]
            assert back.to == room.id
            assert (back.door and back.door.key) == (way.door and way.door.key), room.id
            assert (back.door and back.door.state) == (way.door and way.door.state), room.id


def test_rooms_lie_on_one_grid_without_overlapping(catalog):
    places = {catalog.manifest.start_room: (0, 0, 0)}
    queue = [*places]
    for room in queue:
        for direction, way in ways_out(catalog.rooms[room]):
            place = tuple(a + b for a, b in zip(places[room], OFFSETS[direction], strict=True))
            if way.to not in places:
                queue.append(way.to)
            assert places.setdefault(way.to, place) == place, f"{direction} from {room}"
    crowding = Counter(places.values())
    assert [room for room, place in places.items() if crowding[place] > 1] == []


def test_every_mob_is_loaded(catalog):
    stocked = {step.mob for step in steps(catalog) if isinstance(step, LoadMob)}
    assert stocked | loaded_by_scripts(catalog, "mob") == catalog.mobs.keys()


def test_every_item_and_key_can_be_had(catalog):
    found = items_within(catalog, explore(catalog)) | loaded_by_scripts(catalog, "obj")
    awarded = {quest.reward for quest in catalog.quests.values()} - {None}
    assert found | awarded | {*catalog.manifest.starting_items} == catalog.items.keys()


def test_every_trigger_has_an_owner(catalog):
    owners = [*catalog.rooms.values(), *catalog.mobs.values(), *catalog.items.values()]
    listed = {trigger for owner in owners for trigger in owner.triggers}
    attached = {step.trigger for step in steps(catalog) if isinstance(step, Attach)}
    assert listed | attached == catalog.triggers.keys()


def test_it_shows_builders_every_goal_and_kind_of_item(catalog):
    assert {quest.goal for quest in catalog.quests.values()} == {*Goal}
    for_rom = {ItemKind.JEWELRY, ItemKind.GEM, ItemKind.WARP_STONE}
    kinds = {item.kind for item in catalog.items.values()}
    assert kinds == {*ItemKind} - {ItemKind.CORPSE} - for_rom


def test_there_is_something_to_fight_at_every_level(catalog):
    spared = {MobFlag.NO_KILL, MobFlag.PET}
    levels = {mob.level for mob in catalog.mobs.values() if not mob.flags & spared}
    assert levels >= {*range(1, 21)}


class Someone:
    def described(self, form, senses):
        assert form in {"", "his", "him", "himself"}
        return template("someone").fill({})


def test_socials_fill_from_what_each_form_has():
    socials = socials_of(TestGame("id = 1\nname = 'Empty'").world).values()
    assert len({social.name for social in socials}) == len(socials) >= 110
    extra_slots = {"alone": (), "at_self": (), "at_other": ("target",), "at_item": ("item",)}
    for social in socials:
        for form, slots in extra_slots.items():
            if wording := getattr(social, form):
                values = dict.fromkeys(("actor", *slots), Someone())
                seen = [wording.actor, wording.others] + [wording.target] * ("target" in slots)
                for source in seen:
                    sentence = plain_text(template(source).fill(values))
                    assert re.fullmatch(r'[A-Z][^{}<>]+[."]', sentence), social.name
