"""What a player gives to a pet is never lost, however the two are parted."""

import pytest
from msgspec import Raw
from msgspec.structs import replace

from mudserv.engine.content.terms import Condition, Sex
from mudserv.engine.world import Affect, everything_in
from mudserv.engine.world.world import MAX_GOLD
from mudserv.game.characters.affects import apply_affect, seconds_left
from mudserv.game.characters.presence import extract
from mudserv.game.combat.death import kill
from mudserv.game.followers import pets
from tests.support.store_world import load, names
from tests.support.yard import Yard, now


@pytest.fixture
def ann(game):
    ann = game.hero()
    game.turn(lambda: game.world.pay(100, payer=None, payee=ann.player))
    game.thing("cap", ann.player, slots=["head"])
    return ann


@pytest.fixture
def dog(game, ann):
    dog = game.beast("dog")
    game.turn(pets.adopt_pet, game.world, ann.player, dog)
    ann.do("give 60 coins dog", "give cap dog", "order dog wear cap")
    assert (names(dog.worn), dog.gold) == (["a cap"], 60)
    return dog


def wealth(player):
    return names(player.items), names(player.worn), player.gold


def after_crash(game, *mobs):
    """Its world has the prototypes of only these mobs."""
    later = Yard(database=game.database)
    zone = next(iter(game.world.catalog.zones.values()))
    if mobs:
        later.world.catalog.put(replace(zone, mobs=tuple(each.proto for each in mobs)))
    return later


@pytest.mark.parametrize("parting", ["quit", "crash"])
def test_a_pet_returns_as_it_was_and_its_coins_are_with_its_owner(game, ann, dog, parting):
    dog.sex, dog.base = Sex.FEMALE, dog.base | {"health": 77}
    game.hurt(dog, dog.health - 3)
    game.turn(apply_affect, game.world, dog, Affect(name="armor", modifiers={"armor": 20}), 500)
    game.thing("bone", ann.player)
    now(ann, "give bone dog")
    if parting == "quit":
        now(ann, "quit")
        assert not dog.room.items
    else:
        game = after_crash(game, dog)

    owner = game.come_back().player
    [pet] = owner.pets
    assert (wealth(owner), wealth(pet)) == (([], [], 100), (["a bone"], ["a cap"], 0))
    assert (pet.sex, pet.health, pet.stats) == (dog.sex, dog.health, dog.stats)
    assert 490 < seconds_left(game.world, pet, "armor") <= 500


def test_a_pet_that_was_stored_as_only_its_prototype_returns(game, ann):
    dog = game.beast("dog")
    ann.player.facets["pets"] = Raw(b'{"pets": [%d]}' % dog.proto.id)
    now(ann, "quit")
    assert [pet.proto for pet in game.come_back().player.pets] == [dog.proto]


def test_a_pet_that_the_world_lacks_waits_until_it_is_back(game, ann, dog):
    without = after_crash(game)
    seat = without.come_back()
    assert not seat.player.pets
    seat.do("quit")
    assert names(after_crash(without, dog).come_back().player.pets[0].worn) == ["a cap"]


def test_after_a_crash_it_is_all_with_the_owner(game, ann, dog):
    later = after_crash(game)
    assert not later.world.entities
    assert wealth(load(later, "Ann")) == (["a cap"], [], 100)


def test_a_dismissed_pet_hands_it_back(game, ann, dog):
    assert "A dog leaves you what it was carrying." in now(ann, "dismiss dog")
    assert wealth(ann.player) == wealth(load(after_crash(game), "Ann")) == (["a cap"], [], 100)


def test_so_does_one_that_is_taken_out_of_the_game(game, ann, dog):
    game.turn(extract, game.world, dog)
    assert wealth(ann.player) == (["a cap"], [], 100)


def test_it_outlasts_the_pets_corpse_and_is_not_also_with_the_owner(game, ann, dog):
    game.turn(kill, game.world, dog)
    game.wait(301)
    assert sorted(names(ann.player.room.items)) == ["60 coins", "a cap"]
    assert wealth(load(after_crash(game), "Ann")) == ([], [], 40)


def test_what_a_pet_passes_on_is_no_longer_its_owners(game, ann, dog):
    game.hero("Bob")
    now(ann, "order dog give 50 coins bob")
    later = after_crash(game)
    assert (load(later, "Ann").gold, load(later, "Bob").gold) == (50, 50)


def test_a_charmed_mob_hands_back_only_what_it_was_given(game, ann):
    ogre = game.beast("ogre", gold="500")
    game.thing("club", ogre)
    charm = Affect(name="charm", conditions=frozenset({Condition.CHARMED}))
    game.turn(pets.bind, game.world, ann.player, ogre, charm, 10)
    ann.do("give 60 coins ogre", "give cap ogre")
    game.wait(11)
    assert wealth(ann.player) == (["a cap"], [], 100)
    assert (names(everything_in(ogre)), ogre.gold) == (["a club"], 500)


def test_an_owner_keeps_room_in_the_purse_for_what_pets_hold(game, ann, dog):
    game.turn(lambda: game.world.pay(MAX_GOLD - 100, payer=None, payee=ann.player))
    bob = game.hero("Bob")
    bob.player.gold = 5
    assert "cannot hold that many" in bob.do("give 5 coins ann")
    now(ann, "dismiss dog")
    assert ann.player.gold == MAX_GOLD
