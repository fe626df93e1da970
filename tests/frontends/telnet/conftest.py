import pytest

from mudserv.testing import TestGame
from tests.support.wire import YARD, Wire, factory_for


@pytest.fixture
def game():
    return TestGame(YARD)


@pytest.fixture
def dial(game):
    factory = factory_for(game)
    return lambda address="127.0.0.1": Wire(game, factory, address)
