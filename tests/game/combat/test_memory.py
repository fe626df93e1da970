"""What play leaves behind. The full collector hardly ever runs, so a cycle is a leak."""

import gc

import pytest

from mudserv.engine.world import Item
from mudserv.game.behaviors.aggression import Grudges
from mudserv.game.combat.death import kill
from mudserv.game.followers.pets import adopt_pet
from tests.support.yard import now


@pytest.fixture
def garbage(game):
    """Returns the names of the types that only the collector could free, since the start."""

    def collect():
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        return {type(each).__name__ for each in gc.garbage}

    gc.collect()
    gc.disable()
    yield collect
    gc.set_debug(0)
    gc.garbage.clear()
    gc.enable()


def test_fights_spells_and_deaths_leave_no_cycle(game, garbage):
    ann, bob = game.hero("Ann", "mage", 30), game.hero("Bob", level=10)
    game.group(ann, bob)
    game.turn(adopt_pet, game.world, bob.player, game.beast("dog"))
    for _ in range(3):
        game.thing("whisker", game.beast(level=12, gold="9", flags=["memory", "helper"]))
    ann.do("cast clone", "cast charm rat", "cast fireball 2.rat")
    game.wait(30)
    game.turn(kill, game.world, bob.player)
    game.wait(1000)

    told = ann.read()
    assert all(words in told for words in ("adoringly", "A rat is dead!", "slips away"))
    assert garbage().isdisjoint({"Mob", "Item", "Group", "Timer", "Refused"})


def test_a_players_corpse_is_forgotten_once_it_is_gone(game):
    ann = game.hero()
    game.turn(kill, game.world, ann.player)
    sky = game.world.sky
    game.wait(901)
    gc.collect()
    assert not [each for each in gc.get_objects() if is_lost_item(each, sky)]


def is_lost_item(thing, sky):
    return type(thing) is Item and not thing.present and thing.room.zone.sky is sky


def test_a_grudge_that_has_run_out_is_dropped_at_the_next(game):
    ann, bob = game.hero("Ann"), game.hero("Bob")
    rat = game.beast(health="500", flags=["memory", "sentinel"])
    now(ann, "kill rat")
    now(ann, "flee")
    game.wait(1801)
    bob.do("kill rat")
    assert list(rat.facet(Grudges).until) == [bob.player.id]


def test_nothing_is_kept_for_pets_quests_or_grudges_that_nobody_has(game):
    ann = game.hero()
    rat = game.beast(health="1", flags=["memory", "sentinel"])
    ann.do("north", "south")
    game.wait(20)
    assert not rat.facets
    ann.do("kill rat")
    assert {"pets", "journal"}.isdisjoint(ann.player.facets)
