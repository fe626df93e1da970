"""Finds the `%name%`, `%name.field%` and `%name.field(argument).field%` in a line."""

import re
from typing import Final, NamedTuple

from mudserv.scripting.language.values import INERT, folded

_MAX_NESTING: Final = 8
"""Arguments within arguments. Anything deeper is left as it is written."""

_NAME = re.compile(r"[^%.]*")
_FIELD = re.compile(r"[^%.(]*")
_BRACKET = re.compile(r"[()]")


class Field(NamedTuple):
    name: str
    argument: "Text"


class Lookup(NamedTuple):
    name: str
    fields: tuple[Field, ...]
    inert: bool
    """Outside text spelled its name, so it may be a variable and nothing built in."""


Text = tuple[str | Lookup, ...]


def parse_text(source: str, depth: int = 0) -> Text:
    parts: list[str | Lookup] = []
    position = 0
    while depth < _MAX_NESTING and (start := source.find("%", position)) >= 0:
        following = source[start + 1 : start + 2]
        if following in ("%", " ", ""):
            parts.append(source[position : start + 1])
            position = start + 1 + (following == "%")
        else:
            parts.append(source[position:start])
            lookup, position = _lookup(source, start + 1, depth)
            parts.append(lookup)
    parts.append(source[position:])
    return tuple(part for part in parts if part)


def _lookup(source: str, start: int, depth: int) -> tuple[Lookup, int]:
    """The end of the line will do for the closing `%`, and many scripts rely on that."""
    name, position = _take(_NAME, source, start)
    fields = []
    while source.startswith(".", position):
        field, position = _take(_FIELD, source, position + 1)
        argument = ""
        if source.startswith("(", position):
            end = _closing(source, position)
            argument = source[position + 1 : end]
            _, position = _take(_NAME, source, end)
        fields.append(Field(folded(field), parse_text(argument, depth + 1)))
    return Lookup(folded(name), tuple(fields), INERT in name), position + 1


def _take(pattern: re.Pattern[str], source: str, position: int) -> tuple[str, int]:
    found = pattern.match(source, position)
    assert found is not None
    return found[0], found.end()


def _closing(source: str, opening: int) -> int:
    depth = 0
    for bracket in _BRACKET.finditer(source, opening):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return bracket.start()
    return len(source)
