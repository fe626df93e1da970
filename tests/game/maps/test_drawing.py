"""The signs on a drawn map, and what a search of it tells."""

from mudserv.game.maps.mapping import whereabouts
from mudserv.game.rooms.explored import Explored
from mudserv.testing import TestGame
from tests.support.scenes import actions


def explored(*rooms, **options):
    """A game of these rooms, each given as its exits. Ann stands in the first, and knows all."""
    rows = [f'{{ id = {n}, name = "Room {n}", {each} }}' for n, each in enumerate(rooms, 1)]
    zone = f'id = 1\nname = "Maze"\nrooms = [{", ".join(rows)}]'
    game = TestGame(zone)
    ann = game.join("Ann", role="builder", **options)
    for room in game.world.rooms.values():
        ann.player.facet(Explored).add(room)
    return game, ann


def drawing(seat):
    return seat.do("map").splitlines()[1:-1]


def test_north_is_a_line_of_bars_and_a_diagonal_a_slash():
    _, ann = explored(
        "exits = { north.to = 2, northeast.to = 3 }", "exits.south.to = 1", "exits.southwest.to = 1"
    )
    assert drawing(ann) == ["[ ]   [ ]", " |  /", "[@]"]


def test_a_way_down_shows_in_the_wall_and_an_unexplored_way_as_a_stub():
    game = TestGame(
        'id = 1\nname = "Maze"\nrooms = [{ id = 2, name = "Far" },\n'
        '{ id = 1, name = "Near", exits = { down.to = 2, east.to = 2 } }]'
    )
    assert drawing(game.join("Ann", room=1)) == ["v@]-?"]


def test_a_passage_that_cannot_be_straight_is_marked_as_winding():
    _, ann = explored("exits = { east.to = 2, north.to = 2 }", "exits.west.to = 1")
    assert drawing(ann) == [" %", "[@]---[ ]"]


def test_a_companion_is_a_star():
    game, ann = explored("exits.east.to = 2", "exits.west.to = 1")
    bob = game.join("Bob")
    bob.do("follow ann")
    ann.do("group bob")
    bob.do("east")
    assert drawing(ann) == ["[@]---[*]"]


def test_a_death_trap_is_marked_and_no_way_leads_to_or_through_it():
    _, ann = explored(
        "exits = { east.to = 2, west.to = 4 }",
        'flags = ["death_trap"], exits = { west.to = 1, east.to = 3 }',
        "exits.west.to = 2",
        "exits.east.to = 1",
    )
    assert drawing(ann) == ["[ ]---[@]---[X]---[ ]"]
    assert ann.do("map room 2") == "Room 2: east. Deadly."
    assert ann.do("map room 3") == "You know the way to no 'room 3'."
    assert actions(ann, "map room") == {"room 4": ("run 1west",)}


def test_a_long_search_takes_time_and_says_where_it_stopped(monkeypatch):
    game, ann = explored(*[f"exits.east.to = {n % 5 + 1}" for n in range(1, 6)])
    assert "searched" not in ann.do("map room") and ann.player.busy_until <= game.world.clock()
    monkeypatch.setattr("mudserv.game.maps.commands.MAX_SURVEYED", 2)
    monkeypatch.setattr("mudserv.game.maps.commands.MAX_SEARCHED", 4)
    assert ann.do("map room").endswith("Only the nearest 4 rooms were searched.")
    assert ann.player.busy_until > game.world.clock()


def test_nothing_is_searched_in_the_dark(game, ann, put_in):
    put_in(4, ann)
    assert ann.do("map green") == "You cannot see where you are."


def test_a_client_is_told_which_room_the_player_came_from(game, ann):
    ann.do("north")
    assert whereabouts.look(game.world, ann.player).came_from == 1
