"""Finds the area files of a world."""

import os
import re
from functools import cache, partial
from pathlib import Path
from typing import Final

from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place, Unreadable
from mudserv.importers.log import ImportLog
from mudserv.importers.merc.sections import Passage, Section, sections_in

_LIST: Final = "area.lst"
_AREA_FOLDERS: Final = ("", "area", "areas", "data/area", "db/area", "dist/area")
_LIST_FOLDERS: Final = ("../txt", "../data", "../system")
"""Where some forks keep the list, apart from the areas that it names."""
_PARTS: Final = {
    "header": "area",
    "rooms": "room",
    "objects": "item",
    "mobiles": "mob",
    **{name: name for name in ("resets", "shops", "specials", "programs")},
}
"""Some forks give each section a file, such as `rooms/limbo.rooms`. These are their kinds."""
_SET_ASIDE = re.compile(r"(?i)^\.|^old|old$|^te?mp$|bak$|backup|removed|unused")
_TRANSLATION = re.compile(r"@rus (?:[^~@]|~~|@(?!eng ))*+")


def find_world(path: Path, files: WorldFiles) -> Path | None:
    """One area file, a list of them, or a folder of them."""
    if path.is_file():
        return path if path.suffix.lower() == ".are" or path.name.lower() == _LIST else None
    folders = [found for name in _AREA_FOLDERS if (found := files.find(path, name))]
    lists = (files.find(folder, _LIST) for folder in folders)
    unlisted = (folder for folder in folders if _unlisted(folder, files))
    return next(filter(None, lists), None) or next(unlisted, None) or _one_below(path, files)


def _one_below(folder: Path, files: WorldFiles) -> Path | None:
    """An archive often has the game in a folder of its own, or a live copy beside a builders'."""
    areas = files.find(folder, "area")
    places = [files.find(game, f"area/{_LIST}") for game in _subfolders(folder, files)]
    if areas and areas.is_dir():
        places += [files.find(each, _LIST) for each in _subfolders(areas, files)]
    lists = list(filter(None, places))
    if len(lists) > 1:
        names = ", ".join(str(each.parent.relative_to(folder)) for each in lists)
        raise Unreadable(Place(str(folder)), f"holds several worlds, so name one of them: {names}")
    return next(iter(lists), None)


def _subfolders(folder: Path, files: WorldFiles) -> list[Path]:
    paths = sorted(files.listing(folder).values())
    kept = (path for path in paths if not _SET_ASIDE.search(path.name))
    return [path for path in kept if path.is_dir() and os.access(path, os.R_OK | os.X_OK)]


def area_paths(root: Path, files: WorldFiles) -> list[Path]:
    if root.is_dir():
        apart = _LIST_FOLDERS if root.name.lower() in _AREA_FOLDERS else ()
        index = next(filter(None, (files.find(root, f"{each}/{_LIST}") for each in apart)), None)
        return _listed(index, root, files) if index else _unlisted(root, files)
    return _listed(root, root.parent, files) if root.name.lower() == _LIST else [root]


def _unlisted(folder: Path, files: WorldFiles) -> list[Path]:
    paths = files.listing(folder).values()
    return [path for path in paths if path.suffix.lower() == ".are" and path.name[0] != "."]


def _listed(index: Path, folder: Path, files: WorldFiles) -> list[Path]:
    paths: dict[Path, None] = {}
    subfolders = cache(partial(_subfolders, folder, files))
    for number, line in enumerate(files.read(index).split("\n"), 1):
        for name in () if line.lstrip().startswith(("*", "#", ";")) else line.split():
            if name.startswith("$"):
                return list(paths)
            if path := files.find(folder, name):
                paths[path] = None
            elif parts := _parts_of(name, folder, files):
                paths |= dict.fromkeys(parts)
            elif below := next(filter(None, (files.find(f, name) for f in subfolders())), None):
                files.report(Place(str(index), number), f"{name} is read from {below}", "note")
                paths[below] = None
            else:
                files.report(
                    Place(str(index), number), f"{name} is listed, but there is no such file"
                )
    return list(paths)


def _parts_of(name: str, folder: Path, files: WorldFiles) -> list[Path]:
    names = (f"{inner}/{name}.{part}" for part in _PARTS for inner in (".", part))
    return [path for each in names if (path := files.find(folder, each))]


def sections_of(path: Path, log: ImportLog) -> list[Section]:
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
