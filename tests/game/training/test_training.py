import pytest

from mudserv.engine.content.terms import Stat
from mudserv.game.characters.skills import Training
from tests.support.scenes import actions, scene
from tests.support.yard import now

TRAINER = {"coach": {"behaviors": ["trainer"]}}


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("steal gem coach", "You can find no 'gem' on a coach."),
        ("track coach", "A coach is right here."),
        ("visible", "No spell or skill is hiding you."),
        ("skills", "To come, by level:"),
        ("practice", "practice session"),
        ("practice juggling", "You know nothing called 'juggling'."),
    ],
)
def test_what_a_thief_is_told(typed, told):
    _, ann = scene(class_name="thief", level=12, mobs=TRAINER)
    assert told in ann.do(typed)


def test_tracking_can_fail():
    game, ann = scene(class_name="thief", level=30)
    game.dice.luck = 0.999
    assert "The tracks are muddled." in ann.do("track rat")


def test_practice_and_training_have_their_ends():
    _, ann = scene(class_name="thief", level=12, mobs=TRAINER)
    ann.player.facet(Training).practices = 0
    assert now(ann, "practice hide").startswith("You have no practice sessions left.")
    ann.player.base[Stat.STRENGTH] = 25
    assert now(ann, "train strength") == "Your strength is as high as training can make it."


def test_a_listed_skill_can_be_tapped_to_practice_it():
    _, ann = scene(class_name="thief", level=12)
    assert actions(ann, "skills")["sneak"] == ("help sneak", "practice sneak")
