import pytest

from mudserv.server.limits import Limits
from mudserv.testing import TestGame
from tests.support.wire import YARD


@pytest.fixture
def game():
    return TestGame(YARD, limits=Limits())


@pytest.fixture
def ann(game):
    seat = game.connect()
    seat.do("create Ann open-sesame")
    return seat
