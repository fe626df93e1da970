import pytest

from mudserv.testing import TestGame

KEEP = """
id = 1
name = "Keep"
rooms = [
  { id = 1, name = "Hall", terrain = "inside", exits.north.to = 2 },
  { id = 2, name = "Tower", terrain = "inside", exits.south.to = 1 },
  { id = 3, name = "Cellar", flags = ["dark"] },
]
mobs = [{ id = 1, name = "a gray rat", keywords = "gray rat", flags = ["sentinel"] }]
"""


class Keep(TestGame):
    def __init__(self, **options):
        super().__init__(KEEP, **options)

    def register(self, name):
        """A character with a password, made as a player makes one."""
        seat = self.connect()
        seat.do(f"create {name} correct-horse")
        return seat

    def log_in(self, name):
        seat = self.connect()
        seat.do(f"connect {name} correct-horse")
        return seat


@pytest.fixture
def game():
    return Keep()


@pytest.fixture
def owner(game):
    return game.join("Olga", role="owner")


@pytest.fixture
def admin(game):
    return game.join("Ada", role="admin")


@pytest.fixture
def builder(game):
    return game.join("Bea", role="builder")


@pytest.fixture
def pat(game):
    return game.register("Pat")
