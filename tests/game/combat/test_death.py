from mudserv.engine.world import everything_in
from mudserv.game.combat.corpses import give_back
from mudserv.game.combat.death import kill
from mudserv.game.ruleset import formulas
from tests.support.store_world import load
from tests.support.yard import HOME, YARD, Yard


def slain(game, level=10):
    ann = game.hero(level=level)
    game.thing("cap", ann.player, "head", slots=["head"])
    game.thing("rake", ann.player)
    game.turn(lambda: game.world.pay(50, payer=None, payee=ann.player))
    game.turn(kill, game.world, ann.player)
    return ann


def holdings(holder):
    return sorted(item.name for item in everything_in(holder))


def test_a_player_wakes_at_home_and_the_corpse_keeps_everything(game):
    bob = game.hero("Bob")
    ann = slain(game)

    assert "Your corpse lies at Yard." in ann.read()
    assert bob.read().endswith("Ann is dead!")
    assert (ann.player.room.id, ann.player.gold, holdings(ann.player)) == (HOME, 0, [])
    (corpse,) = game.world.rooms[YARD].items
    assert holdings(corpse) == ["50 coins", "a cap", "a rake"]
    assert all(item.durable for item in (corpse, *corpse.items))


def test_a_newcomer_wakes_beside_the_corpse_and_it_goes_once_emptied(game):
    ann = slain(game, level=1)
    ann.do("get all corpse")
    assert (holdings(ann.player), ann.player.gold) == (["a cap", "a rake"], 50)
    assert not ann.player.room.items


def test_death_costs_experience_but_never_a_level(game):
    ann = game.hero(level=10)
    ann.player.experience += 3000
    game.turn(kill, game.world, ann.player)
    assert "You have lost 2,850 experience." in ann.read()
    game.turn(kill, game.world, ann.player)
    assert (ann.player.level, ann.player.experience) == (
        10,
        formulas(game.world).experience_for(ann.player, 10),
    )


def test_belongings_come_back_when_the_corpse_decays(game):
    ann = slain(game)
    game.wait(901)
    assert (holdings(ann.player), ann.player.gold) == (["a cap", "a rake"], 50)
    assert not game.world.rooms[YARD].items


def test_belongings_wait_for_an_owner_who_is_away(game):
    slain(game).do("quit")
    game.wait(5000)
    assert not game.world.entities, "an absent player's things take no room in the game"
    assert not Yard(database=game.database).world.entities

    player = game.come_back().player
    assert (holdings(player), player.gold) == (["a cap", "a rake"], 50)


def test_a_login_that_overlaps_the_end_of_a_corpse_gets_its_contents(game):
    ann = slain(game)
    ann.do("quit")
    (corpse,) = game.world.rooms[YARD].items
    game.world.turns.run(give_back.handler, game.world, corpse, "")
    assert holdings(game.come_back().player) == ["a cap", "a rake"]


def test_only_the_owner_may_loot_unless_theft_is_allowed(game):
    slain(game)
    bob = game.hero("Bob")
    assert bob.do("get all corpse") == "Only its owner may take from the corpse of Ann."
    assert "no fit offering" in bob.do("sacrifice corpse")
    assert "cannot take" in bob.do("get corpse")
    game.allow(player_theft=True)
    bob.do("get all corpse")
    assert bob.player.gold == 50


def test_no_mob_or_spell_takes_a_players_corpse(game):
    slain(game)
    bob = game.hero("Bob", "cleric", 40)
    game.beast(behaviors=["corpse_eater", "scavenger", "janitor"])
    assert "That needs the corpse of a creature." in bob.do("cast animate dead")
    game.dice.luck = 0.01
    game.wait(100)
    (corpse,) = game.world.rooms[YARD].items
    assert len(corpse.items) == 3


def test_a_corpse_follows_a_rename_and_goes_with_a_removal(game):
    ann = slain(game)
    ann.do("quit")
    game.turn(game.world.rename_player, load(game, "Ann"), "Bea")
    assert "Only its owner" in game.hero("Ann").do("get rake corpse")
    bea = game.come_back("Bea")
    game.turn(game.world.place, bea.player, game.world.rooms[YARD])
    assert bea.do("get rake corpse", "quit").startswith("You get a rake")
    game.turn(game.world.delete_player, load(game, "Bea"))
    assert not game.world.rooms[YARD].items


def test_containers_nested_to_the_limit_stay_with_the_dead(game):
    ann = game.hero(level=10)
    holder = ann.player
    for _ in range(21):
        holder = game.thing("bag", holder, container={"capacity": 99})
    game.turn(kill, game.world, ann.player)
    assert (ann.player.room.id, len(holdings(ann.player))) == (HOME, 21)


def test_a_mobs_corpse_rots_but_spills_what_a_player_has_owned(game):
    ann, rat = game.hero(), game.beast()
    game.thing("whisker", rat)
    game.thing("rake", ann.player)
    ann.do("give rake rat")
    game.turn(kill, game.world, rat)
    game.wait(301)
    assert holdings(ann.player.room) == ["a rake"]


def test_autoloot_and_autosac(game):
    ann, rat = game.hero(), game.beast(health="1")
    game.thing("whisker", rat)
    ann.do("autoloot", "autosac", "kill rat")
    assert holdings(ann.player) == ["a whisker"]
    assert not ann.player.room.items


def test_killing_the_wicked_makes_one_good(game):
    ann = game.hero()
    game.beast(health="1", alignment=-1000)
    ann.do("kill rat")
    assert ann.player.alignment == 20
