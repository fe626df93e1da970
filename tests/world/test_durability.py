"""Nobody hears of a durable change before it is on disk."""

import pytest
from twisted.internet.defer import Deferred

from mudserv.testing import TestGame

ZONE = """
id = 1
name = "Yard"
rooms = [{ id = 1, name = "Yard" }, { id = 2, name = "Shed" }]
items = [{ id = 1, name = "a rake", keywords = "rake" }]
"""


class SlowStore:
    def __init__(self):
        self.pending = []

    def save(self, changes):
        self.pending.append(Deferred())
        return self.pending[-1]

    def commit(self):
        self.pending.pop(0).callback(None)


@pytest.fixture
def scene():
    game = TestGame(ZONE)
    ann, bob, far = game.join("Ann"), game.join("Bob"), game.join("Far", room=2)
    game.item(1, ann.player)
    game.hub.store = SlowStore()
    return game, ann, bob, far


def test_output_waits_for_the_commit_and_keeps_its_order(scene):
    game, ann, bob, far = scene

    assert ann.do("give rake bob") == ""
    assert bob.do("say thanks") == ""
    assert far.do("say hello") == 'You say, "hello"'
    game.hub.store.commit()

    assert bob.read() == 'Ann gives you a rake.\nYou say, "thanks"'


def test_while_saving_fails_players_play_on_but_nothing_changes_hands(scene):
    game, ann, bob, _ = scene
    ann.do("give rake bob")
    game.world.ledger.failure = "disk full"

    assert "cannot save" in bob.do("drop rake")
    assert [item.name for item in bob.player.items] == ["a rake"]

    game.world.ledger.failure = None
    game.hub.store.commit()
    assert bob.read() == "Ann gives you a rake."
