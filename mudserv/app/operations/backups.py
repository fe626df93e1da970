"""A backup is one zip file: the database, the settings, and the home's folder `world`."""

import os
import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Final

from mudserv.app.home import PRIVATE_FILE, Home
from mudserv.app.problem import OperatorError
from mudserv.server.store.database import Database, StoreError, format_of, read_only

SCHEDULED: Final = "scheduled"

_SCRATCH: Final = ".backup-"
_ABANDONED_SECONDS: Final = 6 * 3600


def open_database(home: Home) -> Database:
    """The home's database, made or brought up to date. Hold the home's lock."""
    if not home.database.exists():
        home.database.touch(PRIVATE_FILE)
    database = Database(home.database)
    database.upgrade(lambda: back_up(home, new_backup_path(home, "before-upgrade")))
    return database


def new_backup_path(home: Home, occasion: str) -> Path:
    home.backups.mkdir(exist_ok=True)
    return home.backups / f"{occasion}-{_timestamp()}.zip"


def back_up(home: Home, target: Path) -> Path:
    """Safe while the game runs. `target` appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=_SCRATCH) as scratch:
        copy, draft = Path(scratch, "database"), Path(scratch, "archive")
        with read_only(home.database) as source, closing(sqlite3.connect(copy)) as destination:
            source.backup(destination)  # In one step, and so of one moment.
        draft.touch(PRIVATE_FILE)
        with draft.open("wb") as file:
            with zipfile.ZipFile(
                file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
            ) as zipped:
                zipped.write(copy, home.database.name)
                for path in _other_files(home):
                    zipped.write(path, path.relative_to(home.path))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    return target


def _other_files(home: Home) -> Iterator[Path]:
    for path in (home.settings, *sorted(home.world.rglob("*"))):
        if path.is_file() and not path.name.startswith("."):
            yield path


def scheduled_backups(home: Home) -> list[Path]:
    """Oldest first."""
    return sorted(home.backups.glob(f"{SCHEDULED}-*.zip"))


def back_up_on_schedule(home: Home, keep: int) -> Path:
    """Old ones go only once the new one is safe."""
    for scratch in home.backups.glob(f"{_SCRATCH}*"):  # A backup that a crash cut short.
        if time.time() - scratch.stat().st_mtime > _ABANDONED_SECONDS:
            shutil.rmtree(scratch, ignore_errors=True)
    made = back_up(home, new_backup_path(home, SCHEDULED))
    for old in scheduled_backups(home)[:-keep]:
        old.unlink()
    return made


def restore(home: Home, archive: Path) -> Path | None:
    """Hold the home's lock. Returns the folder that keeps whatever was replaced."""
    with tempfile.TemporaryDirectory(dir=home.path, prefix=".restore-") as scratch:
        unpacked = Home(scratch)
        _unpack(archive, unpacked)
        # The database goes last, so that a restore that is cut short cannot pass for a game.
        arriving = [path for path in (unpacked.world, unpacked.settings) if path.exists()]
        arriving.append(unpacked.database)
        leaving = [
            *sorted(home.path.glob(f"{home.database.name}*")),
            *(home.path / path.name for path in arriving[:-1] if (home.path / path.name).exists()),
        ]
        aside = home.backups / f"replaced-{_timestamp()}"
        for path in leaving:
            aside.mkdir(parents=True, exist_ok=True)
            shutil.move(path, aside / path.name)
        for path in arriving:
            if path.is_file():
                path.chmod(PRIVATE_FILE)
            path.replace(home.path / path.name)
        os.sync()
    return aside if leaving else None


def _unpack(archive: Path, into: Home) -> None:
    try:
        with zipfile.ZipFile(archive) as zipped:
            if into.database.name not in zipped.namelist():
                raise StoreError("it holds no database")
            zipped.extractall(into.path)
        if format_of(into.database) == 0:
            raise StoreError("its database is empty")
        with read_only(into.database) as sql:
            [verdict] = sql.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise StoreError(f"its database is damaged: {verdict}")
    except (StoreError, sqlite3.Error, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise OperatorError(f"{archive} cannot be restored: {error}") from None


def _timestamp() -> str:
    return datetime.now(UTC).strftime("%Y%m%d-%H%M%S.%f")[:-3]
