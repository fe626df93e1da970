import pytest

from mudserv.testing import TestGame
from tests.support.wire import DO_GMCP, YARD, Wire, factory_for, gmcp_of


@pytest.fixture
def game():
    return TestGame(YARD)


@pytest.fixture
def dial(game):
    factory = factory_for(game)
    return lambda address="127.0.0.1": Wire(game, factory, address)


@pytest.fixture
def ann(dial):
    """In the game, with GMCP. `first` holds the messages of her login."""
    wire = dial()
    wire.send(DO_GMCP)
    wire.first = gmcp_of(wire.enter("Ann"))
    return wire
