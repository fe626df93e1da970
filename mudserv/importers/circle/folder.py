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


class WorldText(NamedTuple):
    file: str
    text: str


def find_world(path: Path, files: WorldFiles) -> Path | None:
    """A repository may keep the game one folder down. A folder of several games is no world."""
    if found := _world_in(path, files):
        return found
    children = (child for child in files.listing(path).values() if os.access(child, os.R_OK))
    games = [found for child in children if (found := files.find(child, "lib/world/wld"))]
    return games[0].parent if len(games) == 1 else None


def _world_in(path: Path, files: WorldFiles) -> Path | None:
    libs = [entry for name, entry in files.listing(path).items() if name.lower().startswith("lib")]
    places = [
        folder
        for parent in (path, *libs)
        for folder in (files.find(parent, "world"), parent)
        if folder and folder.is_dir()
    ]
    indexed = (folder for folder in places if files.find(folder, "wld/index"))
    loose = (each for each in places if _loose(files.find(each, "wld") or each, "wld", files))
    has_areas = files.find(path, "area.lst") or files.find(path, "area/area.lst")
    return next(indexed, None) or (None if has_areas else next(loose, None))


def _loose(folder: Path, suffix: str, files: WorldFiles) -> list[Path]:
    """In the order of their numbers. Beside DikuMUD's one file, the others are mere drafts."""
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
        self.texts = {kind: self.read_all(self._paths(name)) for kind, name in SUFFIXES.items()}

    def _paths(self, suffix: str) -> list[Path]:
        if self.side_by_side:
            return _loose(self.root, suffix, self._files)
        if index := self._files.find(self.root, f"{suffix}/index"):
            return self._files.listed_in(index, "warning")
        folder = self._files.find(self.root, suffix)
        paths = _loose(folder, suffix, self._files) if folder else []
        if paths:
            self._files.report(Place(str(folder)), f"has no index, so every .{suffix} file is read")
        return paths

    def read_all(self, paths: list[Path]) -> list[WorldText]:
        texts = []
        for path in paths:
            with self._log.one_file():
                texts.append(WorldText(str(path), self._log.read(path)))
        return texts

    def beside(self, *names: str) -> Path | None:
        """The first of these that is in the `lib` folder."""
        lib = self.root if self.root.name.lower() != "world" and self.side_by_side else None
        found = (self._files.find(lib or self.root.parent, name) for name in names)
        return next((path for path in found if path and path.is_file()), None)

    def text_beside(self, *names: str) -> list[WorldText]:
        """As `beside`, but read. The list has one text or none."""
        return self.read_all([path] if (path := self.beside(*names)) else [])
