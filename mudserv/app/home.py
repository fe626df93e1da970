"""The folder that holds one MUD's database, settings, world and sockets."""

import argparse
import fcntl
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from mudserv.app.problem import OperatorError

_DEFAULT_HOME: Final = "var"
_HOME_VARIABLE: Final = "MUDSERV_HOME"
PRIVATE_FILE: Final = 0o600

_PRIVATE_FOLDER: Final = 0o700


class HomeInUse(OperatorError):
    pass


class Home:
    def __init__(self, path: Path | str, *, trusted: bool = True) -> None:
        self.trusted = trusted
        """Whether its plugins may run. A folder that merely lies around a world is not trusted."""
        # Absolute, since twistd may change directory.
        self.path = Path(path).expanduser().absolute()
        self.settings = self.path / "mudserv.toml"
        self.database = self.path / "mudserv.db"
        self.world = self.path / "world"
        self.tally = self.path / "last-commit"
        self.outside_world = self.path / "restored-world"
        """Where `restore` puts a world that lay outside the home."""
        self.rules = self.path / "rules"
        self.plugins = self.path / "plugins"
        self.website = self.path / "website"
        self.world_cache = self.path / "world.cache"
        self.backups = self.path / "backups"
        self.logs = self.path / "logs"
        self.control_socket = self.path / "control.sock"
        self.lock_descriptor: int | None = None

    def __str__(self) -> str:
        return str(self.path)

    def create(self) -> None:
        """Make it if need be, and close it to other users."""
        if self.path.exists() and not self.path.is_dir():
            raise OperatorError(f"the home {self} is not a folder")
        self.path.mkdir(_PRIVATE_FOLDER, parents=True, exist_ok=True)
        status = self.path.stat()
        if status.st_uid != os.geteuid() or status.st_mode & stat.S_ISVTX:
            raise OperatorError(
                f"the home {self} is shared or another user's: choose one of your own"
            )
        self.path.chmod(_PRIVATE_FOLDER)

    @property
    def has_database(self) -> bool:
        """Asked without SQLite, which deletes the `-wal` file of a database that is empty."""
        return self.database.exists() and self.database.stat().st_size > 0

    @property
    def restore_advice(self) -> str:
        backups = sorted(self.backups.glob("*.zip"), key=os.path.getmtime)
        return f"run `mudserv restore {backups[-1] if backups else 'BACKUP'} --home {self}`"

    def refuse_if_used(self) -> None:
        """Call it when there is no database. A new game would soon prune the old one's backups."""
        if self.tally.exists() or any(self.logs.glob("*.jsonl")) or any(self.backups.glob("*.zip")):
            raise OperatorError(
                f"{self.database} is missing or empty, but this home has held a game: "
                f"{self.restore_advice}, or give a new game a new --home"
            )

    def require_game(self) -> None:
        if not self.has_database:
            self.refuse_if_used()
            raise OperatorError(f"there is no game in {self}: name its home with --home")

    def lock(self, patience: float = 0) -> None:
        """Held until `unlock`, or until the process ends in whatever way."""
        descriptor = os.open(self.path / "lock", os.O_RDWR | os.O_CREAT, PRIVATE_FILE)
        deadline = time.monotonic() + patience
        while self.lock_descriptor is None:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                self.lock_descriptor = descriptor
            except BlockingIOError:
                if time.monotonic() >= deadline:
                    os.close(descriptor)
                    raise HomeInUse(f"the home {self} is in use by another mudserv") from None
                time.sleep(0.05)

    def unlock(self) -> None:
        if self.lock_descriptor is not None:
            os.close(self.lock_descriptor)
            self.lock_descriptor = None

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.lock()
        try:
            yield
        finally:
            self.unlock()

    @contextmanager
    def database_problems(self) -> Iterator[None]:
        import sqlite3  # noqa: PLC0415

        from mudserv.server.store.database import StoreError, is_damage  # noqa: PLC0415

        try:
            yield
        except (StoreError, sqlite3.Error) as error:
            advice = f". To go back to a backup, {self.restore_advice}" if is_damage(error) else ""
            raise OperatorError(f"{self.database} cannot be used: {error}{advice}") from None


def add_home_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--home",
        type=home_named,
        default="",
        metavar="DIR",
        help=f"the MUD's home folder (default: $MUDSERV_HOME, or ./{_DEFAULT_HOME})",
    )


def home_named(name: str) -> Home:
    """Inside a game's own folder the default would be a second game, made by mistake."""
    home, here = Home(name or default_home()), Home(".")
    named = name or os.environ.get(_HOME_VARIABLE)
    is_game = here.world.is_dir() and (here.settings.exists() or here.rules.is_dir())
    if is_game and not (named or home.path.exists()):
        raise OperatorError(f"this folder is a game's home: add `--home .` or set {_HOME_VARIABLE}")
    return home


def default_home() -> str:
    return os.environ.get(_HOME_VARIABLE) or _DEFAULT_HOME
