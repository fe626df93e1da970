import re

from tests.support.scenes import afflict, scene


def test_score_signs_a_bonus_but_not_armor_and_has_no_blank_line():
    _, ann = scene()
    score = ann.do("score")
    assert re.search(r"Hitroll [+-]\d", score) and re.search(r"Armor \d", score)
    assert "" not in score.splitlines()
    assert ann.do("affects") == "Nothing is affecting you."


def test_pronouns_cannot_be_chosen_under_a_spell_that_has_changed_them():
    game, ann = scene()
    afflict(game, ann.player, name="change sex")
    assert ann.do("pronouns he") == "Wait until you are yourself again."
