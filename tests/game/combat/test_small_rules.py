"""Rules of a fight that the longer stories pass by."""

import re

import pytest

from mudserv.engine.content.terms import Condition, Position
from mudserv.engine.world import Affect, Refused, veto
from mudserv.game.characters.affects import apply_affect
from mudserv.game.characters.presence import extract
from mudserv.game.combat.corpses import give_back
from mudserv.game.combat.damage import damage
from mudserv.game.combat.death import kill
from mudserv.game.combat.fleeing import open_ways
from mudserv.game.combat.wounds import bleed
from mudserv.game.fights.engagement import check_attack
from mudserv.game.fights.events import Damaged, Dying
from mudserv.game.followers.pets import adopt_pet
from tests.support.scenes import afflict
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


def test_nobody_attacks_themselves_or_their_own_pet(game):
    ann = game.hero()
    game.turn(adopt_pet, game.world, ann.player, game.beast("dog"))
    assert ann.do("kill ann") == "You think better of it."
    assert ann.do("kill dog") == "A dog is on your side."


def test_turning_on_another_foe_brings_no_free_blow(game):
    ann, _ = fighting(game)
    wolf = game.beast("wolf", health="500")
    assert now(ann, "kill rat") == "You are already fighting a rat."
    assert now(ann, "kill wolf") == "You turn on a wolf."
    assert (ann.player.opponent, wolf.health) == (wolf, 500)


def test_a_foes_condition_is_told_when_it_changes(game):
    ann, _ = game.hero(), game.beast(health="40", damage="1")
    ann.do("kill rat")
    game.wait(12)
    assert re.search(r"^A rat (has|is|looks) ", ann.read(), re.M)


def test_nobody_dies_twice_nor_is_attacked_from_afar(game):
    ann, rat, far = game.hero(), game.beast(), game.beast("wolf", room=HOME)
    game.turn(lambda: [kill(game.world, rat) for _ in range(2)])
    assert ann.read() == "A rat is dead!"
    with pytest.raises(Refused):
        check_attack(game.world, ann.player, far)


@pytest.mark.parametrize("event", [Damaged, Dying])
def test_a_victim_whom_a_plugin_takes_away_leaves_no_corpse(event):
    game = Yard(extra=[veto(event)(lambda world, _: extract(world, rat))])
    ann, rat = game.hero(), game.beast(health="5")
    game.turn(damage, game.world, rat, 50, "fire", None, "spark")
    assert not rat.present and not ann.player.room.items
    assert ("spark" in ann.read()) == (event is Dying)


def test_harm_that_a_plugin_turns_below_nothing_does_not_heal():
    game = Yard(extra=[veto(Damaged)(lambda world, harm: setattr(harm, "amount", -5))])
    rat = game.beast(health="50")
    game.hurt(rat, 20)
    game.turn(damage, game.world, rat, 1)
    assert rat.health == 20


def test_an_emptied_corpse_goes_without_a_word(game):
    ann = game.hero()
    game.thing("pea", ann.player)
    game.turn(kill, game.world, ann.player)
    (corpse,) = ann.player.room.items
    game.turn(game.world.destroy, *corpse.items)
    game.wait(901)
    assert "find their way back" not in ann.read() and not ann.player.room.items


def test_a_players_corpse_glows_and_is_safe_from_purges_and_sacrifice(game):
    ann = game.hero()
    game.turn(kill, game.world, ann.player)
    (corpse,) = ann.player.room.items
    assert {"glowing", "no_purge", "no_sacrifice"} <= corpse.proto.flags


def test_one_who_is_healed_stops_bleeding():
    game = Yard(rule_set="circle")
    rat = game.beast(health="50")
    game.turn(damage, game.world, rat, 54)
    assert game.world.timers.remaining(bleed, rat) is not None
    game.hurt(rat, 20)
    game.wait(200)
    assert game.world.timers.remaining(bleed, rat) is None


def test_the_blows_of_a_round_end_with_the_foe(game):
    ann, _ = game.hero(), game.beast(health="1")
    afflict(game, ann.player, "haste")
    game.dice.luck = 0.1
    assert ann.do("kill rat").count("Your punch") == 1


def test_a_corpse_is_not_given_back_while_nothing_can_be_saved(game):
    ann = game.hero()
    pea = game.thing("pea", ann.player)
    game.turn(kill, game.world, ann.player)
    game.world.tracker.failure = "the disk is full"
    game.turn(give_back.handler, game.world, pea.holder, "")
    assert pea.holder is not ann.player
