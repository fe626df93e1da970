from contextlib import ExitStack, closing

import pytest

from harness.old_games import PASSWORD, RomGame, TbaGame
from mudserv.app.cli import main
from mudserv.app.home import Home
from mudserv.app.startup.plugins import choice_of
from mudserv.server.store import Database
from mudserv.testing import TestGame


class Move:
    """An old game, and the home that it is moved to."""

    def __init__(self, folder, capsys):
        self.top, self.home = folder / "old", Home(folder / "new")
        self._capsys, self._open = capsys, ExitStack()

    def tbamud(self):
        return TbaGame(self.top)

    def rom(self):
        return RomGame(self.top)

    def run(self, *options, status=0):
        self.stop()
        assert (
            main(["migrate", str(self.top), "--home", str(self.home), "--all", *options]) == status
        )
        printed = self._capsys.readouterr()
        return printed.err if status else printed.out

    def play(self):
        home = self.home
        database = self._open.enter_context(closing(Database(home.database)))
        rule_set = choice_of(home)[0].name
        self.game = TestGame(home.world, rule_set=rule_set, rules=home.rules, database=database)
        self._open.callback(self.game.wait, 30)
        return self.game

    def login(self, name, password=PASSWORD, address="127.0.0.1"):
        seat = self.game.connect(address)
        seat.greeting = seat.do(f"connect {name} {password}")
        return seat

    def stop(self):
        self._open.close()


@pytest.fixture
def move(tmp_path, capsys):
    move = Move(tmp_path, capsys)
    yield move
    move.stop()
