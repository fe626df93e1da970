import pytest

from mudserv.game.display.views import Belongings
from mudserv.testing import TestGame

ZONE = """
id = 1
name = "Yard"
rooms = [
  { id = 1, name = "Yard", exits.north.to = 2 },
  { id = 2, name = "Shed", exits.south.to = 1 },
]
items = [{ id = 1, name = "a long rake", keywords = "rake long", presence = "A rake lies here." }]
"""


@pytest.fixture
def game():
    return TestGame(ZONE)


@pytest.mark.parametrize("typed", ["give rake bob", "give long rake to bob", "give 1.ra to BO"])
def test_a_gift_is_told_to_each_in_their_own_words(game, typed):
    ann, bob, cy = game.join("Ann"), game.join("Bob"), game.join("Cy")
    game.item(1, ann.player)

    assert ann.do(typed) == "You give a long rake to Bob."
    assert bob.read() == "Ann gives you a long rake."
    assert cy.read() == "Ann gives a long rake to Bob."
    assert [item.name for item in bob.state(Belongings).carried] == ["a long rake"]


def test_a_gift_needs_a_receiver_who_is_here(game):
    ann = game.join("Ann")
    game.join("Bob", room=2)
    game.item(1, ann.player)

    assert ann.do("give rake to bob") == "Nobody here is called 'bob'."
    assert ann.do("give spade ann") == "You are not carrying 'spade'."
