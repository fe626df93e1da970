import pytest
from hypothesis import given
from hypothesis import strategies as st

from mudserv.engine.content.terms import Condition, Direction
from mudserv.engine.world import Affect, Refused
from mudserv.game.characters.affects import apply_affect
from mudserv.game.characters.skills import set_proficiency
from mudserv.game.fights.engagement import start_fight
from mudserv.game.travel.shortcuts import parse_route
from tests.support.scenes import scene
from tests.support.tables import HOUR, TERMS


@pytest.fixture
def enchant(game):
    def enchant(seat, condition):
        affect = Affect(name=condition.value, conditions=frozenset({condition}))
        game.turn(apply_affect, game.world, seat.player, affect, None)

    return enchant


def test_a_step_is_seen_from_both_rooms(ann, bob, cy, put_in):
    put_in(2, cy)
    assert ann.do("n").startswith("Lane\n")
    assert bob.read() == "Ann leaves north."
    assert cy.read() == "Ann arrives from the south."


def test_only_the_watchful_see_a_sneak(ann, bob, cy, enchant):
    enchant(ann, Condition.SNEAKING)
    enchant(cy, Condition.DETECT_HIDDEN)
    ann.do("n")
    assert (bob.read(), cy.read()) == ("", "Ann leaves north.")


def test_terrain_costs_movement(ann):
    before = ann.player.moves
    ann.do("n", "s")
    assert ann.player.moves == before - 3
    ann.player.moves = 0
    assert "too tired" in ann.do("n")


@pytest.mark.parametrize(
    ("way", "refusal"),
    [
        ("north", "You cannot go there without a boat."),
        ("up", "You cannot go there unless you can fly."),
        ("west", "Only staff may go there."),
        ("ne", "That part of the world is not open yet."),
        ("sw", "You cannot go that way."),
    ],
)
def test_barred_ways(ann, put_in, way, refusal):
    put_in(2, ann)
    assert ann.do(way) == refusal


def test_boats_wings_and_rank_open_ways(game, ann, bob, make, put_in, enchant):
    put_in(2, ann, bob)
    make("boat", ann)
    enchant(bob, Condition.FLYING)
    assert ann.do("n").startswith("Lake")
    assert bob.do("u").startswith("Sky")
    assert game.join("Dee", room=2, role="builder").do("w").startswith("Office")


def test_a_private_room_takes_two(ann, bob, cy, put_in):
    put_in(2, ann, bob, cy)
    ann.do("e"), bob.do("e")
    assert cy.do("e") == "There is no room for you there just now."


def test_a_death_trap_kills_but_keeps_the_belongings_within_reach(ann, make, put_in):
    sword = make("sword", ann)
    put_in(2, ann)
    ann.do("d")
    assert ann.player.room.id == 1
    assert sword.present and sword.holder is not ann.player and sword.room.id == 1


def test_followers_and_their_followers_come_along(ann, bob, cy):
    bob.do("follow ann"), cy.do("follow bob")
    ann.do("n")
    assert "You follow Bob.\nLane" in cy.read()
    bob.do("sit")
    ann.do("s")
    assert [seat.player.room.id for seat in (ann, bob, cy)] == [1, 2, 2]


def test_a_door_is_one_thing_from_both_sides(ann, bob, cy, make, put_in):
    put_in(3, cy)
    assert ann.do("e") == "The gate to the east is closed."
    assert ann.do("open gate") == "The gate to the east is locked."
    assert ann.do("unlock east") == "You have no key that fits the gate to the east."
    make("key", make("bag", ann))
    assert ann.do("unlock door") == "You unlock the gate to the east."
    assert ann.do("open gate e") == "You open the gate to the east."
    assert bob.read() == "Ann unlocks the gate to the east.\nAnn opens the gate to the east."
    assert cy.read() == "The gate to the west clicks.\nThe gate to the west opens."
    assert ann.do("lock gate") == "You must close the gate to the east first."
    assert cy.do("w").startswith("Green")


def test_a_thief_picks_a_lock(game, ann):
    assert ann.do("pick gate") == "You have no training in pick lock."
    game.turn(set_proficiency, game.world, ann.player, "pick lock", 100)
    assert ann.do("pick gate") == "The lock of the gate to the east yields."


def test_a_hidden_door_gives_nothing_away_until_searched_for(game, ann):
    assert "down" not in ann.do("look", "exits")
    assert ann.do("d") == "You cannot go that way."
    assert ann.do("look down") == "You see nothing special that way."
    assert ann.do("search") == "You find a hidden hatch below. Try open down."
    game.wait(3)
    ann.do("open hatch")
    assert "Exits: north, east (closed), west, down" in ann.do("look")


def test_darkness_and_a_torch_that_burns_down(game, ann, make, put_in):
    make("sword", 4), make("torch", ann)
    put_in(4, ann)
    assert ann.do("look") == "It is too dark to see."
    assert ann.do("get sword") == "You see no 'sword' here."
    assert "A sword lies here." in ann.do("hold torch", "look")
    game.wait(3 * HOUR + 1)
    assert ann.read() == "A torch flickers. It will not last much longer.\nA torch goes out."
    assert ann.do("look") == "It is too dark to see."


def test_night_falls_on_the_country_but_not_the_town(game, ann, bob, cy, put_in):
    put_in(2, bob), put_in(3, cy)
    assert ann.do("time") == "It is 8 in the morning on Kindleday, day 1 of Thaw, in the year 1."
    game.wait(13 * HOUR + 1)
    assert "It is night." in bob.read() and cy.read() == ""
    assert bob.do("look") == "It is too dark to see."
    assert ann.do("look").startswith("Green")
    assert ann.do("weather").endswith("It is night.")
    assert cy.do("weather") == "You cannot see the sky from here."


def test_a_portal_takes_a_whole_party_for_one_use(ann, bob, cy, make):
    shimmer = make("shimmer", 1)
    bob.do("follow ann")
    assert ann.do("enter shimmer").startswith("You step into a shimmer.\nBarn")
    assert bob.player.room.id == 3 and not shimmer.present
    assert cy.read().endswith("A shimmer fades away.")


def test_enter_and_leave_find_the_threshold(ann):
    assert ann.do("enter").startswith("Store")
    assert ann.do("leave").startswith("Green")


def test_recall(ann, put_in):
    put_in(4, ann)
    assert "something holds you" in ann.do("recall")
    put_in(3, ann)
    assert "Green" in ann.do("recall")


def test_a_speedwalk_stops_at_the_first_obstacle_and_keeps_its_turn(game, ann):
    ann.do("1we2ns", "say there")
    game.wait(2)
    assert ann.read().endswith('without a boat.\nYou say, "there"')
    assert ann.player.room.id == 2


@given(st.lists(st.tuples(st.integers(1, 9), st.sampled_from(list(Direction))), min_size=1))
def test_a_route_reads_back(legs):
    legs = legs[:10]
    typed = " ".join(f"{count}{way}" for count, way in legs).replace("up", "u")
    assert parse_route(TERMS, typed) == [way for count, way in legs for _ in range(count)]


@given(st.text("0123456789neswudx, ²"))
def test_any_route_is_bounded_or_refused(typed):
    try:
        assert len(parse_route(TERMS, typed)) <= 100
    except Refused as refusal:
        assert "route" in str(refusal) or "100 steps" in str(refusal)


def test_one_who_is_hidden_by_nature_is_seen_once_they_fight():
    game, ann = scene()
    rat = game.beast(conditions=["hidden"], health="900")
    assert not ann.player.can_see(rat)
    game.turn(start_fight, game.world, rat, ann.player)
    assert ann.player.can_see(rat)
