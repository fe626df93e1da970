"""A world's own words for its fights."""

from mudserv.game.combat.damage import damage
from tests.support.scenes import with_manifest
from tests.support.yard import Yard

WORDS = {
    "miss": {"actor": "You swish.", "target": "{actor} swishes."},
    "hit": {"actor": "You thump.", "target": "It thumps you."},
    "kill": {"actor": "You flatten.", "target": "It flattens you."},
}


def told(amount, words=WORDS, *, own_doing=False):
    game = Yard(with_manifest(fight_messages={"hit": [words]}))
    ann, rat = game.hero(), game.beast(health="20", armor=0)
    victim = ann.player if own_doing else rat
    game.turn(damage, game.world, victim, amount, "bash", ann.player, "blow")
    return ann.read().splitlines()[0]


def test_a_miss_a_hit_and_a_kill_each_have_their_words_and_harm_its_amount():
    assert [told(amount) for amount in (0, 5, 50)] == [
        "You swish.",
        "You thump. (5)",
        "You flatten. (50)",
    ]


def test_harm_of_ones_own_doing_is_told_as_to_a_target():
    assert told(2, own_doing=True) == "It thumps you. (2)"


def test_the_games_words_stand_in_where_the_world_has_none():
    assert told(5, {"miss": WORDS["miss"]}).startswith("Your blow")
