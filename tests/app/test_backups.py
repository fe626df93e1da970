"""Backups hold all that was written, and a damaged or lost database never passes for sound."""

import shutil
import sqlite3
import zipfile
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from harness.server import Server, mudserv, wait_until
from mudserv.app.home import Home
from mudserv.app.operations.backups import back_up_on_schedule, scheduled_backups
from mudserv.app.operations.opening import open_database
from mudserv.app.problem import OperatorError
from mudserv.app.startup.identity import WORLD_FACT, Identity
from mudserv.importers import read_world
from mudserv.server.store.batch import Batch
from mudserv.server.store.database import DatabaseDamaged, StoreError


@pytest.fixture
def used(home, mill):
    """A stopped home, whose world lies outside it."""
    used = Home(home)
    used.create()
    with closing(open_database(used)) as database:
        database.commit(Batch(facts={WORLD_FACT: Identity.of(read_world(mill))}))
    return used


def zero_an_index(path):
    with closing(sqlite3.connect(path)) as sql:
        [size] = sql.execute("PRAGMA page_size").fetchone()
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'entries_by_log'"
        [page] = sql.execute(query).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def names_in(backup):
    with zipfile.ZipFile(backup.path) as zipped:
        return set(zipped.namelist())


def test_a_damaged_database_replaces_no_good_backup(used):
    good = back_up_on_schedule(used, keep=1)
    zero_an_index(used.database)

    with pytest.raises(DatabaseDamaged):
        back_up_on_schedule(used, keep=1)
    assert f"mudserv restore {good.path}" in mudserv("backup", "--home", used).stderr
    assert list(used.backups.iterdir()) == [good.path]


def test_the_new_backup_is_kept_when_the_date_has_gone_back(used):
    back_up_on_schedule(used, keep=1).path.rename(used.backups / "scheduled-29990101.zip")

    assert [back_up_on_schedule(used, keep=1).path] == scheduled_backups(used)


def test_damage_is_told_to_staff_status_and_health(home, mill):
    with Server(home, "--world", mill, "--metrics", "tcp:0:interface=127.0.0.1") as server:
        server.create("Ann")
        server.mudserv("staff", "Ann", "admin")
        server.stop()
        zero_an_index(home / "mudserv.db")
        server.start()
        wait_until(lambda: "damaged" in server.log)

        assert "damaged" in server.connect("Ann").text
        status = mudserv("status", "--home", home)
        assert status.returncode == 1 and "damaged" in status.stdout
        with pytest.raises(HTTPError) as unwell:
            urlopen(f"http://127.0.0.1:{server.ports['metrics']}/health")
        with unwell.value as answer:
            assert answer.code == 503 and b"damaged" in answer.read()


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
@pytest.mark.parametrize("has_tally", [True, False])
def test_a_lost_database_is_refused_until_it_is_restored(used, lose, has_tally):
    backup = back_up_on_schedule(used, keep=1).path
    lose(used.database)
    if not has_tally:
        used.tally.unlink()

    with pytest.raises(OperatorError, match=f"missing or empty.*mudserv restore {backup}"):
        open_database(used)
    assert "missing or empty" in mudserv("status", "--home", used).stderr
    assert mudserv("restore", backup, "--home", used).returncode == 0
    with closing(open_database(used)) as database:
        assert database.fact(WORLD_FACT, Identity)


def test_a_lost_journal_is_refused_until_it_is_back_or_the_loss_is_accepted(used, tmp_path):
    with closing(open_database(used)) as database:
        database.commit(Batch(facts={"gift": 1}))
        killed = Home(shutil.copytree(used.path, tmp_path / "killed"))
    journal = killed.path / "mudserv.db-wal"
    saved = journal.read_bytes()
    journal.unlink()

    with pytest.raises(OperatorError, match=r"lacks its last 1 commit.*mudserv restore"):
        open_database(killed)
    # A copy of what is left would be the newest backup, and so the one that is recommended.
    assert "lacks its last 1 commit" in mudserv("backup", "--home", killed).stderr
    assert not list(killed.backups.glob("*.zip"))
    accepted = Home(shutil.copytree(killed.path, tmp_path / "accepted"))
    accepted.tally.unlink()
    journal.write_bytes(saved)
    for home, gift in ((accepted, None), (killed, 1)):
        with closing(open_database(home)) as database:
            assert database.fact("gift", int) == gift


def test_nothing_is_acknowledged_once_the_file_has_been_deleted(used):
    with closing(open_database(used)) as database:
        used.database.unlink()
        with pytest.raises(StoreError, match="deleted or replaced"):
            database.commit(Batch())


def test_links_are_followed_and_rules_and_plugins_come_back(used, mill, tmp_path):
    for folder in (used.world, used.rules, used.plugins):
        folder.mkdir()
    (used.world / "zones").symlink_to(mill / "zones")
    (used.world / "loop").symlink_to(used.world)
    (used.world / "up").symlink_to(used.path)
    (used.rules / "classes.toml").write_text("mine")
    (used.plugins / "bell.py").write_text("mine")
    backup = back_up_on_schedule(used, keep=1)
    zones = {path.name for path in (mill / "zones").iterdir()}

    assert {name for name in names_in(backup) if name.startswith("world/")} == {
        f"world/zones/{name}" for name in zones
    }
    new = Home(tmp_path / "new")
    mudserv("restore", backup.path, "--home", new)
    assert (new.rules / "classes.toml").read_text() == (new.plugins / "bell.py").read_text()
    assert {path.name for path in (new.world / "zones").iterdir()} == zones


def test_a_world_outside_the_home_is_backed_up_and_restored_inside_it(used, mill):
    before = read_world(mill).source
    (mill / "secrets.txt").touch()
    backup = back_up_on_schedule(used, keep=1)
    shutil.rmtree(mill)

    assert str(used.outside_world) in mudserv("restore", backup.path, "--home", used).stdout
    assert read_world(used.outside_world).source == before
    assert not mill.exists() and not (used.outside_world / "secrets.txt").exists()


def test_a_backup_without_its_world_replaces_none_that_has_it(used, mill):
    whole = back_up_on_schedule(used, keep=1)
    shutil.rmtree(mill)
    partial = back_up_on_schedule(used, keep=1)

    assert scheduled_backups(used) == [whole.path, partial.path]
    assert f"lacks {mill}" in mudserv("backup", "--home", used).stderr
