"""The less travelled branches of shops and services."""

import pytest

from mudserv.engine.content.terms import ItemFlag
from mudserv.engine.world.world import MAX_GOLD
from mudserv.game.sky.calendar import hour_of
from tests.support.scenes import afflict, offered
from tests.support.tables import HOUR


@pytest.fixture
def shopper(game, make):
    make("grocer", 5)
    while hour_of(game.world) != 9:
        game.wait(HOUR)
    seat = game.join("Dee", room=5)
    seat.player.gold = 500
    return seat


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("list rubies", "There is nothing like that for sale."),
        ("buy all.loaf", "Say how many, as in buy 5*bread."),
        ("withdraw all", "Your account holds"),
        ("rent", "There is no inn here."),
    ],
)
def test_what_is_told(shopper, typed, told):
    assert told in shopper.do(typed)


def test_a_sleeping_keeper_serves_nobody(game, shopper):
    game.join("Root", role="admin", room=5).do("force grocer sleep")
    assert shopper.do("list") == "The grocer cannot attend to you just now."


def test_a_keeper_deals_only_with_those_in_sight(game, shopper, make):
    ring = make("ring", shopper)
    game.turn(lambda: game.world.alter(ring, conditions=frozenset({"invisible"})))
    assert "anyone I can't see" in shopper.do("wear ring", "list")


@pytest.mark.parametrize("change", [{"flags": frozenset({ItemFlag.NO_SELL})}, {"cost": 10**8}])
def test_a_keeper_turns_down_what_is_not_for_sale_or_too_dear(game, shopper, make, change):
    sword = make("sword", shopper)
    game.turn(lambda: game.world.alter(sword, **change))
    shopper.do("sell sword")
    assert (sword.holder, shopper.player.gold) == (shopper.player, 500)


def test_an_account_has_a_limit(shopper):
    shopper.player.bank = MAX_GOLD
    assert shopper.do("deposit 5").startswith("An account holds at most")


def test_a_pet_must_be_in_stock_and_paid_for(game, make):
    make("lamb", 13)
    dee = game.join("Dee", room=12)
    assert dee.do("buy wolf") == "There is no such pet here. Try list."
    assert dee.do("buy lamb").endswith("which is more than you have.")


def test_the_action_bar_offers_wares_only_in_a_shop(game, shopper):
    assert "Wares" in offered(game, shopper)
    shopper.do("east")
    assert "Wares" not in offered(game, shopper)


def test_only_what_is_in_stock_is_identified(shopper):
    assert "Never heard of it." in shopper.do("identify ruby")


def test_a_customer_who_cannot_see_cannot_shop(game, shopper):
    afflict(game, shopper.player, "blind")
    assert "loaf" not in shopper.do("list")


def test_nothing_is_sold_with_things_inside_it(game, shopper, make):
    sword = make("sword", shopper)
    make("ring", sword)
    assert shopper.do("sell sword") == "Empty a long sword first."
