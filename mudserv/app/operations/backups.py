"""A backup is one zip file: the database, the settings, and all that builders have written."""

import os
import shutil
import sqlite3
import tempfile
import time
import zipfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Final, NamedTuple

from mudserv.app.home import PRIVATE_FILE, Home
from mudserv.app.operations.archives import Archiver, outside_world
from mudserv.app.operations.loss import refuse_loss
from mudserv.engine.content.files import sync_folder
from mudserv.server.store.database import check_integrity, read_only

SCHEDULED: Final = "scheduled"

_SCRATCH: Final = ".backup-"
_ABANDONED_SECONDS: Final = 6 * 3600


class Backup(NamedTuple):
    path: Path
    omissions: list[str]
    """Files that could not be read. The database is worth keeping even without them."""

    @property
    def shortfall(self) -> str:
        first, *others = self.omissions
        return f"{self.path} lacks {first}" + (f" and {len(others):,} more" if others else "")


def new_backup_path(home: Home, occasion: str) -> Path:
    home.backups.mkdir(exist_ok=True)
    return home.backups / f"{occasion}-{timestamp()}.zip"


def back_up(home: Home, target: Path) -> Backup:
    """Safe while the game runs. `target` appears checked and on the disk, or not at all."""
    refuse_loss(home)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=_SCRATCH) as scratch:
        copy, draft = Path(scratch, "database"), Path(scratch, "archive")
        with read_only(home.database) as source, closing(sqlite3.connect(copy)) as destination:
            source.backup(destination)  # In one step, and so of one moment.
        check_integrity(copy)
        omissions = _write_archive(home, copy, draft)
        with zipfile.ZipFile(draft) as zipped:
            if spoiled := zipped.testzip():
                raise OSError(f"{spoiled} did not read back from {target.parent} as it was written")
        draft.replace(target)
    sync_folder(target.parent)
    return Backup(target, omissions)


def _write_archive(home: Home, database: Path, archive: Path) -> list[str]:
    archive.touch(PRIVATE_FILE)
    with archive.open("wb") as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
            zipped.write(database, home.database.name)
            archiver = Archiver(home, zipped)
            archiver.add_home()
            if root := outside_world(home, database):
                archiver.add_outside_world(root)
        file.flush()
        os.fsync(file.fileno())
    return archiver.omissions


def scheduled_backups(home: Home) -> list[Path]:
    """Oldest first."""
    return sorted(home.backups.glob(f"{SCHEDULED}-*.zip"))


def back_up_on_schedule(home: Home, keep: int) -> Backup:
    """Old ones go only once the new one is safe and complete."""
    for scratch in home.backups.glob(f"{_SCRATCH}*"):  # A backup that a crash cut short.
        if time.time() - scratch.stat().st_mtime > _ABANDONED_SECONDS:
            shutil.rmtree(scratch, ignore_errors=True)
    made = back_up(home, new_backup_path(home, SCHEDULED))
    if not made.omissions:
        # The new one need not sort last: the machine's date may have been set back.
        others = [path for path in reversed(scheduled_backups(home)) if path != made.path]
        for old in others[keep - 1 :]:
            old.unlink()
    return made


def timestamp() -> str:
    return datetime.now(UTC).strftime("%Y%m%d-%H%M%S.%f")[:-3]
