"""What a kill earns, what a level brings, what death costs, and how fast one recovers."""

import pytest

from mudserv.engine.content.terms import Stat
from mudserv.game.characters.progress import gain_experience
from mudserv.game.characters.skills import Training
from mudserv.game.combat.death import kill
from tests.support.yard import Yard


def earned(game, seats, **foe):
    before = [seat.player.experience for seat in seats]
    game.turn(kill, game.world, game.beast(**{"level": 10} | foe), seats[0].player)
    return [seat.player.experience - had for seat, had in zip(seats, before, strict=True)]


@pytest.mark.parametrize(
    ("level", "foe", "experience"),
    [
        (10, {}, 1000),
        (13, {}, 700),
        (8, {}, 1200),
        (4, {}, 1500),
        (21, {}, 0),
        (10, {"experience": 300}, 300),
        (10, {"experience": 9000}, 2000),
        (10, {"health": "250"}, 1516),
        (10, {"attacks": 2}, 1516),
        (10, {"conditions": ["sanctuary"]}, 1516),
        (10, {"conditions": ["haste"]}, 1224),
        (10, {"behaviors": ["caster"]}, 1275),
        (10, {"skills": ["kick", "bash"]}, 1116),
        (10, {"health": "1"}, 200),
        (10, {"health": "99999"}, 4000),
        (1, {"health": "99999"}, 300),
    ],
)
def test_experience_goes_by_threat_and_by_the_gap_in_levels(game, level, foe, experience):
    assert earned(game, [game.hero(level=level)], **foe) == [experience]


def test_a_group_shares_a_larger_prize_by_level(game):
    ann, bob = game.hero("Ann", level=10), game.hero("Bob", level=5)
    game.group(ann, bob)
    assert earned(game, [ann, bob]) == [800, 400]


def test_a_kill_moves_the_killer_away_from_the_victims_side(game):
    ann = game.hero()
    earned(game, [ann], alignment=-500)
    assert ann.player.alignment == 10
    ann.player.alignment = -995
    earned(game, [ann], alignment=1000)
    assert ann.player.alignment == -1000


@pytest.mark.parametrize(
    ("class_name", "health", "mana", "practices"), [("warrior", 48, 21, 6), ("cleric", 37, 76, 7)]
)
def test_a_level_brings_figures_and_sessions(game, class_name, health, mana, practices):
    player = game.hero("Ann", class_name).player
    game.turn(gain_experience, game.world, player, 299)
    assert player.level == 1
    game.turn(gain_experience, game.world, player, 1)
    training = player.facet(Training)
    assert (player.level, player.health, player.mana) == (2, health, mana)
    assert (training.practices, training.trains) == (practices, 2)


@pytest.mark.parametrize(("level", "lost"), [(4, 0), (5, 646), (10, 2850)])
def test_death_costs_a_part_of_the_level_from_the_fifth(game, level, lost):
    player = game.hero(level=level).player
    player.experience = had = player.experience + 300 * level
    game.turn(kill, game.world, player)
    assert had - player.experience == lost
    assert player.health == player.stat(Stat.HEALTH) // 3


@pytest.mark.parametrize(
    ("line", "conditions", "gains"),
    [
        ("stand", [], (20, 20, 40)),
        ("sit", [], (40, 40, 80)),
        ("rest", [], (60, 60, 120)),
        ("sleep", [], (80, 80, 160)),
        ("stand", ["regeneration"], (40, 20, 40)),
    ],
)
def test_recovery_goes_by_position(game, line, conditions, gains):
    ann = game.hero()
    player = ann.player
    player.base |= dict.fromkeys((Stat.HEALTH, Stat.MANA, Stat.MOVES), 999)
    game.thing("ring", player, "finger", conditions=conditions)
    ann.do(line)
    player.mana = player.moves = 1
    game.hurt(player, 1)
    game.wait(5.1)
    assert (player.health - 1, player.mana - 1, player.moves - 1) == gains


def test_practice_and_training_go_as_far_as_their_limits(game):
    ann = game.hero("Ann", "mage", 10)
    game.beast("sage", behaviors=["trainer"])
    assert "at 80%" in ann.do("practice armor")
    assert "at 90%" in ann.do("practice armor")
    ann.player.base |= {Stat.STRENGTH: 20, Stat.INTELLIGENCE: 21}
    assert "as high as" in ann.do("train strength")
    assert "rises to 22" in ann.do("train intelligence")
    assert "as high as" in ann.do("train intelligence")
    assert "rises to 130" in ann.do("train moves")


def test_health_does_not_come_back_in_a_fight(game):
    ann = game.hero()
    game.beast(health="9999", attacks=0)
    game.hurt(ann.player, 5)
    ann.do("kill rat")
    game.wait(11)
    assert ann.player.health == 5


@pytest.mark.parametrize(("conditions", "cost"), [([], 3), (["slow"], 6), (["flying"], 1)])
def test_the_cost_of_a_step(conditions, cost):
    game = Yard(rules={"everyday": "travel.costs.inside = 3"})
    ann = game.hero()
    game.thing("ring", ann.player, "finger", conditions=conditions)
    ann.do("north")
    assert ann.player.stat(Stat.MOVES) - ann.player.moves == cost
