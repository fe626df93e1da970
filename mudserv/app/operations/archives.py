"""Which files go into a backup beside the database, and under what names."""

import os
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

from mudserv.app.home import Home
from mudserv.app.startup.identity import WORLD_FACT, Identity
from mudserv.engine.content.folder import MANIFEST, ZONES
from mudserv.server.store.database import Database


def outside_world(home: Home, database: Path) -> Path | None:
    """The world that builders edit, if it is not the home's own. Other formats are only read."""
    with closing(Database(database)) as opened:
        identity = opened.fact(WORLD_FACT, Identity)
    if identity is None or identity.dialect != "mudserv":
        return None
    root = Path(identity.path)
    return None if root.is_relative_to(home.world.resolve()) else root


class Archiver:
    """Follows symbolic links, since a link is of no use once what it points to is lost."""

    def __init__(self, home: Home, zipped: ZipFile) -> None:
        self._home = home
        self._zipped = zipped
        real_home = home.path.resolve()
        self._barred = frozenset({home.backups.resolve(), real_home, *real_home.parents})
        self.omissions: list[str] = []
        """Each file or folder that could not be read, with the reason."""

    def add_home(self) -> None:
        home = self._home
        present = filter(os.path.lexists, (home.world, home.rules, home.plugins, home.website))
        self._add_all([*sorted(home.path.glob("*.toml")), *present], Path(), self._barred)

    def add_outside_world(self, root: Path) -> None:
        """Only the world's own files are taken, since its folder may hold anything else."""
        try:
            own = [root] if root.is_file() else sorted(filter(_is_of_a_world, root.iterdir()))
        except OSError as error:
            self.omissions.append(f"{root} ({error.strerror})")
        else:
            self._add_all(own, Path(self._home.outside_world.name), self._barred)

    def _add_all(self, paths: Iterable[Path], folder: Path, above: frozenset[Path]) -> None:
        """`above` holds the folders that a link must not lead back into."""
        for path in paths:
            if path.is_dir():
                self._add_folder(path, folder / path.name, above)
            elif not path.name.startswith("."):
                self._add_file(path, folder / path.name)

    def _add_folder(self, path: Path, name: Path, above: frozenset[Path]) -> None:
        real = path.resolve()
        if real not in above and path.name != "__pycache__" and self._can_read(path):
            self._add_all(sorted(path.iterdir()), name, above | {real})

    def _add_file(self, path: Path, name: Path) -> None:
        if self._can_read(path) and path.is_file():
            self._zipped.write(path, name)

    def _can_read(self, path: Path) -> bool:
        """Asked apart from the copying, in which an error may mean a full disk and ends all."""
        if os.access(path, os.R_OK):
            return True
        if os.path.lexists(path):  # Otherwise it has just been deleted.
            why = "Permission denied" if path.exists() else "a link to nothing"
            self.omissions.append(f"{path} ({why})")
        return False


def _is_of_a_world(path: Path) -> bool:
    return path.name.lower() in (MANIFEST, ZONES)
