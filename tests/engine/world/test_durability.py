"""Nobody hears of a durable change before it is on disk."""

from functools import partial
from types import SimpleNamespace

import pytest
from twisted.internet.defer import Deferred

from mudserv.engine.world.output import Outbox
from mudserv.server.sessions.session import Session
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
    game.scheduler.store = SlowStore()
    return game, ann, bob, far


def test_output_waits_for_the_commit_and_keeps_its_order(scene):
    game, ann, bob, far = scene

    assert ann.do("give rake bob") == ""
    assert bob.do("say thanks") == ""
    assert far.do("say hello") == 'You say, "hello"'
    game.scheduler.store.commit()

    assert bob.read() == 'Ann gives you a rake.\nYou say, "thanks"'


def test_while_saving_fails_players_play_on_but_nothing_changes_hands(scene):
    game, ann, bob, _ = scene
    ann.do("give rake bob")
    game.world.tracker.failure = "disk full"

    assert "cannot save" in bob.do("drop rake")
    assert [item.name for item in bob.player.items] == ["a rake"]

    game.world.tracker.failure = None
    game.scheduler.store.commit()
    assert bob.read() == "Ann gives you a rake."


def test_a_refused_reward_does_not_cost_what_was_offered_for_it(scene):
    game, _, _, far = scene
    rake = game.item(1, far.player.room)
    game.world.tracker.failure = "disk full"

    assert "cannot save" in far.do("sacrifice rake")
    assert rake.present


def test_a_sequel_that_hands_something_over_is_not_told_by_the_flush_it_runs_in(scene):
    game, ann, bob, far = scene
    scheduler, world = game.scheduler, game.world

    def hand_over():
        world.pay(5, payer=None, payee=far.player)
        far.player.tell("A peer sends you coins.")

    ann.do("drop rake")
    scheduler.run_afterward(hand_over)
    ann.read()
    scheduler.store.commit()
    scheduler.run(lambda: [each.player.tell("Thunder rolls.") for each in (bob, far)])
    assert "coins" not in far.read()

    scheduler.store.commit()
    assert "coins" in far.read()


def test_a_long_outage_lets_talk_through_and_then_costs_nothing(scene, monkeypatch):
    game, ann, bob, _ = scene
    ann.do("give rake bob")
    assert bob.do("say thanks") == ""
    game.world.tracker.failure = "disk full"
    game.scheduler.pulse()
    assert bob.read().endswith('hear the rest once it can.\nYou say, "thanks"')

    flushed = []
    monkeypatch.setattr(Session, "flush", lambda session: flushed.append(session))
    game.scheduler.pulse()
    bob.read()
    assert not flushed


def test_a_few_replies_overtake_a_broadcast_but_a_sequel_does_not():
    game, order = TestGame(ZONE), []
    scheduler, ann = game.scheduler, game.join("Ann")

    def tell(*names):
        for name in names:
            Outbox(
                game.world.pending_output, SimpleNamespace(flush=partial(order.append, name))
            ).send()

    scheduler.run(tell, *range(100))
    scheduler._end_slice()  # As if its flush had run out of time.
    scheduler.run(tell, "first", "second")
    scheduler.run_afterward(order.append, "sequel")
    ann.read()

    assert order == ["first", "second", *range(100), "sequel"]
