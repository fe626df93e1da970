from types import SimpleNamespace

from twisted.internet.defer import Deferred

from mudserv.app.startup.game_service import GameService
from mudserv.testing import TestGame
from tests.support.wire import YARD


def test_at_a_stop_nobody_hears_goodbye_before_the_last_save_is_on_disk(monkeypatch):
    game, committed = TestGame(YARD), Deferred()
    seats = game.join("Ann"), game.join("Bob")
    monkeypatch.setattr(game.store, "save", lambda changes: committed)
    monkeypatch.setattr(game.store, "flush", Deferred)

    GameService(game, SimpleNamespace(lobby=game.lobby), print, restarted=False).stopService()
    assert not any(seat.read() or seat.closed for seat in seats)

    committed.callback(None)
    assert all("shutting down" in seat.read() and seat.closed for seat in seats)
