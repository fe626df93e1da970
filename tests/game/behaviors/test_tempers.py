"""When a mob holds back, and the behaviors that no other test plays."""

import pytest

from tests.support.scenes import scene
from tests.support.yard import CHAPEL, LANE, YARD, now


def attacked(*flags, typed="look", **hero):
    game, ann = scene(**hero)
    ann.do(typed)
    rat = game.beast("rat", hero.get("room", YARD), flags=["sentinel", *flags], health="900")
    game.wait(12)
    return rat.opponent is ann.player or "bite" in ann.read()


def test_an_aggressive_mob_spares_the_mighty_and_those_in_a_peaceful_room():
    assert attacked("aggressive")
    assert not attacked("aggressive", level=50)
    assert not attacked("aggressive", room=CHAPEL)


def test_a_coward_attacks_only_sleepers():
    assert not attacked("aggressive", "wimpy")
    assert attacked("aggressive", "wimpy", typed="sleep")


@pytest.mark.parametrize(("level", "mugged"), [(5, True), (40, False)])
def test_a_mugger_picks_on_those_a_little_above_it(level, mugged):
    game, ann = scene(level=level, mobs={"thug": {"behaviors": ["mugger"], "health": "900"}})
    game.wait(15)
    assert ("bite" in ann.read()) == mugged


def test_a_thief_is_noticed_by_the_wary_and_robs_the_sleeping():
    game, ann = scene(mobs={"cutpurse": {"behaviors": ["thief"]}})
    ann.player.gold, game.dice.luck = 1000, 0.1
    game.wait(15)
    assert ann.read() and ann.player.gold == 1000
    ann.do("sleep")
    game.wait(15)
    assert ann.player.gold < 1000


def test_rival_gangs_fight_until_a_peacekeeper_parts_them():
    game, ann = scene()
    red, blue = (
        game.beast(name, behaviors=["gang"], faction=name, health="9000")
        for name in ("red", "blue")
    )
    game.wait(15)
    assert red.opponent is blue
    game.beast("warden", behaviors=["peacekeeper"])
    ann.read()
    game.wait(15)
    assert "warden" in ann.read().lower()


@pytest.mark.parametrize(("flag", "leaves"), [("stay_indoors", True), ("stay_outdoors", False)])
def test_a_wanderer_keeps_to_its_side_of_the_door(flag, leaves):
    game, _ = scene(room=LANE)
    game.dice.luck = 0.01
    rat, rooms = game.beast("rat", flags=[flag]), set()
    for _ in range(40):
        game.wait(10)
        rooms.add(rat.room.id)
    assert (rooms != {YARD}) == leaves


def test_a_healer_mends_a_novice_unasked_and_turns_the_healthy_away():
    game, ann = scene(mobs={"nurse": {"behaviors": ["healer"], "level": 20}})
    assert now(ann, "heal") == "A nurse can find nothing wrong with you."
    bare, bob = scene()
    for world, seat in ((game, ann), (bare, bob)):
        world.hurt(seat.player, 2)
        world.wait(12)
    assert ann.player.health > bob.player.health


def test_talking_to_a_player_is_a_whisper():
    game, ann = scene()
    game.hero("Bob")
    assert ann.do("talk bob psst").startswith("You whisper")
