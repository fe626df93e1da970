import pytest

from mudserv.engine.content.terms import Condition
from mudserv.engine.world import Affect
from mudserv.game.characters.affects import apply_affect
from mudserv.game.characters.vitals import recovery_factor
from mudserv.game.combat.wounds import lay_low
from mudserv.game.sky.calendar import hour_seconds
from mudserv.game.tuning import tuning
from tests.support.yard import Yard

POISON = Affect(name="poison", level=10, conditions=frozenset({Condition.POISONED}))


def poisoned(rule_set):
    """A player and a mob, each with 1 health that does not come back."""
    game = Yard(rule_set=rule_set, extra=[recovery_factor(lambda world, character: 0)])
    ann, rat = game.hero(), game.beast()
    for each in (ann.player, rat):
        game.hurt(each, 1)
        game.turn(apply_affect, game.world, each, POISON, None)
    return game, ann, rat


def bouts(game, count):
    game.wait(count * tuning(game.world).recovery.ailment_seconds + 1)


def test_under_the_standard_rules_poison_leaves_the_last_health():
    game, ann, rat = poisoned("standard")
    bouts(game, 3)
    assert (ann.player.health, rat.health) == (1, 1)


@pytest.mark.parametrize("rule_set", ["circle", "rom"])
def test_under_the_old_rules_it_lays_low_and_then_kills(rule_set):
    game, ann, rat = poisoned(rule_set)
    bouts(game, 1)
    assert "You fall senseless" in ann.read()
    bouts(game, 8)
    assert ann.read().count("You have been killed!") == 1
    assert not rat.present and ann.player.health == 1 and not ann.player.affects


def test_under_circles_rules_the_helpless_only_bleed():
    game, ann, _ = poisoned("circle")
    bouts(game, 2)
    assert ann.player.health <= -3 and "Poison" in ann.read()
    bouts(game, 1)
    assert "Poison" not in ann.read()


@pytest.mark.parametrize(
    ("rule_set", "luck", "health", "later"),
    [
        ("circle", 0.9, -3, -4),
        ("circle", 0.9, -6, -8),
        ("rom", 0.9, -3, -3),
        ("rom", 0.1, -3, -4),
        ("rom", 0.9, -6, -7),
    ],
)
def test_each_game_bleeds_at_its_own_pace(rule_set, luck, health, later):
    game = Yard(rule_set=rule_set)
    player, game.dice.luck = game.hero().player, luck
    game.turn(lay_low, game.world, player, health)
    game.wait(hour_seconds(game.world) + 1)
    assert player.health == later
