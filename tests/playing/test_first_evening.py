"""Each class can get through the tutorial and on to level 5, by reading and typing alone."""

from random import Random

import pytest

from mudserv.game.tuning import classes
from mudserv.testing import TestGame
from tests.playing.newcomer import Newcomer

AN_EVENING = 2 * 3600


@pytest.mark.parametrize("class_name", classes())
def test_a_newcomer_finishes_the_tutorial_and_reaches_level_five(starter_world, class_name):
    game = TestGame(starter_world, seed=6)
    bot = Newcomer(game, class_name, Random(6))
    bot.follow_the_tutorial()
    assert bot.type("quest history").splitlines() == ["Any Other Business", "Induction"]
    zone = bot.seek_a_hunting_ground()
    while bot.level < 5:
        assert game.clock.seconds() < AN_EVENING, "\n".join(bot.transcript[-60:])
        bot.hunt_a_room(zone)
