"""Rules of a fight that the longer stories pass by."""

import pytest

from mudserv.engine.content.terms import Condition, Position
from mudserv.engine.world import Affect, veto
from mudserv.game.characters.affects import apply_affect
from mudserv.game.combat.damage import damage
from mudserv.game.combat.death import kill
from mudserv.game.combat.fleeing import open_ways
from mudserv.game.fights.events import Dying
from tests.support.yard import HOME, YARD, ZONE, Yard, now


@pytest.fixture
def game():
    return Yard()


def fighting(game, room=YARD):
    ann, rat = game.hero(room=room), game.beast(room=room, health="500", damage="1")
    ann.do("kill rat")
    return ann, rat


def test_consider_and_wimpy_speak_of_your_health(game):
    ann, _ = game.hero(), game.beast()
    assert "you are hurt" not in ann.do("consider rat")
    game.hurt(ann.player, 2)
    assert "you are hurt" in ann.do("consider rat")
    assert ann.do("wimpy 5") == "You will flee at 5 health."


def test_falling_low_in_a_fight_brings_one_warning(game):
    ann, rat = fighting(game)
    game.turn(damage, game.world, ann.player, ann.player.health - 3, "bash", rat)
    game.turn(damage, game.world, ann.player, 1, "bash", rat)
    assert ann.read().count("much more of this") == 1


def test_harm_from_nobody_is_told_as_such(game):
    ann = game.hero()
    game.turn(damage, game.world, ann.player, 1, "fire", None, "spark")
    assert ann.read().startswith("The spark")


def test_a_death_with_no_killer_goes_to_the_opponent(game):
    ann, rat = fighting(game)
    game.turn(kill, game.world, rat)
    assert ann.player.experience > 0


def test_a_novice_wakes_beside_a_corpse_that_bears_their_name(game):
    ann = game.hero()
    game.turn(kill, game.world, ann.player)
    assert "Your corpse is here" in ann.read()
    assert ["ann" in item.keywords for item in ann.player.room.items] == [True]


def test_the_helpless_are_on_their_feet_for_their_last_words():
    seen = []
    watch = veto(Dying)(lambda world, dying: seen.append(dying.victim.position))
    game = Yard(rule_set="circle", extra=[watch])
    rat = game.beast(health="5")
    for harm in (5, 11):
        game.turn(damage, game.world, rat, harm)
    assert seen == [Position.STANDING]


def test_flight_takes_a_way_out_a_clear_head_and_luck(game):
    ann, _ = fighting(game)
    game.dice.luck = 0.99
    assert now(ann, "flee").endswith("You cannot get away!")
    rage = Affect(name="rage", conditions=frozenset({Condition.BERSERK}))
    game.turn(apply_affect, game.world, ann.player, rage, None)
    assert now(ann, "flee") == "Your rage will not let you run."
    cornered, _ = fighting(Yard(), HOME)
    assert now(cornered, "flee") == "There is nowhere to run!"


def test_only_mobs_shun_a_room_that_is_not_for_them():
    game = Yard(ZONE.replace('name = "Lane",', 'name = "Lane", flags = ["no_mobs"],'))
    ann, rat = fighting(game)
    assert [list(open_ways(game.world, each)) for each in (ann.player, rat)] == [["north"], []]
