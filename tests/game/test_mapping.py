import msgspec
import pytest

from mudserv.game.mapping import MOST_SURVEYED, Barrier, Explored, survey, whereabouts
from mudserv.testing import TestGame

ZONE = """
id = 1
name = "Test"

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
    assert len(survey(game.world, ann.player).rooms) == MOST_SURVEYED
    stored = msgspec.json.encode(explored)
    assert len(stored) < 1000
    assert msgspec.json.decode(stored, type=Explored) == explored
