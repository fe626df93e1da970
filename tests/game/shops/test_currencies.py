"""Shops, banks and help in a game with money of its own."""

import pytest

from mudserv.game.quests.quests import POINTS, Journal
from mudserv.testing import TestGame
from tests.support.store_world import log_in

DOCK = """
id = 1
name = "Dock"
rooms = [{ id = 1, name = "Dock", terrain = "inside", flags = ["lit"], behaviors = ["bank"] }]
items = [{ id = 1, name = "a wrench", keywords = "wrench", cost = 10 }]
[[shops]]
id = 1
rooms = [1]
products = [1]
buys = [{ kind = "other" }]
markup = 1.0
currency = "scrip"
"""
RULES = {
    "terms": """
    [currencies]
    gold = { one = "credit", many = "credits" }
    scrip = { one = "scrip", many = "scrip" }
    """
}


@pytest.fixture
def game():
    return TestGame(DOCK, rules=RULES)


@pytest.fixture
def ann(game):
    seat = game.join("Ann")
    game.turn(lambda: game.world.pay(100, payer=None, payee=seat.player))
    game.turn(lambda: game.world.pay(15, payer=None, payee=seat.player, currency="scrip"))
    return seat


def test_a_shop_deals_in_its_own_currency(ann):
    gold = ann.player.gold
    assert "10 scrip" in ann.do("list") and "You have 15 scrip." in ann.do("list")
    assert ann.do("buy wrench") == "You buy a wrench for 10 scrip."
    assert "too light" in ann.do("buy wrench")
    assert ann.do("sell wrench").endswith("scrip.") and ann.player.gold == gold


def test_a_bank_keeps_each_currency_apart_and_through_a_crash(game, ann):
    assert "now holds 15 scrip" in ann.do("deposit all scrip")
    assert "no scrip" in ann.do("deposit 1 scrip") and "7 credits" in ann.do("deposit 7")
    assert "does not deal in quest points" in ann.do("deposit 1 quest point")
    ann = log_in(TestGame(DOCK, rules=RULES, database=game.database), "Ann")
    assert ann.do("withdraw 16 scrip").endswith("Your account holds 15 scrip.")
    ann.do("withdraw 5 scrip")
    assert ann.do("balance") == "Your account holds 7 credits and 10 scrip."


def test_split_and_help_do_not_say_coins(game, ann):
    game.join("Bob").do("follow ann")
    assert "5 credits each" in ann.do("group bob", "split 10 credits")
    assert ann.do("split 10 buns") == "Only money can be split."
    assert "coin" not in ann.do("help give", "help drop", "help split", "help bank").lower()


def test_quest_points_from_an_old_journal_move_to_the_purse_once(game, ann):
    ann.player.facet(Journal).points = 7
    game.turn(lambda: game.world.save(ann.player, durable=True))
    for _ in range(2):
        game = TestGame(DOCK, rules=RULES, database=game.database)
        assert log_in(game, "Ann").player.balance(POINTS) == 7
