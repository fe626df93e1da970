"""What cannot be seen is not named."""

import pytest

from mudserv.engine.content.terms import Condition
from mudserv.engine.world.entities import Affect
from mudserv.testing import TestGame

ZONE = """
id = 1
name = "Cellar"
rooms = [{ id = 1, name = "Cellar", flags = ["dark"] }]
items = [
  { id = 1, name = "a rake", keywords = "rake" },
  { id = 2, name = "an ember", keywords = "ember", flags = ["glowing"] },
]
"""


@pytest.mark.parametrize(
    ("condition", "item", "told"),
    [
        (None, 1, "Someone gives something to someone."),
        (None, 2, "Someone gives an ember to someone."),
        (Condition.BLIND, 2, "Someone gives something to someone."),
        (Condition.INFRAVISION, 1, "Ann gives a rake to Bob."),
    ],
)
def test_in_the_dark_only_those_who_touch_an_item_know_it(condition, item, told):
    game = TestGame(ZONE)
    ann, bob, cal = map(game.join, ("Ann", "Bob", "Cal"))
    for who, granted in ((ann, Condition.INFRAVISION), (cal, condition)):
        if granted:
            who.player.affects["test"] = Affect(name="test", conditions=frozenset({granted}))
            game.world.refresh(who.player)
    given = game.item(item, ann.player)
    bob.read(), cal.read()

    ann.do(f"give {given.keywords} bob")

    assert bob.read() == f"Someone gives you {given.name}."
    assert cal.read() == told
