"""The store beside a disk that is slow or fails."""

import sqlite3
from contextlib import closing
from random import Random

import msgspec
import pytest
from twisted.internet.defer import Deferred, execute
from twisted.internet.task import Clock

from mudserv.app.startup.game import assemble
from mudserv.engine.content.zone import Manifest, WorldSource, Zone
from mudserv.game.characters.creation import new_player
from mudserv.server.limits import Limits
from mudserv.server.store import Database, writer
from mudserv.server.store import database as database_module
from mudserv.testing import TestGame
from tests.support.store_world import BAG, SPOON, ZONE, after_crash, load, names


class SlowDisk:
    """A game whose calls to the database wait until they are let through."""

    def __init__(self):
        self.calls = []
        self.clock = Clock()
        self.database = Database()
        self.database.upgrade()
        source = WorldSource(manifest=Manifest(), zones=(msgspec.toml.decode(ZONE, type=Zone),))
        game = assemble(
            source,
            self.database,
            self.clock,
            limits=Limits(),
            rng=Random(1),
            on_fault=pytest.fail,
            offload=self._offload,
        )
        self.world, self.store, self.scheduler = game.world, game.store, game.scheduler

    def _offload(self, function, *arguments):
        self.calls.append(Deferred().addCallback(lambda _: execute(function, *arguments)))
        return self.calls[-1]

    def finish(self):
        while self.calls:
            self.calls.pop(0).callback(None)

    def enter(self, name):
        player = new_player(self.world, name, "warrior")
        self.world.add_character(player)
        return player

    def loading(self, name):
        found = []
        self.store.load_player(name).addCallback(found.append)
        return found


@pytest.fixture
def disk():
    return SlowDisk()


def test_what_arrives_during_a_commit_shares_the_next(disk):
    saved = []
    for number in range(50):
        disk.enter(f"Bot{number}")
        disk.scheduler.checkpoint().addCallback(lambda _, n=number: saved.append(n))
    assert saved == []
    disk.finish()
    assert saved == list(range(50)) and disk.store.writer.commits == 2
    assert len(disk.database.roster()) == 50


def test_a_batch_is_untouched_by_later_turns(disk):
    ann = disk.enter("Ann")
    ann.gold = 5
    disk.scheduler.checkpoint()
    ann.gold = 6
    disk.finish()
    assert load(after_crash(disk), "Ann").gold == 5


def test_a_disk_that_hangs_is_trouble_until_it_answers(disk):
    disk.enter("Ann")
    disk.scheduler.checkpoint()
    disk.clock.advance(writer.STALLED)
    assert disk.world.tracker.failure == "the disk does not answer"
    disk.finish()
    assert disk.world.tracker.failure is None


def test_a_long_backlog_is_trouble(disk, monkeypatch):
    monkeypatch.setattr(writer, "MAX_ROWS", 3)
    for number in range(5):
        assert disk.world.tracker.failure is None
        disk.enter(f"Bot{number}")
        disk.scheduler.checkpoint()
    assert disk.world.tracker.failure == "the disk cannot keep up"


@pytest.mark.parametrize("saved_meanwhile", [False, True])
def test_a_login_that_races_a_logout_never_gets_a_stale_copy(disk, saved_meanwhile):
    world = disk.world
    ann, bob = disk.enter("Ann"), disk.enter("Bob")
    world.create(world.catalog.items[SPOON], ann)
    world.remove_character(ann)
    disk.scheduler.checkpoint()
    disk.finish()
    first, second = disk.loading("Ann"), disk.loading("Ann")

    disk.calls.pop(0).callback(None)
    world.add_character(first[0])
    world.move(next(iter(first[0].items)), to=bob)
    world.remove_character(first[0])
    if saved_meanwhile:
        disk.scheduler.checkpoint()
    disk.finish()
    disk.scheduler.checkpoint()
    disk.finish()
    assert names(second[0].items) == []


def test_of_two_logins_the_later_gets_the_character_who_is_in_the_game(disk):
    disk.world.remove_character(disk.enter("Ann"))
    disk.scheduler.checkpoint()
    disk.finish()
    disk.store.load_player("Ann").addCallback(disk.world.add_character)
    second = disk.loading("Ann")
    disk.finish()
    assert second == [disk.world.players["ann"]]


@pytest.fixture
def on_file(tmp_path, monkeypatch):
    monkeypatch.setattr(database_module, "LOCK_PATIENCE", 0)
    with closing(Database(tmp_path / "game.db")) as database:
        database.upgrade()
        yield TestGame(ZONE, database=database)


def test_a_locked_database_refuses_transfers_and_recovers(on_file):
    game = on_file
    ann, bob = game.join("Ann"), game.join("Bob")
    game.item(SPOON, ann.player)
    game.item(BAG, ann.player)
    with closing(sqlite3.connect(game.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "You give" not in ann.do("give spoon bob")
        game.wait(3)
        assert game.world.tracker.failure == "database is locked"
        assert "cannot save" in ann.do("give bag bob")
        assert "hello" in ann.do("say hello") and "gives you" not in bob.read()
    game.wait(2)

    assert game.world.tracker.failure is None
    assert "You give a tin spoon to Bob." in ann.read()
    assert "You give a flour bag to Bob." in ann.do("give bag bob")
    assert names(load(after_crash(game), "Bob").items) == ["a tin spoon", "a flour bag"]


def test_a_full_disk_loses_nothing_once_there_is_room(on_file):
    game = on_file
    ann = game.join("Ann")
    game.database._sql.execute("PRAGMA max_page_count = 1")
    ann.player.description = "very long " * 5000
    game.world.save(ann.player)
    game.item(SPOON, ann.player)
    assert game.world.tracker.failure == "database or disk is full"

    game.database._sql.execute("PRAGMA max_page_count = 100000")
    game.wait(2)
    back = load(after_crash(game), "Ann")
    assert back.description == ann.player.description and names(back.items) == ["a tin spoon"]
