import msgspec
import pytest

from mudserv.game.display import views
from mudserv.game.maps.mapping import MAX_SURVEYED, Barrier, survey, whereabouts
from mudserv.game.rooms.explored import Explored
from mudserv.testing import TestGame

ZONE = """
id = 1
name = "Test"
resets = [{ do = "mob", mob = 1, room = 8 }]

[[rooms]]
id = 1
name = "Yard"
terrain = "city"
exits.east.to = 2
exits.north = { to = 5, door.state = "closed", door.hidden = true, keywords = "panel" }
exits.south.to = 6

[[rooms]]
id = 2
name = "Lane"
terrain = "city"
exits.west.to = 1
exits.east = { to = 3, door.state = "open" }
exits.north.to = 4

[[rooms]]
id = 3
name = "Barn"
exits.west = { to = 2, door.state = "open" }
exits.up.to = 7
exits.south.to = 8

[[rooms]]
id = 4
name = "Pond"
exits.west.to = 1
exits.east.to = 2

[[rooms]]
id = 5
name = "Den"
exits.south = { to = 1, door.state = "closed", keywords = "panel" }

[[rooms]]
id = 6
name = "Cave"
flags = ["dark"]
exits.north.to = 1

[[rooms]]
id = 7
name = "Loft"
exits.down.to = 3

[[rooms]]
id = 8
name = "Ditch"

[[mobs]]
id = 1
name = "a goat"
keywords = "goat"
level = 9
"""


@pytest.fixture
def game():
    return TestGame(ZONE)


def ways(game, seat, room):
    return {way.direction: way for way in survey(game.world, seat.player).rooms[room].ways}


def test_the_map_draws_what_was_explored(game):
    ann = game.join("Ann")
    ann.do("east", "east", "up", "down", "south")
    assert ann.do("map").splitlines()[:-1] == [
        "Ditch",
        "       ?",
        "[.]---[.]-+-[ ^",
        " ?           v",
        "            [@]",
    ]


def test_a_screen_reader_is_told_the_way(game):
    ann = game.join("Ann")
    ann.do("east", "east", "west", "west")
    ann.screen_reader = True
    assert ann.do("map").splitlines() == [
        "You are at Yard. Unexplored: south.",
        "Lane: east. Unexplored: north.",
        "Barn: east, then east through a door. Unexplored: up, south.",
    ]


def test_an_unexplored_room_is_not_even_numbered(game):
    ann = game.join("Ann")
    found = survey(game.world, ann.player)
    assert found.rooms.keys() == {1}
    assert {way.to for way in found.rooms[1].ways} == {None}


def test_a_secret_door_appears_once_it_has_been_seen_open(game):
    ann = game.join("Ann")
    assert "north" not in ways(game, ann, 1)
    ann.do("open panel", "north", "south", "close panel", "east")
    assert ways(game, ann, 1)["north"].to == 5


def test_a_distant_door_does_not_show_its_state(game):
    ann, bob = game.join("Ann"), game.join("Bob", room=2)
    ann.do("east", "west")
    bob.do("close east")
    assert ways(game, bob, 2)["east"].barrier == Barrier.CLOSED_DOOR
    assert ways(game, ann, 2)["east"].barrier == Barrier.DOOR


def test_a_dark_room_stays_off_the_map(game):
    ann = game.join("Ann")
    ann.do("south")
    assert whereabouts.look(game.world, ann.player).room is None
    assert ann.do("map") == "You cannot see where you are."
    ann.do("north")
    assert ways(game, ann, 1)["south"].to is None
    assert whereabouts.look(game.world, ann.player).came_from is None


def test_where_a_one_way_exit_leads_is_learned_only_by_taking_it(game):
    ann = game.join("Ann")
    ann.do("east", "north")
    assert [way.to for way in ways(game, ann, 4).values()] == [None, None]
    ann.do("west", "east", "north")
    assert {name: way.to for name, way in ways(game, ann, 4).items()} == {"west": 1, "east": None}


def test_a_companion_is_placed_only_in_an_explored_room(game):
    ann, bob = game.join("Ann"), game.join("Bob")
    bob.do("follow Ann")
    ann.do("group Bob")
    bob.do("east")
    assert [member.room for member in views.party.look(game.world, ann.player).members] == [1, None]
    ann.do("east")
    assert [member.room for member in views.party.look(game.world, ann.player).members] == [2, 2]


def test_staff_in_a_mob_are_shown_its_condition_and_surroundings(game):
    ann = game.join("Ann", role="admin")
    ann.do("at 8 switch goat")
    (goat,) = game.world.rooms[8].characters
    assert views.vitals.look(game.world, ann.player).pools[0][1] == goat.health != ann.player.health
    assert whereabouts.look(game.world, ann.player).room.name == "Ditch"
    ann.do("return")
    assert whereabouts.look(game.world, ann.player).room.name == "Yard"


def test_a_wholly_explored_world_is_small_to_save_and_bounded_to_survey():
    rooms = [
        f'[[rooms]]\nid = {n}\nname = "Road"\nexits.east.to = {n + 1}\nexits.west.to = {n - 1}'
        for n in range(1, 2001)
    ]
    game = TestGame('id = 1\nname = "Long"\n' + "\n".join(rooms))
    ann = game.join("Ann", room=1000)
    explored = ann.player.facet(Explored)
    for room in game.world.rooms.values():
        explored.add(room)
    assert len(survey(game.world, ann.player).rooms) == MAX_SURVEYED
    stored = msgspec.json.encode(explored)
    assert len(stored) < 1000
    assert msgspec.json.decode(stored, type=Explored) == explored


def corridor(length):
    rooms = [
        f'{{ id = {n}, name = "Hall {n}", exits = {{ east.to = {n + 1}, west.to = {n - 1} }} }},'
        for n in range(2, length)
    ]
    ends = (
        '{ id = 1, name = "Porch", exits.east.to = 2 },',
        f'{{ id = {length}, name = "Vault", exits.west.to = {length - 1} }},',
    )
    return TestGame('id = 1\nname = "Long"\nrooms = [\n' + "\n".join([*ends, *rooms]) + "\n]")


def test_a_long_list_says_that_it_stops_and_a_room_is_found_by_name():
    game = corridor(16)
    ann = game.join("Ann", room=1)
    ann.do("toggle screenreader on", "run 15e")
    game.wait(5)
    assert ann.do("map").endswith("Find one with map WORDS.")
    assert ann.do("map PORCH") == "Porch: 15 west."
    assert ann.do("map attic") == "You know the way to no 'attic'."


def test_a_run_tells_a_screen_reader_only_the_names_of_the_rooms_on_the_way():
    game = corridor(4)
    ann = game.join("Ann", room=1)
    ann.do("toggle screenreader on")
    heard = ann.do("run 3e")
    game.wait(2)
    assert f"{heard}\n{ann.read()}".splitlines() == ["Hall 2", "Hall 3", "Vault", "Exits: west"]
