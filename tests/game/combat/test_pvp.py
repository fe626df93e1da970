"""Players cannot harm or rob each other, by any route, unless the operator allows it."""

import pytest

from mudserv.game.characters.skills import set_proficiency
from mudserv.game.followers.pets import adopt_pet
from mudserv.game.magic.casting import cast_freely
from tests.support.tables import ABILITIES
from tests.support.yard import LANE, YARD, now

NO = "Players may not harm each other here, nor each other's pets."


def with_pet(game, seat, keywords="dog"):
    pet = game.beast(keywords, level=5)
    game.turn(adopt_pet, game.world, seat.player, pet)
    return pet


def state_of(character):
    return character.health, character.room, character.opponent, list(character.affects)


def test_no_hostile_spell_or_skill_touches_a_player_or_their_pet(game):
    ann, bob = game.hero("Ann", "mage", 60), game.hero("Bob")
    dog = with_pet(game, bob)
    game.thing("pin", ann.player, "wield", weapon={"damage": "1"})
    before = state_of(bob.player), state_of(dog)
    for ability in filter(lambda each: each.aim.hostile, ABILITIES.values()):
        set_proficiency(game.world, ann.player, ability.name, 100)
        for name in ("bob", "dog"):
            told = now(ann, f"{ability.verb or f'cast {ability.name!r}'} {name}")
            assert told in (NO, "There is nobody here to use that on.", "Try: whirlwind")
    assert (state_of(bob.player), state_of(dog)) == before


def test_an_area_spell_passes_over_players(game):
    ann, bob = game.hero("Ann", "cleric", 10), game.hero("Bob")
    rat, before = game.beast(health="500"), bob.player.health
    ann.do("cast earthquake")
    assert (rat.health < 500, bob.player.health) == (True, before)


@pytest.mark.parametrize("kind", ["wand", "scroll"])
def test_an_item_is_not_spent_on_a_player(game, kind):
    ann, _ = game.hero("Ann"), game.hero("Bob")
    item = game.thing(kind, ann.player, kind=kind, magic={"spells": ["fireball"]})
    assert ann.do(f"use {kind} bob") == NO
    assert (item.present, item.proto.magic.charges) == (True, 1)


def test_a_pet_cannot_be_ordered_to_do_it(game):
    ann, bob = game.hero("Ann"), game.hero("Bob")
    with_pet(game, ann)
    assert "A dog cannot do that just now." in ann.do("order dog kill bob")
    assert bob.player.opponent is None


def test_nobody_takes_a_mobs_side_against_a_player(game):
    ann, bob = game.hero("Ann", "cleric", 20), game.hero("Bob")
    set_proficiency(game.world, ann.player, "rescue", 100)
    game.beast(health="500")
    game.beast("wolf", flags=["attacks_evil", "sentinel"])
    bob.do("kill rat")
    assert ann.do("assist rat") == NO
    assert ann.do("cast cure light rat") == "You may not take sides against Bob."
    assert ann.do("cast sanctuary wolf") == "A wolf would only turn it against someone else."
    assert ann.do("rescue rat") == "A rat needs no rescue by you."


def test_only_the_willing_and_the_harmless_are_summoned(game):
    ann, bob = game.hero("Ann", "cleric", 20), game.hero("Bob")
    wolf = game.beast("wolf", room=LANE, flags=["attacks_evil", "sentinel"])
    game.turn(game.world.place, bob.player, wolf.room)
    assert "You can summon only the players in your group." in now(ann, "cast summon bob")
    assert "Nothing seems to come of it." in now(ann, "cast summon wolf")

    bob.do("south")
    game.group(ann, bob)
    bob.do("north")
    now(ann, "cast summon bob")
    assert (bob.player.room.id, wolf.room.id) == (YARD, LANE)


def test_a_charmed_mob_goes_home_when_the_charm_ends(game):
    ann, wolf = game.hero("Ann", "mage", 20), game.beast("wolf")
    game.turn(cast_freely, game.world, ann.player, "charm person", wolf)
    ann.do("north")
    assert wolf.room.id == LANE
    ann.do("quit")
    assert (wolf.room.id, wolf.leader, wolf.affects) == (YARD, None, {})


def test_theft_and_killing_are_allowed_separately(game):
    ann, bob = game.hero("Ann", "thief", 20), game.hero("Bob")
    bob.player.gold = 10
    assert "may not rob each other" in ann.do("steal coins bob")
    game.allow(player_theft=True)
    assert ann.do("steal coins from bob") == "You lift 1 coin from Bob."
    assert (bob.read(), bob.player.gold) == ("", 9)
    assert now(ann, "kill bob") == NO


def test_an_aggressor_is_an_outlaw_to_the_guards(game):
    game.allow(player_killing=True)
    ann, bob = game.hero("Ann", level=30), game.hero("Bob", level=30)
    guard = game.beast("guard", level=30, behaviors=["guard"])
    ann.do("kill bob")
    game.wait(10)
    assert guard.opponent is ann.player
    assert "outlaw" not in bob.player.affects


def test_where_players_may_kill_they_may_also_take_a_mobs_side(game):
    game.allow(player_killing=True)
    ann, bob, _ = game.hero("Ann", "cleric", 20), game.hero("Bob"), game.beast(health="500")
    bob.do("kill rat")
    assert "You cast cure light on a rat" in ann.do("cast cure light rat")
