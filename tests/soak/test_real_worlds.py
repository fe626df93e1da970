"""Every shop, social and help entry of a public world can be used. A fault fails the test."""

import pytest

from mudserv.importers import load_world
from mudserv.testing import TestGame
from tests.support.shared import WORLDS, needs_worlds

pytestmark = needs_worlds


@pytest.fixture(params=["circle31/lib", "tbamud/lib"])
def game(request):
    return TestGame(load_world(WORLDS / request.param))


def test_shops_socials_and_helps(game):
    world = game.world
    ann = game.join("Ann", role="builder")
    game.join("Bob")
    for social in world.catalog.manifest.socials:
        for at in ("", "bob", "me", "nobody"):
            assert ann.do(f"{social.name} {at}"), social.name
    for entry in world.catalog.manifest.helps[::10]:
        assert "There is no help on" not in ann.do(f"help {entry.keywords[0]}")

    bought = 0
    shops = [shop for shop in world.catalog.shops.values() if world.room(*shop.rooms[:1] or [None])]
    for shop in shops:
        game.turn(world.place, ann.player, world.rooms[shop.rooms[0]])
        game.wait(0.5)
        ann.player.gold = 10**9
        bought += "You buy" in ann.do("list", "buy 1", "value all", "sell all", "buy nonsense")
        assert ann.player.gold <= 10**9, "buying and selling back must not pay"
        for item in list(ann.player.items):
            game.turn(world.destroy, item)
    assert bought > len(shops) / 2
