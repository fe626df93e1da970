"""Puts a backup into a home. Nothing outside the home is written, and nothing is deleted."""

import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

from mudserv.app.home import PRIVATE_FILE, Home
from mudserv.app.operations.archives import outside_world
from mudserv.app.operations.backups import timestamp
from mudserv.app.problem import OperatorError
from mudserv.server.store.database import StoreError, check_integrity


class Restored(NamedTuple):
    replaced: Path | None
    """The folder that keeps whatever was replaced."""
    world_origin: Path | None
    """Where the world that is now in `Home.outside_world` lay when it was backed up."""


def restore(home: Home, archive: Path) -> Restored:
    """Hold the home's lock."""
    with tempfile.TemporaryDirectory(dir=home.path, prefix=".restore-") as scratch:
        unpacked = Home(scratch)
        _unpack(archive, unpacked)
        has_world = unpacked.outside_world.exists()
        origin = outside_world(unpacked, unpacked.database) if has_world else None
        folders = (
            unpacked.world,
            unpacked.outside_world,
            unpacked.rules,
            unpacked.plugins,
            unpacked.website,
        )
        names = [path.name for path in (*folders, *unpacked.path.glob("*.toml")) if path.exists()]
        old_database = [*sorted(home.path.glob(f"{home.database.name}*")), home.tally]
        replaced = _move_aside(home, [*old_database, *(home.path / name for name in names)])
        # The database goes last, so that a restore that is cut short cannot pass for a game.
        for name in (*names, home.database.name):
            if (path := unpacked.path / name).is_file():
                path.chmod(PRIVATE_FILE)
            path.replace(home.path / name)
        os.sync()
    return Restored(replaced, origin)


def _move_aside(home: Home, paths: list[Path]) -> Path | None:
    aside = home.backups / f"replaced-{timestamp()}"
    for path in filter(os.path.lexists, paths):
        aside.mkdir(parents=True, exist_ok=True)
        shutil.move(path, aside / path.name)
    return aside if aside.exists() else None


def _unpack(archive: Path, into: Home) -> None:
    try:
        with zipfile.ZipFile(archive) as zipped:
            if into.database.name not in zipped.namelist():
                raise StoreError("it holds no database")
            zipped.extractall(into.path)
        check_integrity(into.database)
    except (StoreError, sqlite3.Error, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise OperatorError(f"{archive} cannot be restored: {error}") from None
