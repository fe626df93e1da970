"""Finds the files of a world: in a folder of each kind with an index, or else side by side."""

import os
import re
from collections.abc import Mapping, Sequence
from fnmatch import fnmatch
from pathlib import Path
from typing import Final, Literal, NamedTuple

from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place
from mudserv.importers.log import ImportLog
from mudserv.importers.searching import several_worlds

Kind = Literal["zone", "room", "trigger", "mob", "item", "quest", "shop"]
Patterns = Mapping[Kind, Sequence[str]]

SUFFIXES: Final[dict[Kind, str]] = {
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
_LISTS: Final = ("AREA", "zones.tbl")
_LISTED = re.compile(r"\w[\w.-]*")
_SETTING = re.compile(r"(?m)^(\w+)\s*=\s*([0-9]{1,9})\b")
_MAX_DEPTH: Final = 2
_MAX_FOLDERS: Final = 200


class WorldText(NamedTuple):
    file: str
    text: str


def find_world(path: Path, files: WorldFiles) -> Path | None:
    """A repository may keep the game further down. Raises `Unreadable` if it has several."""
    if path.name.lower() in SUFFIXES.values() and files.find(path.parent, "wld"):
        return path.parent  # The folder of one kind of record is only a part of its world.
    has_areas = files.find(path, "area.lst") or files.find(path, "area/area.lst")
    places = _places(path, files)
    if found := _surely_in(places, files) or (None if has_areas else _likely_in(places, files)):
        return found
    folders = [] if has_areas else [path]
    for _ in range(_MAX_DEPTH):
        folders = [child for folder in folders for child in _folders_in(folder, files)]
        folders = folders[:_MAX_FOLDERS]
        games = {_game_in(folder, files): folder for folder in reversed(folders)}
        games.pop(None, None)
        if len(games) > 1:
            raise several_worlds(path, games.values())
        if games:
            return next(iter(games))
    if not has_areas and len(parts := _parts_with_rooms(places, files)) > 1:
        raise several_worlds(path, parts)
    return None


def _game_in(folder: Path, files: WorldFiles) -> Path | None:
    """So far from the top, loose files of rooms are a game only if it has a `lib` folder."""
    places = _places(folder, files)
    found = _surely_in(places, files)
    return found or (_likely_in(places, files) if files.find(folder, "lib") else None)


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


def _likely_in(places: list[Path], files: WorldFiles) -> Path | None:
    for place in places:
        folder = _folder_of(place, "wld", files)
        if _in_folder(folder, "wld", files) if folder else _loose(place, "wld", files):
            return place
    if len(with_rooms := _parts_with_rooms(places, files)) == 1:
        return with_rooms[0]
    # Its rooms may be where only a dialect file can tell.
    return next((place for place in places if files.find(place, f"{_DIKU_NAME}.zon")), None)


def _parts_with_rooms(places: list[Path], files: WorldFiles) -> list[Path]:
    inner = (folder for place in places[1:] or places for folder in _folders_in(place, files))
    parts = {each for each in inner if each.parent.name.lower() == "world" or _LIB.match(each.name)}
    return [folder for folder in parts if _loose(folder, "wld", files)]


def _folder_of(root: Path, suffix: str, files: WorldFiles) -> Path | None:
    """Of folders such as `wld_en` and `wld_ko`, the fullest. The plain name comes before all."""
    if (plain := files.find(root, suffix)) and plain.is_dir():
        return plain
    alike = [
        each for each in _folders_in(root, files) if each.name.lower().startswith(f"{suffix}_")
    ]
    return max(alike, key=lambda folder: len(files.listing(folder)), default=None)


def _in_folder(folder: Path, suffix: str, files: WorldFiles) -> list[Path]:
    """In a folder for one kind, the files may have no suffix."""
    bare = (path for name, path in files.listing(folder).items() if "." not in name)
    return _loose(folder, suffix, files) or [path for path in bare if path.is_file()]


def _loose(folder: Path, suffix: str, files: WorldFiles) -> list[Path]:
    """In the order of their numbers."""
    if main := files.find(folder, f"{_DIKU_NAME}.{suffix}"):
        return [main]
    paths = files.listing(folder).values()
    found = [path for path in paths if re.fullmatch(rf"(?i)(?!\.|index\.).*\.{suffix}", path.name)]
    return sorted(found, key=lambda path: re.sub("[0-9]+", lambda n: n[0].zfill(12), path.name))


class WorldFolder:
    def __init__(self, root: Path, log: ImportLog, named: Patterns) -> None:
        self.root = root
        self._log = log
        self._files = log.files
        self.side_by_side = not _folder_of(root, "wld", self._files)
        """As DikuMUD has them, with no folder for each kind."""
        is_lib = root.name.lower() != "world" and self.side_by_side
        libs = (folder for folder in (root, *root.parents[:2]) if folder.name.lower() == "lib")
        self.lib = next(libs, root if is_lib else root.parent)
        self._areas = self._listed_areas()
        self.texts: dict[str, list[WorldText]] = {
            kind: self.read_all(
                self._matching(named[kind]) if kind in named else self._paths(suffix)
            )
            for kind, suffix in SUFFIXES.items()
        }
        if self._areas:
            self._tell_missing_areas()
        config = "".join(text for _, text in self.text_beside("etc/config"))
        self.settings = {name: int(value) for name, value in _SETTING.findall(config)}
        """The numbers in the file that the game's own editor of settings writes."""

    def unread_folders(self) -> list[str]:
        """Those with an index, of kinds that only this fork has."""
        others = [] if self.side_by_side else _folders_in(self.root, self._files)
        names = [each.name for each in others if self._files.find(each, "index")]
        return [name for name in names if name[:3].lower() not in SUFFIXES.values()]

    def _listed_areas(self) -> dict[str, Place]:
        """Some forks of DikuMUD have one list for all kinds, with a name first on each line."""
        found = (self._files.find(each, name) for each in (self.root, self.lib) for name in _LISTS)
        return {
            name[0]: Place(file, number)
            for file, text in self.read_all([path for path in found if path and path.is_file()][:1])
            for number, line in enumerate(text.split("\n"), 1)
            if (name := _LISTED.match(line))
        }

    def _tell_missing_areas(self) -> None:
        read = {Path(file).stem.lower() for texts in self.texts.values() for file, _ in texts}
        missing = [name for name in self._areas if name.lower() not in read]
        # A list that names no file at all is not the one that the game goes by.
        for name in missing if len(missing) < len(self._areas) else ():
            self._files.report(self._areas[name], f"{name} is listed, but there is no such file")

    def _matching(self, patterns: Sequence[str]) -> list[Path]:
        paths: list[Path] = []
        for pattern in patterns:
            folder, _, name = pattern.rpartition("/")
            entries = self._files.listing(self._files.find(self.lib, folder) or self.lib / folder)
            found = [
                path for each, path in entries.items() if fnmatch(each, name) and path.is_file()
            ]
            if not found:
                self._files.report(
                    Place(str(self.lib)), f"{pattern} is named, but there is no such file"
                )
            paths += found
        return list(dict.fromkeys(paths))

    def _paths(self, suffix: str) -> list[Path]:
        folder = None if self.side_by_side else _folder_of(self.root, suffix, self._files)
        listed = (self._files.find(folder or self.root, f"{name}.{suffix}") for name in self._areas)
        if paths := list(filter(None, listed)):
            return paths
        if folder is None:
            paths = _loose(self.root, suffix, self._files) or self._elsewhere(suffix)
            if len(paths) > 1:
                self._log.assume(
                    "the game loads all the files that are there, since no index lists them"
                )
            return paths
        if folder.name.lower() != suffix:
            self._log.assume(f"the .{suffix} files are those in {folder}")
        if index := self._files.find(folder, "index"):
            return self._files.listed_in(index, "warning")
        if paths := _in_folder(folder, suffix, self._files):
            self._files.report(Place(str(folder)), f"has no index, so every .{suffix} file is read")
        return paths

    def _elsewhere(self, suffix: str) -> list[Path]:
        """Forks of DikuMUD split some of its files, and put the parts in a folder of their own."""
        if not self.side_by_side or self.lib.name.lower() != "lib":
            return []
        for folder in (self.lib, *_folders_in(self.lib, self._files)):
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
        found = (self._files.find(self.lib, name) for name in names)
        return next((path for path in found if path and path.is_file()), None)

    def text_beside(self, *names: str) -> list[WorldText]:
        """As `beside`, but read. The list has one text or none."""
        return self.read_all([path] if (path := self.beside(*names)) else [])
