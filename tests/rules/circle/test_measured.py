"""The formulas against the originals' figures. `tests/soak/test_circle_rules.py` fights it out."""

from statistics import fmean

import msgspec
import pytest

from mudserv.engine.content.prototypes import MobProto
from mudserv.engine.content.terms import DamageType, Position, Stat
from mudserv.game.characters.skills import Training
from mudserv.game.ruleset import formulas
from mudserv.game.spawning import spawn_mob
from mudserv.testing import TestGame
from tests.support.circle_figures import about, measured, shape
from tests.support.yard import ZONE

pytestmark = pytest.mark.parametrize("rule_set", ["circle", "tbamud"])


class Sweep:
    """Dice whose every percentage comes up once in a hundred throws, so that chances are exact."""

    thrown = 0

    def random(self):
        self.thrown += 1
        return (self.thrown % 100 + 0.5) / 100


def each_case(rule_set, kind):
    game = TestGame(ZONE, rule_set=rule_set)
    world, player = game.world, game.join("Ann").player
    for case in measured(rule_set, kind):
        shape(world, player, case["player"])
        proto = msgspec.convert(
            {"name": "a foe", "keywords": "foe", "id": 1} | case.get("mob", {}), MobProto
        )
        yield case, formulas(world), player, spawn_mob(world, proto, player.room)


def rate(rules, trial, *arguments):
    usual, rules.world.rng = rules.world.rng, Sweep()
    share = fmean(trial(*arguments) for _ in range(100))
    rules.world.rng = usual
    return share


def test_hit_rates_damage_and_experience(rule_set):
    for case, rules, player, mob in each_case(rule_set, "melee"):
        for one, other, (hits, harm) in (
            (player, mob, case["dealt"]),
            (mob, player, case["taken"]),
        ):
            blows = (rules.blow_damage(one, other, 1) for _ in range(600))
            mean = fmean(rules.damage_taken(other, each, DamageType.BASH, one) for each in blows)
            assert rate(rules, rules.hits, one, other) == about(hits), case
            assert (mean, rules.attacks(one)) == (about(harm, 0.07), 1), case
        (reward,) = rules.kill_rewards(mob, [player])
        assert rules.limited_reward(player, reward) == case["experience"], case


def test_saving_throws(rule_set):
    spells = {
        "paralysis": ("charm person", False),
        "rod": ("sleep", True),
        "spell": ("sleep", False),
    }
    for case, rules, player, mob in each_case(rule_set, "saves"):
        for kind, (spell, from_item) in spells.items():
            ours = [rate(rules, rules.saves, each, spell, 1, from_item) for each in (player, mob)]
            assert ours == about(case[kind], 0, 0.007), (kind, case)


def test_what_a_level_brings(rule_set):
    pools, times = (Stat.HEALTH, Stat.MANA, Stat.MOVES), 600
    for case, rules, player, _ in each_case(rule_set, "level"):
        before, training = dict(player.base), player.facet(Training)
        training.practices, player.level = 0, player.level - 1
        for _ in range(times):
            rules.change_level(player, player.level + 1)
        gains = [player.base[pool] - before[pool] for pool in pools] + [training.practices]
        assert [each / times for each in gains] == about(case["gains"]), case


def test_an_hours_recovery(rule_set):
    positions = (Position.SLEEPING, Position.RESTING, Position.SITTING, Position.STANDING)
    for case, rules, player, _ in each_case(rule_set, "level"):
        for player.position, figures in zip(positions, case["recovery"], strict=True):
            assert list(rules.recovery(player).values()) == figures, case
