"""The search for a world below the folder that the operator named."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Final

from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place, Unreadable

_MAX_DEPTH: Final = 3
_MAX_FOLDERS: Final = 1000
"""At each depth."""
_MAX_NAMED: Final = 5
_SET_ASIDE = re.compile(r"(?i)^\.|^old|old$|^te?mp$|bak$|backup|removed|unused")
_PACKED: Final = (".gz", ".tgz", ".bz2", ".xz", ".z", ".zip")
_PACKED_ROOMS: Final = tuple(kind + suffix for kind in (".wld", ".are") for suffix in _PACKED)


def subfolders(folder: Path, files: WorldFiles) -> list[Path]:
    paths = sorted(files.listing(folder).values())
    kept = (path for path in paths if not _SET_ASIDE.search(path.name))
    return [path for path in kept if path.is_dir() and os.access(path, os.R_OK | os.X_OK)]


def levels_below(top: Path, files: WorldFiles) -> Iterator[list[Path]]:
    level = [top]
    for _ in range(_MAX_DEPTH):
        inner = (each for folder in level for each in subfolders(folder, files))
        yield (level := list(islice(inner, _MAX_FOLDERS)))


def several_worlds(top: Path, folders: Iterable[Path]) -> Unreadable:
    """A live copy may lie beside a builders'."""
    names = sorted(str(folder.relative_to(top)) for folder in folders)
    listed = ", ".join(names[:_MAX_NAMED])
    listed += f" and {more:,} more" if (more := len(names) - _MAX_NAMED) > 0 else ""
    return Unreadable(Place(str(top)), f"holds several worlds, so name one of them: {listed}")


def refuse_packed(top: Path, files: WorldFiles) -> None:
    """Raises `Unreadable` if it is a compressed file, or holds compressed files of rooms."""
    if top.is_file() and top.suffix.lower() in _PACKED:
        raise Unreadable(Place(str(top)), "is compressed, so unpack it first")
    for folder in chain([top], *levels_below(top, files)):
        names = [name for name in files.listing(folder) if name.lower().endswith(_PACKED_ROOMS)]
        if names:
            cause = f"its files are compressed, as {names[0]} is, so unpack them first"
            raise Unreadable(Place(str(folder)), cause)
