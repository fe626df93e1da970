"""Each class can get through the tutorial and on to level 5, by reading and typing alone."""

import re
from random import Random

import pytest

from mudserv.game.behavior import Behavior
from mudserv.game.combat.death import kill
from mudserv.testing import TestGame
from tests.support.newcomer import Newcomer
from tests.support.store_world import names
from tests.support.tables import CLASSES

AN_EVENING = 2 * 3600


@pytest.mark.parametrize("class_name", CLASSES)
def test_a_newcomer_finishes_the_tutorial_and_reaches_level_five(starter_world, class_name):
    game = TestGame(starter_world, seed=6)
    bot = Newcomer(game, class_name, Random(6))
    bot.follow_the_tutorial()
    assert bot.type("quest history").splitlines() == ["Any Other Business", "Induction"]
    zone = bot.seek_a_hunting_ground()
    while bot.level < 5:
        assert game.clock.seconds() < AN_EVENING, "\n".join(bot.transcript[-60:])
        bot.hunt_a_room(zone)


def test_a_crowd_of_newcomers_all_find_what_the_tutorial_promises(tarry):
    for name in ("Ann", "Bob", "Cy", "Di", "Ed"):
        seat = tarry.join(name)
        for line in ("n", "get coat", "n", "open chest", "get all chest", "e", "open door", "e"):
            seat.do(line)
            tarry.wait(0.3)
        assert {"a deputy's coat", "a belaying pin", "an office lamp"} <= {
            *names(seat.player.items)
        }
        assert "silverfish" in seat.do("s")
        for silverfish in list(seat.player.room.mobs):
            tarry.turn(kill, tarry.world, silverfish, seat.player)
        assert "a chewed agenda" in seat.do("loot")


def test_every_creature_answers_to_a_word_in_its_line(starter_world):
    for mob in (mob for zone in starter_world.zones for mob in zone.mobs):
        assert {*re.findall("[a-z]+", mob.presence.lower())} & {*mob.keywords.split()}, mob.name


def test_the_world_shows_builders_every_behavior(tarry):
    """One kind of breath will do for all."""
    catalog = tarry.world.catalog
    protos = [*catalog.mobs.values(), *catalog.items.values(), *catalog.rooms.values()]
    shown = {re.sub("^breath_.*|:.*", "", name) for each in protos for name in each.behaviors}
    declared = {re.sub("^breath.*", "", each.name) for each in tarry.world.rulebook.all(Behavior)}
    assert declared - shown == set()
