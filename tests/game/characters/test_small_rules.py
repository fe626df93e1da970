"""Rules of a character's own figures and positions that the longer stories pass by."""

from mudserv.engine.content.terms import Condition
from mudserv.game.characters.body import age_of
from mudserv.game.characters.figures import Sheet
from mudserv.game.characters.progress import experience_to_go, gain_experience
from tests.support.scenes import afflict, scene
from tests.support.yard import Yard


def test_a_player_grows_older_with_the_date():
    game, ann = scene()
    young, today = age_of(game.world, ann.player), game.world.date()
    game.world.date = lambda: today + 400 * 24 * 3600
    assert age_of(game.world, ann.player) > young


def test_one_who_is_spellbound_cannot_wake():
    game, ann = scene()
    ann.do("sleep")
    afflict(game, ann.player, Condition.ASLEEP)
    assert ann.do("stand") == "You cannot wake. The sleep is not your own."


def test_nothing_is_left_to_earn_at_the_top_level():
    game, ann = scene(level=60)
    assert experience_to_go(game.world, ann.player) == 0


def test_a_new_level_tells_of_training():
    game, ann = scene()
    game.turn(gain_experience, game.world, ann.player, experience_to_go(game.world, ann.player))
    assert "have more to practice and train." in ann.read()


def test_the_bank_and_alignment_are_on_the_sheet_of_a_game_that_has_them():
    def figures(**rules):
        return Yard(rules=rules).world.part(Sheet).entries.keys()

    assert figures() - figures(features='without = ["banks", "alignment"]') == {"bank", "alignment"}
