import pytest

from mudserv.testing import TestGame
from tests.support.village import VILLAGE


@pytest.fixture
def village():
    return VILLAGE


@pytest.fixture
def game():
    return TestGame(VILLAGE)


@pytest.fixture
def trio(game):
    return game.join("Ann"), game.join("Bob"), game.join("Cy")


@pytest.fixture
def ann(trio):
    return trio[0]


@pytest.fixture
def bob(trio):
    return trio[1]


@pytest.fixture
def cy(trio):
    return trio[2]


@pytest.fixture
def make(game):
    """Makes the item or mob with this first keyword."""
    catalog = game.world.catalog

    def make(keyword, to, count=1):
        to = getattr(to, "player", to)
        for table, spawn in ((catalog.items, game.item), (catalog.mobs, game.mob)):
            for proto in table.values():
                if proto.keywords.split()[0] == keyword:
                    return [spawn(proto.id, to) for _ in range(count)][-1]
        raise KeyError(keyword)

    return make


@pytest.fixture
def put_in(game):
    def put_in(room, *seats):
        for seat in seats:
            game.turn(game.world.place, seat.player, game.world.rooms[room])

    return put_in
