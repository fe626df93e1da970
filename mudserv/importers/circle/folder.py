"""Finds the files of a world: in a folder of each kind with an index, or else side by side."""

import os
import re
from pathlib import Path
from typing import Final, NamedTuple

from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place
from mudserv.importers.log import ImportLog

SUFFIXES: Final = {
    "zone": "zon",
    "room": "wld",
    "trigger": "trg",
    "mob": "mob",
    "item": "obj",
    "quest": "qst",
    "shop": "shp",
}
_DIKU_NAME: Final = "tinyworld"
_LIB = re.compile("(?i)lib|data$|areas?$|zones?$")
_MAX_DEPTH: Final = 2
_MAX_FOLDERS: Final = 200


class WorldText(NamedTuple):
    file: str
    text: str


def find_world(path: Path, files: WorldFiles) -> Path | None:
    """A repository may keep the game further down. A folder of several games is no world."""
    has_areas = files.find(path, "area.lst") or files.find(path, "area/area.lst")
    places = _places(path, files)
    loose = (each for each in places if _loose(files.find(each, "wld") or each, "wld", files))
    if found := _surely_in(places, files) or (None if has_areas else next(loose, None)):
        return found
    folders = [] if has_areas else [path]
    for _ in range(_MAX_DEPTH):
        folders = [child for folder in folders for child in _folders_in(folder, files)]
        folders = folders[:_MAX_FOLDERS]
        if games := {_surely_in(_places(folder, files), files) for folder in folders} - {None}:
            return games.pop() if len(games) == 1 else None
    return None


def _folders_in(folder: Path, files: WorldFiles) -> list[Path]:
    entries = (path for name, path in files.listing(folder).items() if name[0] != ".")
    return [path for path in entries if os.access(path, os.R_OK | os.X_OK) and path.is_dir()]


def _places(game: Path, files: WorldFiles) -> list[Path]:
    """Where a game may keep its world."""
    libs = [path for path in _folders_in(game, files) if _LIB.match(path.name)]
    return [
        folder
        for parent in (game, *libs)
        for folder in (files.find(parent, "world"), parent)
        if folder and folder.is_dir()
    ]


def _surely_in(places: list[Path], files: WorldFiles) -> Path | None:
    """Other files of rooms, beside an index or DikuMUD's one file, are mere drafts."""
    marks = ("wld/index", f"{_DIKU_NAME}.wld")
    return next((each for mark in marks for each in places if files.find(each, mark)), None)


def _loose(folder: Path, suffix: str, files: WorldFiles) -> list[Path]:
    """In the order of their numbers."""
    if main := files.find(folder, f"{_DIKU_NAME}.{suffix}"):
        return [main]
    paths = files.listing(folder).values()
    found = [path for path in paths if path.suffix.lower() == f".{suffix}" and path.name[0] != "."]
    return sorted(found, key=lambda path: re.sub("[0-9]+", lambda n: n[0].zfill(12), path.name))


class WorldFolder:
    def __init__(self, root: Path, log: ImportLog) -> None:
        self.root = root
        self._log = log
        self._files = log.files
        self.side_by_side = not self._files.find(root, "wld")
        """As DikuMUD has them, with no folder for each kind."""
        is_lib = root.name.lower() != "world" and self.side_by_side
        self._lib = root if is_lib else root.parent
        self.texts = {kind: self.read_all(self._paths(name)) for kind, name in SUFFIXES.items()}

    def _paths(self, suffix: str) -> list[Path]:
        if self.side_by_side:
            return _loose(self.root, suffix, self._files) or self._elsewhere(suffix)
        if index := self._files.find(self.root, f"{suffix}/index"):
            return self._files.listed_in(index, "warning")
        folder = self._files.find(self.root, suffix)
        paths = _loose(folder, suffix, self._files) if folder else []
        if paths:
            self._files.report(Place(str(folder)), f"has no index, so every .{suffix} file is read")
        return paths

    def _elsewhere(self, suffix: str) -> list[Path]:
        """Forks of DikuMUD split some of its files, and put the parts in a folder of their own."""
        if self.root.name.lower() != "world" and not _LIB.match(self.root.name):
            return []
        for folder in (self._lib, *_folders_in(self._lib, self._files)):
            if paths := _loose(folder, suffix, self._files):
                self._log.assume(f"the .{suffix} files are those in {folder}")
                return paths
        return []

    def read_all(self, paths: list[Path]) -> list[WorldText]:
        texts = []
        for path in paths:
            with self._log.one_file():
                texts.append(WorldText(str(path), self._log.read(path)))
        return texts

    def beside(self, *names: str) -> Path | None:
        """The first of these that is in the `lib` folder."""
        found = (self._files.find(self._lib, name) for name in names)
        return next((path for path in found if path and path.is_file()), None)

    def text_beside(self, *names: str) -> list[WorldText]:
        """As `beside`, but read. The list has one text or none."""
        return self.read_all([path] if (path := self.beside(*names)) else [])
