"""The less travelled branches of groups and pets."""

import pytest

from mudserv.engine.world import Refused
from mudserv.game.followers import groups, pets
from mudserv.game.ruleset import formulas
from tests.support.scenes import scene
from tests.support.yard import LANE, now


@pytest.fixture
def band(game):
    """Ann leads Bob in a group. Cyd follows nobody."""
    heroes = {name: game.hero(name.title()) for name in ("ann", "bob", "cyd")}
    game.group(heroes["ann"], heroes["bob"])
    heroes["ann"].player.gold = 50
    return heroes


@pytest.mark.parametrize(
    ("who", "typed", "told"),
    [
        ("bob", "follow", "You are following Ann."),
        ("bob", "follow ann", "You already follow Ann."),
        ("bob", "group cyd", "You cannot lead a group while you follow Ann."),
        ("ann", "group", "Level"),
        ("ann", "group all", "Nobody who follows you is waiting to join."),
        ("ann", "group zed", "Nobody here is called 'zed'."),
        ("ann", "group bob", "Bob is with you already."),
        ("ann", "ungroup zed", "Nobody called 'zed' follows you."),
        ("ann", "split 1", "That is too little to share."),
        ("cyd", "ungroup", "You are in no group that you can leave."),
        ("cyd", "gtell hello", "You are in no group."),
        ("cyd", "split 10", "Nobody from your group is here."),
    ],
)
def test_what_is_told(band, who, typed, told):
    assert told in now(band[who], typed)


def test_a_member_who_is_away_is_marked(game, band):
    assert "elsewhere" not in now(band["ann"], "group")
    game.turn(game.world.place, band["bob"].player, game.world.rooms[LANE])
    assert now(band["ann"], "group").endswith("elsewhere")


def test_followers_are_limited_and_let_go_when_their_leader_quits(band, monkeypatch):
    monkeypatch.setattr(groups, "MAX_FOLLOWERS", 1)
    assert now(band["cyd"], "follow ann") == "Ann can lead no more than 1."
    now(band["ann"], "quit")
    assert band["bob"].player.leader is None


def test_an_order_goes_to_the_pet_that_is_named():
    game, ann = scene()
    cat, dog = game.beast("cat"), game.beast("dog")
    for pet in (cat, dog):
        game.turn(pets.adopt_pet, game.world, ann.player, pet)
    now(ann, "order dog sit")
    assert (cat.position, dog.position) == ("standing", "sitting")
    game.wait(2)
    now(ann, "order dog follow me")
    assert dog.leader is ann.player


def test_one_in_no_group_is_told_how_to_make_one(band):
    assert band["cyd"].do("group").startswith("You are in no group.")


def test_nobody_goes_on_following_one_who_has_left(band):
    band["cyd"].do("follow ann")
    band["ann"].do("quit")
    assert band["cyd"].player.leader is None


def test_a_pet_keeps_no_pets_and_a_player_only_so_many():
    game, ann = scene()
    dogs = [game.beast("dog") for _ in range(formulas(game.world).max_pets(ann.player))]
    for dog in dogs:
        game.turn(pets.adopt_pet, game.world, ann.player, dog)
    for master, refusal in ((dogs[0], "keeps no servants"), (ann.player, "any more followers")):
        with pytest.raises(Refused, match=refusal):
            pets.check_room_for_pet(game.world, master)


def test_a_purged_mob_leaves_behind_what_a_player_has_owned():
    game, ann = scene(carried={"pea": {}}, mobs={"rat": {}})
    (rat,) = ann.player.room.mobs
    game.thing("bone", rat)
    ann.do("give pea rat")
    game.turn(pets.purge, game.world, rat)
    assert [item.name for item in ann.player.room.items] == ["a pea"]
