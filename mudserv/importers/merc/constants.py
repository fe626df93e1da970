"""Numbers that area files write as constants of the game's source, such as `ACT_PET|ACT_WIMPY`."""

import re
from collections.abc import Callable
from functools import cache
from typing import Final

from mudserv.importers.merc.sections import Section
from mudserv.importers.source_tables import GameSource

_KINDS: Final = ("mob", "item", "room", "resets", "shops")
_NAME: Final = r"[A-Z]++_[A-Z0-9_]++"
_CONSTANT = re.compile(rf"(?<![A-Z_]){_NAME}")
_FIGURES = re.compile(r"^[-+|0-9A-Zd_ \t]++(?=[;*]|$)", re.M)
"""A line that can hardly be text, up to its comment."""
_ROW = re.compile(rf'\{{\s*+"({_NAME})"\s*+,([^,{{}}"]{{1,80}}+)\}}')


def constants_of(source: GameSource) -> Callable[[str], int | None]:
    """The game's reader has a table of the names, which need not be those of its macros."""
    rows = {row[1]: row[2] for text in source.code for row in _ROW.finditer(text)}
    return cache(lambda name: source.constant(rows.get(name) or name))


def with_numbers(section: Section, constant: Callable[[str], int | None]) -> Section:
    """A name that the source lacks stays, and is reported where it is read."""

    def number(name: re.Match[str]) -> str:
        if (value := constant(name[0])) is not None:
            return str(value)
        # An exit's letter has no space after it.
        value = constant(name[0][1:]) if name[0][0] == "D" else None
        return name[0] if value is None else f"D{value}"

    if section.kind not in _KINDS or "_" not in section.body.text:
        return section
    text = _FIGURES.sub(lambda line: _CONSTANT.sub(number, line[0]), section.body.text)
    return section._replace(body=section.body._replace(text=text))
