import sqlite3
from contextlib import closing

import pytest

from mudserv.server.store import Database, StoreError
from mudserv.server.store.batch import Batch
from mudserv.server.store.database import format_of
from mudserv.server.store.schema import MIGRATIONS

DOUBLE = ("UPDATE facts SET data = data * 2 WHERE key = 'answer'",)


@pytest.fixture
def path(tmp_path):
    with closing(Database(tmp_path / "game.db")) as database:
        database.upgrade(lambda: pytest.fail("a new database needs no backup"))
        database.commit(Batch(facts={"answer": 21}))
    return database.path


def answer(path):
    with closing(Database(path)) as database:
        return database.fact("answer", int)


def test_a_migration_runs_once_after_a_backup(path):
    seen = []
    for _ in range(2):
        with closing(Database(path)) as database:
            database.upgrade(lambda: seen.append(answer(path)), (*MIGRATIONS, DOUBLE))
    assert seen == [21] and answer(path) == 42


def test_a_migration_that_fails_changes_nothing(path):
    with closing(Database(path)) as database, pytest.raises(sqlite3.OperationalError):
        database.upgrade(migrations=(*MIGRATIONS, DOUBLE, ("DROP TABLE unheard_of",)))
    assert answer(path) == 21 and format_of(path) == len(MIGRATIONS)


def test_a_newer_format_is_refused_untouched(path):
    with closing(Database(path)) as database:
        database.upgrade(migrations=(*MIGRATIONS, DOUBLE))
    before = path.read_bytes()
    with pytest.raises(StoreError, match="a newer mudserv wrote it"):
        Database(path).upgrade()
    assert path.read_bytes() == before


def test_the_database_of_another_program_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    with pytest.raises(StoreError, match="some other program's"):
        Database(tmp_path / "other.db").upgrade()
