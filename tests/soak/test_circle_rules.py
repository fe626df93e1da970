"""The rule sets `circle` and `tbamud` in their stock worlds, against the originals' figures."""

from functools import cache

import pytest
from msgspec.structs import replace

from mudserv.app.arena import Arena
from mudserv.app.startup.rules import RuleChoice
from mudserv.engine.content.terms import Stat
from mudserv.game.characters.creation import new_player
from mudserv.game.characters.skills import set_proficiency
from mudserv.game.fights.engagement import join_battle, withdraw
from mudserv.game.magic.book import Book
from mudserv.game.magic.casting import cast_freely, use_skill
from mudserv.importers import load_world
from mudserv.server.store import Database
from mudserv.testing import TestGame
from tests.support.circle_figures import about, measured, shape
from tests.support.shared import WORLDS, needs_worlds

FOLDERS = {"circle": "circle31", "tbamud": "tbamud"}

pytestmark = [needs_worlds, pytest.mark.parametrize("rule_set", FOLDERS)]

stock = cache(lambda rule_set: load_world(WORLDS / FOLDERS[rule_set]))


def bouts(rule_set, kind):
    database = Database()
    database.upgrade()
    arena = Arena(stock(rule_set), database, RuleChoice(rule_set), [], plain=True)
    arena.admit(new_player(arena.world, "Hero"))
    for case in measured(rule_set, kind):
        arena.turn(shape, arena.world, arena.player, case["player"])
        arena.remember()
        yield case, arena, arena.world.catalog.mobs[case["mob"]["id"]]


def test_plain_fights_go_as_in_the_original(rule_set):
    """The quick tests have the exact chances. A rare hit gets the leeway that its sample needs."""
    rounds = 1200
    for case, arena, proto in bouts(rule_set, "melee"):
        arena.trade_blows(proto, rounds)
        for swings, theirs in ((arena.tally.player, "dealt"), (arena.tally.mob, "taken")):
            ours = [swings.hits / rounds, swings.damage / swings.hits]
            leeway = max(0.05, 3 / swings.hits**0.5)
            assert (ours, swings.count) == (about(case[theirs], leeway), rounds), case
            swings.count = swings.hits = swings.damage = 0
        assert arena.experience_for(proto) == case["experience"], case


def test_spells_and_skills_do_as_much_as_in_the_original(rule_set):
    for case, arena, proto in bouts(rule_set, "ability"):
        mob, harms = arena.bring_on(proto), []
        mob.base[Stat.HEALTH] = 20_000
        arena.turn(use_often, arena.world, arena.player, case["name"], mob, harms)
        assert harms, case
        assert sum(harms) / len(harms) == about(case["harm"]), case


def use_often(world, player, name, mob, harms):
    ability = world.part(Book).all[name]
    set_proficiency(world, player, name, 80)
    mob = player if ability.does("heal") else mob
    for _ in range(6000 if ability.is_skill else 1200):
        mob.health = 10_000
        withdraw(world, player)
        if ability.is_skill:
            use_skill(world, player, ability, mob)
        else:
            if ability.aim.hostile:
                join_battle(world, player, mob)
            cast_freely(world, player, name, None if ability.aim == "foes" else mob)
        harms.append(10_000 - mob.health)


def test_every_spell_in_a_stock_item_is_in_the_book(rule_set):
    book = TestGame(replace(stock(rule_set), zones=()), rule_set=rule_set).world.part(Book)
    items = [item for zone in stock(rule_set).zones for item in zone.items if item.magic]
    assert {name for item in items for name in item.magic.spells if not book.named(name)} == set()
