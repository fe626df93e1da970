import pytest

from mudserv.engine.content.bundled import STARTER_WORLD
from mudserv.importers import load_world
from mudserv.testing import TestGame
from tests.support.yard import Yard


@pytest.fixture(scope="session")
def starter_world():
    return load_world(STARTER_WORLD)


@pytest.fixture
def tarry(starter_world):
    return TestGame(starter_world)


@pytest.fixture
def yard():
    return Yard()
