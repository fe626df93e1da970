"""What one player can heap up is bounded, and so is the work of their login."""

from mudserv.engine.world import everything_in
from mudserv.game.followers.pets import adopt_pet
from mudserv.game.items import carrying
from tests.support.store_world import after_crash, load, names
from tests.support.yard import Yard, now


def test_coins_put_in_one_place_make_one_pile(game, ann, bob, make, village):
    bag = make("bag", ann)
    ann.player.gold = bob.player.gold = 100

    assert ann.do(*["put 1 coin bag"] * 30).endswith("You put 1 coin in " + bag.name + ".")
    ann.do("drop 5 coins"), bob.do("drop 7 coins")

    later = after_crash(game, village)
    assert names(bag.items) == names(everything_in(load(later, "Ann")))[1:] == ["30 coins"]
    for world in (game.world, later.world):
        assert [each.name for each in world.rooms[1].items if each.proto.coins] == ["12 coins"]
    ann.do("get all bag", "get coins")
    assert ann.player.gold == 107


def test_what_is_in_bags_and_with_pets_counts_toward_one_limit(monkeypatch):
    monkeypatch.setattr(carrying, "MAX_BELONGINGS", 5)
    game = Yard()
    ann, dog = game.hero(), game.beast("dog")
    game.turn(adopt_pet, game.world, ann.player, dog)
    game.thing("bag", ann.player, container={"capacity": 99})
    sack = game.thing("sack", dog.room, container={"capacity": 99})
    for holder in (sack, sack, dog.room, dog.room, dog.room, dog.room, dog.room):
        game.thing("feather", holder, weight=0)
    ann.do("get feather", "put feather bag", "get feather", "give feather dog")

    assert ann.do("get sack") == "You cannot carry any more things."
    assert "You cannot carry any more things." in ann.do("get all.feather")
    assert "cannot do that" in now(ann, "order dog get feather")
    assert "You get a feather" in now(ann, "get feather bag")
    assert "You get a feather" in ann.do("drop feather", "get feather")
    assert ann.player.held + dog.held == len([*everything_in(ann.player), *dog.items]) == 5
