from tests.support.scenes import scene
from tests.support.yard import now


def test_score_tells_of_a_fight_and_of_affects():
    _, ann = scene(class_name="cleric", level=20, mobs={"rat": {"level": 20}})
    now(ann, "cast armor")
    now(ann, "kill rat")
    score = now(ann, "score")
    assert "and fighting." in score and "You are affected by: armor." in score


def test_the_score_follows_each_change():
    _, ann = scene()
    assert f"Health {ann.player.health} of " in ann.do("score")
    ann.player.health = 3
    assert "Health 3 of " in ann.do("score")


def test_the_next_level_is_named_until_there_is_none():
    game, ann = scene()
    assert "more to level." in ann.do("worth")
    assert game.hero("Bob", level=60).do("levels") == "You have reached the highest level."


def test_affects_say_how_long_they_last():
    game, ann = scene(class_name="thief", level=30)
    now(ann, "hide")
    assert "until broken" in now(ann, "affects")
    bob = game.hero("Bob", "cleric", 20)
    now(bob, "cast armor")
    while "minute" in now(bob, "affects"):
        game.wait(30)
    assert "second" in now(bob, "affects")


def test_a_description_is_set_at_once_within_its_limit():
    _, ann = scene()
    assert ann.do("description " + "x" * 1501) == "That would pass 1,500 characters."
    assert "Tall." in ann.do("description Tall.", "look me")
    assert "Tall." in ann.do("description")
    assert ann.do(*["x"] * 25) == "That would pass 25 lines."
