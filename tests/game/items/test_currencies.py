"""A second currency changes hands as the main one does."""

import pytest

from mudserv.engine.content.terms import Currency
from tests.support.store_world import names
from tests.support.yard import YARD, Yard

TERMS = {"terms": 'currencies.scrip = { one = "chit", many = "chits" }'}
SCRIP = Currency("scrip")


@pytest.fixture
def game():
    return Yard(rules=TERMS)


@pytest.fixture
def ann(game):
    ann = game.hero()
    for currency in ("gold", "scrip", "quest_points"):
        game.turn(lambda c=currency: game.world.pay(20, payer=None, payee=ann.player, currency=c))
    return ann


def test_it_is_given_and_split(game, ann):
    bob = game.hero("Bob")
    assert ann.do("give 4 chits bob") == "You give 4 chits to Bob."
    game.group(ann, bob)
    assert ann.do("split 6 chits") == "You split 6 chits: 3 chits each."
    assert ann.do("give 14 chits to bob") == "You have only 13 chits."
    assert (ann.player.balance(SCRIP), bob.player.balance(SCRIP)) == (13, 7)


def test_its_piles_stay_apart_from_the_main_ones_also_after_a_crash(game, ann):
    game.thing("bag", ann.player, kind="container", container={"capacity": 9})
    ann.do("drop 3 chits", "drop 5 coins", "drop 1 chit", "put 2 chits in bag")
    later = Yard(rules=TERMS, database=game.database)
    assert sorted(names(later.world.rooms[YARD].items)) == ["4 chits", "5 coins"]

    back = later.come_back()
    gold = back.player.gold
    back.do("get all", "get chits from bag")
    assert (back.player.balance(SCRIP), back.player.gold) == (20, gold + 5)


def test_no_mob_takes_it_and_quest_points_stay_with_whoever_earned_them(game, ann):
    game.beast()
    assert ann.do("give 1 chit rat") == "A rat has no use for chits."
    assert ann.do("drop 2 quest points") == "Your quest points cannot change hands."


def test_a_pile_waits_while_the_rules_lack_its_currency(game, ann):
    ann.do("drop 3 chits")
    back = Yard(database=game.database).come_back()
    assert back.do("get chits") == "That money is no longer good here."
    assert "3 chits" in back.do("examine chits")
