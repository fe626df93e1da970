"""Finds the area files of a world."""

import os
import re
from collections import Counter
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Final

from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place, Unreadable
from mudserv.importers.log import ImportLog
from mudserv.importers.merc.sections import Passage, Section, sections_in
from mudserv.importers.searching import levels_below, several_worlds, subfolders

_LIST = re.compile(r"(?i)areas?[._]?li?st(?:\.txt|\.dat)?")
_AREA_FOLDERS: Final = ("", "area", "areas", "data/area", "db/area", "dist/area")
_LIST_FOLDERS: Final = ("data", "../txt", "../data", "../etc", "../system")
"""Where some forks keep the list, apart from the areas that it names."""
_MIN_UNLISTED: Final = 3
"""Fewer area files, in an odd place and with no list, are samples."""
_FOREIGN: Final = {
    **{f".{name.lower()}": name for name in ("JSON", "Lua", "XML", "YAML", "TOML", "SQL")},
    ".yml": "YAML",
    ".js": "JavaScript",
    **dict.fromkeys((".db", ".sqlite"), "SQLite"),
}
_PARTS: Final = {
    "header": "area",
    "rooms": "room",
    "objects": "item",
    "mobiles": "mob",
    **{name: name for name in ("resets", "shops", "specials", "programs")},
}
"""Some forks give each section a file, such as `rooms/limbo.rooms`. These are their kinds."""
_TRANSLATION = re.compile(r"@rus (?:[^~@]|~~|@(?!eng ))*+")


def find_world(path: Path, files: WorldFiles) -> Path | None:
    """One area file, a list of them, or a folder of them."""
    if path.is_file():
        return path if path.suffix.lower() == ".are" or _LIST.fullmatch(path.name) else None
    folders = [found for name in _AREA_FOLDERS if (found := files.find(path, name))]
    lists = (_list_in(folder, files) for folder in folders)
    unlisted = (folder for folder in folders if _unlisted(folder, files))
    return next(filter(None, lists), None) or next(unlisted, None) or _one_below(path, files)


def _list_in(folder: Path, files: WorldFiles) -> Path | None:
    """Of `area.lst` and `arealist.txt`, the shorter name is the one in use."""
    names = filter(_LIST.fullmatch, files.listing(folder))
    return next((folder / name for name in sorted(names, key=len)), None)


def _one_below(top: Path, files: WorldFiles) -> Path | None:
    """A game may keep its areas anywhere, and an archive may keep the game in a folder."""
    seen: list[Path] = []
    for level in levels_below(top, files):
        seen += level
        if lists := [found for folder in level if (found := _list_in(folder, files))]:
            return _only(lists, top)
    refuse_foreign(top, files)
    stores = [folder for folder in seen if len(_unlisted(folder, files)) >= _MIN_UNLISTED]
    return _only(stores, top) if stores else None


def _only(worlds: list[Path], top: Path) -> Path:
    if len(worlds) > 1:
        raise several_worlds(top, (each if each.is_dir() else each.parent for each in worlds))
    return worlds[0]


def refuse_foreign(top: Path, files: WorldFiles) -> None:
    """Raises `Unreadable` if a folder of areas mostly holds files of a format that is not ours."""
    for folder in chain([top], *levels_below(top, files)):
        if folder.name.lower() in _AREA_FOLDERS:
            inner = (files.listing(each).values() for each in subfolders(folder, files))
            paths = [path for path in files.listing(folder).values() if path.is_file()]
            formats = Counter(_FOREIGN.get(path.suffix.lower()) for path in paths or chain(*inner))
            for name, count in formats.items():
                if name and 2 * count > formats.total():
                    cause = f"its areas are {name}, and mudserv reads only the text of .are files"
                    raise Unreadable(Place(str(folder)), cause)


def area_paths(root: Path, files: WorldFiles) -> list[Path]:
    if root.is_dir():
        apart = _LIST_FOLDERS if root.name.lower() in _AREA_FOLDERS else ()
        folders = filter(None, (files.find(root, each) for each in apart))
        index = next(filter(None, (_list_in(folder, files) for folder in folders)), None)
        return _listed(index, root, files) if index else _unlisted(root, files)
    return _listed(root, root.parent, files) if _LIST.fullmatch(root.name) else [root]


def _unlisted(folder: Path, files: WorldFiles) -> list[Path]:
    paths = files.listing(folder).values()
    return [path for path in paths if path.suffix.lower() == ".are" and path.name[0] != "."]


def _listed(index: Path, folder: Path, files: WorldFiles) -> list[Path]:
    """A name that is not in the folder is sought in those below it, above it and beside it."""
    paths: dict[Path, None] = {}
    nearby = cache(partial(_nearby, folder, files))
    for number, line in enumerate(files.read(index).split("\n"), 1):
        for name in () if line.lstrip().startswith(("*", "#", ";")) else line.split():
            if name.startswith("$"):
                return list(paths)
            if path := files.find(folder, name):
                paths[path] = None
            elif parts := _parts_of(name, folder, files):
                paths |= dict.fromkeys(parts)
            elif near := next(filter(None, (files.find(each, name) for each in nearby())), None):
                files.report(Place(str(index), number), f"{name} is read from {near}", "note")
                paths[near] = None
            else:
                files.report(
                    Place(str(index), number), f"{name} is listed, but there is no such file"
                )
    return list(paths)


def _nearby(folder: Path, files: WorldFiles) -> list[Path]:
    beside = [folder.parent / name for name in (*_AREA_FOLDERS, "lib/area", "lib/areas")]
    readable = (each for each in beside if os.access(each, os.R_OK | os.X_OK))
    return [*subfolders(folder, files), *readable]


def _parts_of(name: str, folder: Path, files: WorldFiles) -> list[Path]:
    names = (f"{inner}/{name}.{part}" for part in _PARTS for inner in (".", part))
    return [path for each in names if (path := files.find(folder, each))]


def sections_of(path: Path, log: ImportLog) -> list[Section]:
    if foreign := _FOREIGN.get(path.suffix.lower()):
        raise Unreadable(Place(str(path)), f"it is {foreign}, which mudserv does not read")
    text, part = _in_english(log.read(path), log), path.suffix.lower().removeprefix(".")
    if part not in _PARTS or re.match(r"\s*#[A-Z]", text):
        return list(sections_in(text, str(path)))
    body = Passage(text, Place(str(path), 1))
    name = "AREADATA" if part == "header" else part.upper()
    return [Section(name, _PARTS[part], body), Section("$", "mark", body._replace(text=""))]


def _in_english(text: str, log: ImportLog) -> str:
    """The heirs of Anatolia write a string as `@eng text@rus text`, and a tilde in it as `~~`."""
    if "@rus " not in text:
        return text
    log.assume("of texts in two languages, only the English is read")
    # The line ends stay, so that problems are reported on the right lines.
    english = _TRANSLATION.sub(lambda found: "\n" * found[0].count("\n"), text)
    return english.replace("@eng ", "").replace("~~", "-")
