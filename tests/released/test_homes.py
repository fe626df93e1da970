"""What users stored with a released version must open whole for ever.

Each folder here is a home that was made by playing that version, with its database as an SQL dump.
It holds every kind of facet and record that the version stored. Never edit what is in one.
"""

import json
import shutil
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from harness.server import PASSWORD, TIMEOUT, Server
from mudserv.engine.world import Facet, everything_in
from mudserv.importers import load_world
from mudserv.server.store import Database
from mudserv.testing import TestGame
from tests.support.store_world import load, result_of

RELEASED = Path(__file__).with_name("0.1.0")


@pytest.fixture
def peers():
    """Listens in place of the muds that the home knows."""
    with socket.socket(type=socket.SOCK_DGRAM) as birch, socket.socket(type=birch.type) as cedar:
        for peer in (birch, cedar):
            peer.bind(("127.0.0.1", 0))
            peer.settimeout(TIMEOUT)
        yield birch, cedar


@pytest.fixture
def home(tmp_path, peers):
    home = shutil.copytree(RELEASED, tmp_path / "home")
    settings, dump = home / "mudserv.toml", home / "mudserv.sql"
    birch, cedar = (peer.getsockname()[1] for peer in peers)
    settings.write_text(settings.read_text().replace(":8990", f":{birch}"))
    with closing(sqlite3.connect(home / "mudserv.db")) as sql:
        sql.executescript(dump.read_text("utf-8").replace('",8991]', f'",{cedar}]'))
    return home


def rows_in(home):
    query = """SELECT 'player', id, data FROM players UNION ALL SELECT 'item', id, data FROM items
        UNION ALL SELECT kind, key, data FROM records"""
    with closing(sqlite3.connect(home / "mudserv.db")) as sql:
        return {(kind, key): json.loads(data) for kind, key, data in sql.execute(query)}


def facet_kinds(base=Facet):
    kinds = {base.key: base} if hasattr(base, "key") else {}
    for kind in base.__subclasses__():
        kinds |= facet_kinds(kind) if kind.__module__.startswith("mudserv.") else {}
    return kinds


def missing(old, new, path=""):
    """Whatever is in `old` and not in `new`, which may have gained fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, part in old.items():
            yield from missing(part, new.get(key, "nothing"), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list):  # Some are sets, in no order.
        lost = [part for part in old if all(any(missing(part, other)) for other in new)]
        yield from (f"{path}: {part} is gone" for part in lost)
    elif old != new:
        yield f"{path}: {old} became {new}"


def test_the_upgrade_changes_only_what_was_kept_by_name(home):
    stored = rows_in(home)
    with closing(Database(home / "mudserv.db")) as database:
        database.upgrade()
    upgraded = rows_in(home)
    moved = {
        ("grants", "cal"): upgraded["grants", "9"],
        ("edit_trails", "by ann"): upgraded["edit_trails", "by #5"],
        ("edit_trails", "by cal"): upgraded["edit_trails", "by #9"],
        ("mail", "cal"): {"waiting": [upgraded["#9", "letter:-1"]]},
        ("mail", "ann"): {"collected": [upgraded["#5", "letter:-1"]]},
    }
    for key in (key for kind, key in stored if kind == "player"):
        hashed = upgraded["accounts", str(key)]["password"]["hash"]
        moved["player", key] = upgraded["player", key] | {"password_hash": hashed}
    assert sorted(missing(stored, upgraded | moved)) == [
        "/('item', 24)/facets/remains/owner: dee became nothing",
        "/('player', 7)/facets/courtesy/ignored: dee is gone",
    ]
    assert upgraded["item", 24]["facets"]["remains"] == {"owner_id": 11}
    assert 11 in upgraded["player", 7]["facets"]["courtesy"]["ignored"]


def test_all_that_was_stored_is_understood_and_saved_again(home):
    with closing(Database(home / "mudserv.db")) as database:
        database.upgrade()
        stored = rows_in(home)
        game = TestGame(load_world(home / "world"), database=database)
        world, kinds = game.world, facet_kinds()
        players = [load(game, name) for name in list(world.roster)]
        held = [item for player in players for item in everything_in(player)]
        items = [*held, *[item for item in world.entities.values() if ("item", item.id) in stored]]
        assert len(players) + len(items) == sum(kind in ("player", "item") for kind, _ in stored)
        for entity in (*players, *items):
            for key in list(entity.facets or ()):
                entity.facet(kinds[key])
            for timer in (entity.timers or {}).values():
                assert world.timers.kinds[timer.kind].stored
        for table in list(world.records.tables):
            for key, record in world.records.all(kinds[table]).items():
                world.records.put(key, record)
        world.tracker.changes.players |= dict.fromkeys(players)
        world.tracker.changes.items |= dict.fromkeys(items)
        result_of(game.scheduler.checkpoint())
        [first, *_] = result_of(game.store.tail("audit", kinds["audit"], 100))
    assert list(missing(stored, rows_in(home))) == []
    assert msgspec.structs.astuple(first)[1:] == ("the operator", "Ann now has the role owner.")


def test_its_players_find_the_game_as_they_left_it(home, peers):
    with Server(home, benchmark=False) as server:
        birch, cedar = peers
        assert birch.recv(1024).startswith(b"1900|Saltings|")
        assert cedar.recv(1024).startswith(b"1020|")
        ann = server.connect("Ann")
        for line, answer in {
            "look": "Weed hangs from the bollards.",
            "look in corpse": "a horn cup",
            "look in chest": "a quill",
            "read 1": "Mind the steps.",
            "motd": "Fair winds.",
            "reports": "The dog is wet.",
            "ban": "192.0.2.0/24",
            "at 102 look": "The Pound",
            "undo 5": "changed weight of item 103",
        }.items():
            ann.command(line, answer)
        server.telnet().command(f"connect Bob {PASSWORD}", "closed to players")
        ann.command("wizlock off", "Everyone can log in.")
        server.connect("Cal").command("mail", "The nets are ready.")
        bob = server.connect("Bob")
        for line, answer in {
            "look": "wet dog",
            "equipment": "a gutting knife",
            "balance": "300",
            "quests": "Gather ice",
            "hail": 'You say, "ahoy"',
            "open creel": "You open",
            "get paper creel": "You",
            "read paper": "Back by the ebb.",
        }.items():
            bob.command(line, answer)
    assert "Unfit" not in server.log and "is lost" not in server.log
