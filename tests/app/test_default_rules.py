"""Which rule set a home plays by when its settings name none."""

import sqlite3
from contextlib import closing

import pytest

from harness.server import Server, mudserv
from mudserv.app.home import Home
from mudserv.app.settings import Settings
from mudserv.app.startup.default_rules import rule_set_name
from tests.importers.samples import CIRCLE, write_circle


@pytest.fixture
def world(tmp_path):
    return write_circle(tmp_path / "old", CIRCLE)


@pytest.mark.parametrize(
    ("dialect", "chosen", "name"),
    [
        ("circle", "", "circle"),
        ("circle-olc", "", "circle"),
        ("tbamud", "", "tbamud"),
        ("tbamud", "rom", "rom"),
    ],
)
def test_a_new_home_takes_its_worlds_family_unless_told(home, world, dialect, chosen, name):
    settings = Settings(world=str(world), dialect=dialect, rules=chosen)
    assert rule_set_name(Home(home), settings, []) == name


def test_our_own_worlds_are_standard(home, mill):
    assert rule_set_name(Home(home), Settings(), []) == "standard"
    assert rule_set_name(Home(home), Settings(world=str(mill)), []) == "standard"


def test_a_game_keeps_the_rules_that_it_began_with(home, world):
    with Server(home, "--world", world, "--dialect", "circle") as server:
        assert "rules       circle (as in CircleMUD 3.1)" in server.log
    assert "The rule set is circle." in mudserv("rules", "show", "--home", home).stdout
    # As an earlier version left its homes.
    with closing(sqlite3.connect(home / "mudserv.db")) as sql, sql:
        sql.execute("DELETE FROM facts WHERE key = 'rules'")
    with Server(home, "--world", world, "--dialect", "circle") as server:
        assert "rules       standard\n" in server.log
    assert "The rule set is standard." in mudserv("rules", "show", "--home", home).stdout
