"""Format 1 knew characters by name. Its data must reach the right characters in format 2.

In the home `0.1.0-renamed`, Bob wrote, built and was ignored, and so did Eve. Then the operator
renamed Bob to Rob and removed Eve, and strangers took both names. Dee died and never came back.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from mudserv.engine.world import everything_in
from mudserv.game.accounts.records import Password, account_of
from mudserv.importers import load_world
from mudserv.server.store import Database
from mudserv.testing import TestGame
from tests.support.store_world import log_in, names

HOME = Path(__file__).with_name("0.1.0-renamed")


@pytest.fixture
def path(tmp_path):
    with closing(sqlite3.connect(tmp_path / "mudserv.db")) as sql:
        sql.executescript((HOME / "mudserv.sql").read_text("utf-8"))
    return tmp_path / "mudserv.db"


@pytest.fixture
def game(path):
    with closing(Database(path)) as database:
        database.upgrade()
        yield TestGame(load_world(HOME / "world"), database=database)


def test_each_letter_is_answered_to_its_real_author(game):
    ann, rob, bob = (log_in(game, name) for name in ("Ann", "Rob", "Bob"))

    assert "You collect 1 new letter." in ann.do("mail")
    assert ann.do("mail read 1").startswith("From the first Bob.\nFrom Rob,")
    assert ann.do("mail read 2").startswith("From Eve.\nFrom Eve (gone),")
    assert ann.do("mail read 3").startswith("From the second Bob.\nFrom Bob,")
    assert "to Rob is on its way" in ann.do("mail reply 1", "For Rob.", "/s")
    assert ann.do("mail reply 2") == "That character no longer exists."
    assert rob.do("mail read 1").endswith("For the first Bob.")
    assert rob.do("mail read 2").endswith("For Rob.")
    assert bob.do("mail") == "You have no mail."


def test_a_name_that_changed_hands_is_ignored_in_all_and_replied_to_in_none(game):
    ann, cal, dee, _, _ = (log_in(game, name) for name in ("Ann", "Cal", "Dee", "Rob", "Bob"))

    assert cal.do("ignore") == "You are ignoring: Rob, Bob, Eve, @cedar"
    assert ann.do("reply yes") == "Whoever that was has gone."
    assert dee.do("reply hello") == 'You tell Ann, "hello"'


def test_boards_reports_zones_edits_and_bans_keep_their_characters(game):
    ann, rob, bob = (log_in(game, name) for name in ("Ann", "Rob", "Bob"))

    assert "From Eve (gone)," in ann.do("read 2")
    assert "Only its author" in bob.do("board remove 1")
    assert "From Rob," in ann.do("read 1")
    assert "bug from Rob" in ann.do("reports")
    assert ann.do("assign rob", "assign bob").split("\n") == [
        "Zones assigned to Rob: 1.",
        "Zones assigned to Bob: none.",
    ]
    assert "changed name of room 100" in rob.do("edits by rob")
    assert ann.do("ban") == "eve, by Ann: rudeness"
    assert ann.do("unban eve") == "eve is no longer banned."


def test_a_hidden_grave_leaves_the_room_and_its_contents_reach_their_owner(game):
    assert not any(item.durable for item in game.world.rooms[100].items)
    dee = log_in(game, "Dee").player
    assert (names(dee.items), dee.gold) == (["a horn cup"], 40)


def test_the_piles_in_a_container_become_one(game):
    cal = log_in(game, "Cal")
    assert names(everything_in(cal.player)) == ["a horn cup", "a creel", "7 coins"]
    cal.do("get all creel")
    assert cal.player.gold == 100


def test_a_damaged_row_does_not_stop_the_upgrade_and_is_kept(path):
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute("UPDATE records SET data = '{\"wait' WHERE kind IN ('mail', 'reports')")
    with closing(Database(path)) as database:
        database.upgrade()
        assert sum(data == b'{"wait' for _, _, data in database.records()) == 3


def test_each_character_becomes_an_account_of_its_own_with_the_same_password(path):
    def rows():
        with closing(sqlite3.connect(path)) as sql:
            return {
                key: json.loads(row) for key, row in sql.execute("SELECT id, data FROM players")
            }

    before = rows()
    with closing(Database(path)) as database:
        database.upgrade()
        world = TestGame(load_world(HOME / "world"), database=database).world

    assert len(before) > 3
    for key, row in before.items():
        account = account_of(world, key)
        assert (account.characters, account.password) == ([key], Password(row["password_hash"]))
    assert not any("password_hash" in row for row in rows().values())
