import pytest

from tests.combat.yard import Yard


@pytest.fixture
def game():
    return Yard()
