from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mudserv.engine.content.terms import Direction
from mudserv.game.maps.layout import GridPlace, heads, lay_out


def dig(*passages):
    """Two-way passages such as "1 east 2"."""
    exits = {}
    for passage in passages:
        origin, name, target = passage.split()
        exits.setdefault(int(origin), {})[Direction(name)] = int(target)
        exits.setdefault(int(target), {})[Direction(name).opposite] = int(origin)
    return exits


def bent(exits, places):
    return [
        (room, direction)
        for room, ways in exits.items()
        for direction, to in ways.items()
        if not heads(places[room], places[to], direction)
    ]


def test_rooms_lie_where_their_exits_point():
    places = lay_out(dig("1 north 2", "2 up 3", "1 southwest 4"))
    assert places == {1: (0, 0, 0), 2: (0, 1, 0), 3: (0, 1, 1), 4: (-1, -1, 0)}


def test_the_short_side_of_a_loop_stretches():
    exits = dig("1 east 2", "2 east 3", "3 east 4", "4 north 5", "5 west 6", "6 south 1")
    places = lay_out(exits)
    assert not bent(exits, places)
    assert (places[6], places[5]) == ((0, 1, 0), (3, 1, 0))


def test_a_block_grows_to_hold_the_rooms_inside_it():
    exits = dig("1 east 2", "1 north 3", "2 north 4", "3 east 5")
    places = lay_out(exits)
    assert not bent(exits, places)
    assert len(set(places.values())) == 5


def test_a_one_way_exit_yields_to_two_way_ones():
    exits = dig("1 east 2", "2 east 3")
    exits[1][Direction.NORTH] = 3
    assert bent(exits, lay_out(exits)) == [(1, Direction.NORTH)]


def test_rooms_that_no_exit_joins_stand_apart():
    places = lay_out(dig("1 east 2", "3 west 4"))
    assert [places[room].x for room in (1, 2, 4, 3)] == [0, 1, 3, 4]


rooms = st.integers(0, 25)


@given(
    st.lists(st.tuples(rooms, st.sampled_from(Direction), rooms, st.booleans()), min_size=1),
)
def test_any_maze_gives_each_room_a_cell_of_its_own(passages):
    exits = {}
    for origin, direction, target, two_way in passages:
        exits.setdefault(origin, {})[direction] = target
        if two_way:
            exits.setdefault(target, {})[direction.opposite] = origin
    places = lay_out(exits)
    assert places.keys() == exits.keys()
    assert len(set(places.values())) == len(places)
    assert places[next(iter(exits))] == GridPlace(0, 0, 0)


def in_the_way(exits, places):
    """The rooms that lie on a passage between two others."""
    return [
        third
        for room, ways in exits.items()
        for direction, to in ways.items()
        for third, place in places.items()
        if heads(places[room], place, direction) and heads(place, places[to], direction)
    ]


TOWNS = {
    "a spiral that would end on its start": "1 north 2, 2 west 3, 3 south 4, 4 east 5",
    "two lanes that would cross": "1 north 2, 1 east 3, 3 north 4, 2 east 5, 4 west 6",
    "a loop that closes past a corner": (
        "1 west 2, 1 north 3, 3 west 4, 4 north 5, 5 east 6, 2 west 7, 6 south 2"
    ),
    "a loop that is already wide enough": (
        "1 east 2, 1 south 3, 2 north 4, 1 west 5, 4 west 6, 5 north 6, 3 south 7, 2 south 8, "
        "4 north 9, 3 west 10, 9 north 11"
    ),
}


@pytest.mark.parametrize("town", TOWNS)
def test_passages_stretch_until_all_are_straight_and_clear(town):
    exits = dig(*TOWNS[town].split(", "))
    places = lay_out(exits)
    assert not bent(exits, places) and not in_the_way(exits, places)


def test_a_dead_end_is_brought_along_when_its_neighbor_is_pushed():
    exits = dig("1 east 2", "2 south 3", "1 south 4", "4 east 5", "4 south 6", "5 north 7")
    places = lay_out(exits)
    lengths = [dist(places[room], places[to]) for room in exits for to in exits[room].values()]
    assert sum(lengths) == 2 * 8


def test_rooms_that_no_stretching_can_part_take_the_nearest_free_cell():
    places = lay_out(dig("1 east 2", "2 up 3", "3 west 4", "4 down 5", "3 north 6", "2 south 7"))
    assert len(set(places.values())) == 7 and places[1] == (0, 0, 0)
    assert max(dist(place, places[1]) for place in places.values()) < 3
