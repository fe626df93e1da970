from twisted.internet.defer import Deferred

from mudserv.app.operations.administration import Administration
from mudserv.app.operations.requests import AddBan
from mudserv.app.startup.game import Game
from mudserv.testing import TestGame
from tests.support.store_world import result_of
from tests.support.wire import YARD


def test_a_wide_ban_puts_its_players_out_over_many_turns(monkeypatch):
    game = TestGame(YARD)
    seats = [game.join(name) for name in ("Ann", "Bob", "Cal")]
    administration = Administration(Game(game.world, game.store, game.scheduler), game.lobby)
    with monkeypatch.context() as hurried:
        hurried.setattr("mudserv.server.sessions.scheduler.SLICE", -1)
        reply = result_of(Deferred.fromCoroutine(administration.handle(AddBan("127.0.0.0/8"))))
    assert reply.text == "127.0.0.0/8 is banned." and len(game.world.players) == 2
    assert all("You have been banned" in seat.read() for seat in seats)
    assert not game.world.players
