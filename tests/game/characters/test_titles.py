import pytest

from mudserv.game.characters.progress import set_level
from tests.support.yard import Yard

TITLES = """
[warrior]
2 = "the Recruit"
4 = ["the Lord", "the Lady"]
"""


@pytest.fixture
def game():
    return Yard(rules={"titles": TITLES})


def title_at(game, seat, level):
    game.turn(set_level, game.world, seat.player, level)
    return seat.player.title


def test_levels_bring_titles_and_take_them_back(game):
    ann = game.join("Ann", "warrior", pronouns="she")
    titles = [title_at(game, ann, level) for level in (1, 3, 4, 9, 2)]
    assert titles == ["", "the Recruit", "the Lady", "the Lady", "the Recruit"]
    assert title_at(game, game.join("Bob", "warrior", pronouns="he"), 4) == "the Lord"
    assert title_at(game, game.join("Cy", "mage"), 4) == ""


def test_a_title_of_ones_own_stays_until_it_is_given_up(game):
    ann = game.hero(level=2)
    ann.do("title the Bold")
    assert title_at(game, ann, 4) == "the Bold"
    assert ann.do("title") == "You are now Ann the Lord."


@pytest.mark.parametrize("rule_set", ["tbamud", "rom"])
def test_under_the_old_rules_a_newcomer_has_one(rule_set):
    assert "Ann the Lookout" in Yard(rule_set=rule_set).join("Ann", "thief").do("who")
