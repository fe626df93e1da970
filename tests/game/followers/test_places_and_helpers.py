"""Guilds, the law, pets' names, and mobs that take sides."""

import pytest

from mudserv.game.combat.melee import volley
from mudserv.game.fights.engagement import join_battle
from mudserv.game.followers.pets import adopt_pet
from tests.support.yard import HOME, LANE, YARD, ZONE, Yard


def with_lane(fields):
    return Yard(ZONE.replace('name = "Lane"', f'name = "Lane", {fields}'))


def test_a_guild_admits_only_its_class():
    game = with_lane('guild = "mage"')
    assert "Only members" in game.hero().do("north")
    assert "Lane" in game.hero("Bob", "mage").do("north")


def test_the_law_keeps_out_an_aggressive_pet():
    game = with_lane('flags = ["law"]')
    ann, dog, wolf = game.hero(), game.beast("dog"), game.beast("wolf", flags=["aggressive"])
    for pet in (dog, wolf):
        game.turn(adopt_pet, game.world, ann.player, pet)
    assert "does not let a wolf in" in ann.do("north")
    assert (dog.room.id, wolf.room.id) == (LANE, YARD)


def test_a_pet_answers_to_its_name_for_good():
    game = with_lane(f"pet_room = {HOME}")
    game.beast("dog", room=HOME)
    ann, _ = game.hero(room=LANE), game.hero("Bob")
    ann.player.gold = 1000
    assert "one word of up to 20 letters" in ann.do("buy dog r2d2")
    assert "a player's name" in ann.do("buy dog bob")
    assert "no such pet" in ann.do("buy cat Rex")
    ann.do("buy dog", "buy dog Rex", "quit")
    ann = game.come_back()
    assert [pet.keywords for pet in ann.player.pets] == ["dog", "dog rex"]
    ann.do("dismiss rex", "quit")
    assert [pet.keywords for pet in game.come_back().player.pets] == ["dog"]


@pytest.mark.parametrize(
    ("helper", "joins"),
    [
        ({"flags": ["helps_race"], "race": "orc"}, "Ann"),
        ({"flags": ["helps_race"], "race": "elf"}, None),
        ({"flags": ["helps_alignment"], "alignment": -400}, "Ann"),
        ({"flags": ["helps_alignment"]}, None),
        ({"flags": ["helps_kind"], "race": "orc"}, None),
        ({"flags": ["helps_players"], "level": 5}, "a orc"),
        ({"flags": ["helps_players"], "level": 4}, None),
    ],
)
def test_who_joins_a_fight(helper, joins):
    game = Yard()
    ann, orc = game.hero(level=20), game.beast("orc", race="orc", alignment=-900, level=10)
    other = game.beast("other", **helper)
    game.turn(join_battle, game.world, ann.player, orc)
    game.wait(2.5)
    assert (other.opponent and other.opponent.name) == joins


@pytest.mark.parametrize("flags", [[], ["area_attack"]])
def test_an_area_attack_reaches_all_who_fight_it(flags):
    game = Yard()
    ann, bob, cy = game.hero(), game.hero("Bob"), game.hero("Cy")
    ogre = game.beast("ogre", flags=flags)
    for seat in (ann, bob):
        game.turn(join_battle, game.world, seat.player, ogre)
    game.turn(volley, game.world, ogre, ann.player)
    assert [seat.read().count(" you.") for seat in (ann, bob, cy)] == [1, len(flags), 0]
