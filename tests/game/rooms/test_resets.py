import pytest

from mudserv.engine.world import reaction
from mudserv.game.characters.presence import extract
from mudserv.game.items.carrying import MAX_IN_ONE_PLACE
from mudserv.game.movement.moving import transport
from mudserv.game.rooms.resets import (
    MAX_AT_ONCE,
    TriggerAttached,
    VariableSet,
    ZoneReset,
    age,
    reset_zone,
)
from mudserv.testing import TestGame

ZONE = """
id = 1
name = "Farm"
reset_minutes = 5
%s
resets = [%s]
mobs = [{ id = 1, name = "a hen", keywords = "hen", flags = ["sentinel"] }]
triggers = [{ id = 1, name = "t", owner = "mob", types = [] }]
items = [
  { id = 1, name = "an egg", keywords = "egg", cost = 5 },
  { id = 2, name = "a crate", keywords = "crate", kind = "container", container.capacity = 9 },
]
rooms = [
  { id = 1, name = "Yard", exits.north = { to = 2, door = {} }, exits.east.to = 1 },
  { id = 2, name = "Coop", exits.south = { to = 1, door = {} } },
]
"""
HEN = '{ do = "mob", mob = 1, room = 2 }'


def farm(*steps, settings="", extra=()):
    return TestGame(ZONE % (settings, ", ".join(steps)), extra=extra)


def reset(game):
    game.turn(reset_zone, game.world, game.world.zones[1])


def hens(game):
    return list(game.world.mobs_of[1])


def eggs(game):
    return list(game.world.items_of[1])


def leave(game, seat):
    game.turn(transport, game.world, seat.player, game.world.void)


def test_a_mob_comes_back_with_its_things_only_when_it_is_gone():
    game = farm(HEN, '{ do = "give", item = 1, slot = "hold" }')
    reset(game)
    (hen,) = hens(game)
    assert [(egg.holder, egg.slot) for egg in eggs(game)] == [(hen, "hold")]

    game.turn(extract, game.world, hen)
    reset(game)
    assert len(hens(game)) == len(eggs(game)) == 1


@pytest.mark.parametrize(("optional", "crates"), [("false", 0), ("true", 1)])
def test_a_failure_breaks_the_chain_unless_the_step_is_optional(optional, crates):
    game = farm(
        HEN, f'{{ do = "give", item = 1, limit = 0, optional = {optional} }}', '{do="give",item=2}'
    )

    assert (eggs(game), len(game.world.items_of[2])) == ([], crates)


def test_a_limit_counts_what_players_hold():
    game = farm('{ do = "item", item = 1, room = 1, limit = 1, worthless = true }')
    game.join("Ann").do("get egg")
    reset(game)

    assert [egg.proto.cost for egg in eggs(game)] == [0]


def test_a_container_is_filled_unless_it_is_a_players():
    game = farm(
        '{ do = "item", item = 2, room = 1, limit = 1 }',
        '{ do = "put", item = 1, container = 2, fill_to = 3 }',
    )
    reset(game)
    assert len(eggs(game)) == 3

    game.join("Ann").do("get crate", "get egg crate")
    reset(game)
    assert len(eggs(game)) == 3


def test_no_reset_takes_what_a_player_has_owned():
    game = farm('{ do = "remove", item = 1, room = 1 }', '{ do = "remove", item = 2, room = 1 }')
    ann = game.join("Ann")
    owned, stored, crate = game.item(1, ann.player), game.item(1, ann.player), game.item(2, 1)
    game.turn(game.world.move, owned, ann.player.room)
    game.turn(game.world.move, stored, crate)
    stray = game.item(1, 1)
    reset(game)

    assert [each.present for each in (owned, stored, crate, stray)] == [True, True, True, False]


def test_a_door_is_set_on_one_side():
    rooms = farm('{ do = "door", room = 1, direction = "north", state = "locked" }').world.rooms

    assert rooms[1].exits["north"].door.state == "locked"
    assert rooms[2].exits["south"].door.state == "open"


def test_a_maze_keeps_its_exits_but_not_their_directions():
    game = farm('{ do = "shuffle", room = 1, count = 4 }')
    exits = []
    for _ in range(10):
        reset(game)
        exits.append(game.world.rooms[1].exits)

    assert all(sorted(way.to for way in each.values()) == [1, 2] for each in exits)
    assert len({frozenset(each) for each in exits}) > 1


def test_steps_that_name_nothing_fail_quietly():
    game = farm('{ do = "mob", mob = 9, room = 1 }', '{ do = "give", item = 1 }', HEN)

    assert (len(hens(game)), eggs(game)) == (1, [])


def test_scripts_are_told():
    heard = []
    kinds = (TriggerAttached, VariableSet, ZoneReset)
    game = farm(
        HEN,
        '{ do = "attach", trigger = 1, owner = "mob" }',
        '{ do = "variable", name = "a", value = "b", owner = "room", room = 2 }',
        extra=[reaction(kind)(lambda world, event: heard.append(event)) for kind in kinds],
    )

    assert heard == [
        TriggerAttached(hens(game)[0], 1),
        VariableSet(game.world.rooms[2], "a", "b", 0),
        ZoneReset(game.world.zones[1]),
    ]


@pytest.mark.parametrize(
    ("mode", "occupied", "emptied"), [("always", 1, 1), ("when_empty", 0, 1), ("never", 0, 0)]
)
def test_modes(mode, occupied, emptied):
    game = farm(HEN, settings=f'reset_mode = "{mode}"')
    ann = game.join("Ann")
    game.turn(extract, game.world, hens(game)[0])
    game.wait(4 * 60)
    assert hens(game) == []
    game.wait(2 * 60)
    assert len(hens(game)) == occupied
    leave(game, ann)
    game.wait(60)
    assert len(hens(game)) == emptied


def test_an_area_sleeps_once_restocked_and_catches_up_on_waking():
    game = farm(HEN, settings="empty_reset_minutes = 2")
    ann = game.join("Ann")
    game.turn(extract, game.world, hens(game)[0])
    leave(game, ann)
    game.wait(2 * 60)
    assert len(hens(game)) == 1
    assert game.world.timers.remaining(age, game.world.zones[1]) is None

    game.turn(extract, game.world, hens(game)[0])
    game.wait(3600)
    assert hens(game) == []
    game.turn(transport, game.world, ann.player, game.world.rooms[1])
    assert len(hens(game)) == 1


def test_a_long_reset_goes_a_part_at_a_time_and_keeps_its_chain():
    pair = '{ do = "mob", mob = 1, room = 2, room_limit = 0 }, { do = "give", item = 1 }'
    ends = []
    note = reaction(ZoneReset)(lambda world, event: ends.append(len(world.items_of[1])))
    # The first step puts each turn's end between a hen and her egg.
    game = farm('{ do = "remove", item = 2, room = 1 }', *[pair] * MAX_AT_ONCE, extra=[note])
    assert ends == [MAX_AT_ONCE]

    reset(game)
    assert len(hens(game)) == MAX_AT_ONCE + MAX_AT_ONCE // 2
    game.wait(1)
    assert [len(hen.items) for hen in hens(game)] == [1] * 2 * MAX_AT_ONCE
    assert ends == [MAX_AT_ONCE, 2 * MAX_AT_ONCE]


def test_steps_with_no_limit_do_not_heap_up_things_for_ever():
    game = farm(*['{ do = "item", item = 1, room = 1, room_limit = 0 }'] * MAX_AT_ONCE)
    for _ in range(4):
        reset(game)

    assert len(eggs(game)) == MAX_IN_ONE_PLACE


def test_a_step_is_taken_only_by_its_chance():
    game = farm(
        *['{ do = "item", item = 1, room = 2, chance = 50, room_limit = 0, chained = false }'] * 40
    )
    assert 5 < len(eggs(game)) < 35


def test_a_room_holds_only_so_many_of_an_item():
    game = farm('{ do = "item", item = 1, room = 2, room_limit = 2 }')
    for _ in range(3):
        reset(game)
    assert len(eggs(game)) == 2


def test_what_a_mob_has_no_slot_left_for_is_carried():
    game = farm(HEN, *['{ do = "give", item = 1, slot = "hold" }'] * 2)
    assert [egg.slot for egg in eggs(game)] == ["hold", None]


def test_a_step_that_lacks_its_mob_or_its_door_does_nothing():
    game = farm(
        '{ do = "give", item = 1 }',
        '{ do = "door", room = 1, direction = "east", state = "closed" }',
    )
    assert not eggs(game) and game.world.rooms[1].exits["east"].door is None


def test_a_refilled_chest_is_shut_again():
    lidded = ZONE.replace(
        "container.capacity = 9", 'container = {capacity = 9, lid.state = "closed"}'
    )
    steps = (
        '{ do = "item", item = 2, room = 1, limit = 1 }, '
        '{ do = "put", item = 1, container = 2, relock = true, chained = false }'
    )
    game = TestGame(lidded % ("", steps))
    ann = game.join("Ann", room=1)
    assert ann.do("open crate", "get egg crate").endswith("You get an egg from a crate.")
    reset(game)
    assert "closed" in ann.do("get egg crate")


def test_an_item_with_no_room_is_loaded_out_of_reach():
    game = farm('{ do = "item", item = 1 }')
    assert [egg.holder for egg in eggs(game)] == [game.world.void]
