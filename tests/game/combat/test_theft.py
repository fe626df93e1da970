"""Stealing things, and from whom."""

import pytest

from mudserv.game.characters.skills import set_proficiency
from tests.support.yard import CHAPEL, now


@pytest.fixture
def thief(game):
    ann = game.hero(class_name="thief", level=20)
    set_proficiency(game.world, ann.player, "steal", 80)
    return ann


def test_a_light_thing_is_easier_to_steal_than_a_heavy_one(game, thief):
    rat = game.beast(level=20)
    pea, brick = game.thing("pea", rat, weight=0), game.thing("brick", rat, weight=45)
    game.dice.luck = 0.6
    assert thief.do("steal pea rat") == "You slip a pea away from a rat."
    now(thief, "steal brick rat")
    assert (pea.holder, brick.holder, rat.opponent) == (thief.player, rat, thief.player)


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"flags": ["no_drop"]}, "You cannot work a gem loose."),
        ({"flags": ["quest"]}, "You cannot work a gem loose."),
        ({"weight": 9000}, "more weight than you can carry"),
    ],
)
def test_what_could_not_be_given_cannot_be_stolen(game, thief, fields, told):
    rat = game.beast()
    gem = game.thing("gem", rat, **fields)
    assert told in thief.do("steal gem rat") and gem.holder is rat and rat.opponent is None


def test_nobody_is_robbed_in_the_middle_of_a_fight(game, thief):
    game.beast(health="900")
    game.hero("Bob").do("kill rat")
    assert thief.do("steal coins rat") == "A rat will not keep still."


def test_a_peaceful_room_guards_a_purse_even_where_theft_is_allowed(game, thief):
    game.allow(player_theft=True)
    game.hero("Bob", room=CHAPEL)
    assert thief.do("north", "east", "steal coins bob").endswith("This is a place of peace.")
