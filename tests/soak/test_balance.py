"""Seeded duels, at every level, against the mobs of each family of worlds."""

import statistics
from functools import cache

import pytest

from mudserv.engine.content.bundled import STARTER_WORLD
from tests.support.duels import Arena, fightable_mobs, ordinary_mob, sample
from tests.support.shared import WORLDS, needs_worlds
from tests.support.tables import CLASSES

FAMILIES = ["circle31/lib", "tbamud/lib", "merc/area", "envy/area", "rom24/area"]

mobs_of = cache(lambda path: sample(fightable_mobs(path), 1, 60, 25))


@pytest.mark.parametrize("class_name", CLASSES)
def test_an_ordinary_mob_is_beaten_at_a_price(class_name):
    arena = Arena(class_name)
    outcomes = [arena.duel(ordinary_mob(level)) for level in range(1, 61, 4)]
    assert all(each.won for each in outcomes)
    assert 0.08 < statistics.median(each.health_lost for each in outcomes) < 0.45
    assert 3 <= statistics.median(each.rounds for each in outcomes) <= 10


@pytest.mark.parametrize("class_name", CLASSES)
@pytest.mark.parametrize(
    "path", [STARTER_WORLD, *[pytest.param(WORLDS / each, marks=needs_worlds) for each in FAMILIES]]
)
def test_a_fight_that_consider_does_not_warn_of_can_be_won(path, class_name):
    arena = Arena(class_name)
    outcomes = [arena.duel(mob) for mob in mobs_of(path)]
    unwarned = [each.won for each in outcomes if each.threat < 2]
    assert len(unwarned) >= len(outcomes) / 2
    assert statistics.mean(unwarned) >= 0.8
