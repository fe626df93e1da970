"""Reaches any value in an entry by a path such as `exits.north.door.key` or `details.2.text`."""

from dataclasses import dataclass
from typing import Any, Final

from mudserv.building.model.entries import Data
from mudserv.building.model.schema import TAG, Shape
from mudserv.building.model.values import ValueReader, one_of, unquoted
from mudserv.engine.content.references import FieldPath
from mudserv.engine.text import printable
from mudserv.engine.world import Refused

MAX_MEMBERS: Final = 2000
_DEEPEST: Final = 8
_CUSTOMARY: Final = {
    "title": "name",
    "short": "name",
    "long": "presence",
    "aliases": "keywords",
    "sector": "terrain",
    "extra": "details",
    "type": "kind",
    "wear": "slots",
    "hp": "health",
    "ac": "armor",
    "lifespan": "reset_minutes",
}
"""What other servers call our fields."""


@dataclass(frozen=True)
class Spot:
    """A place in an entry, which need not hold anything yet."""

    path: FieldPath
    shape: Shape
    value: Any

    def __str__(self) -> str:
        return spelled(self.path)

    @property
    def fields(self) -> dict[str, Shape]:
        if self.shape.form == "union" and self.value:
            return self.shape.fields[self.value[TAG]].fields
        return self.shape.fields if self.shape.form == "record" else {}

    def inner(self, step: str | int) -> "Spot":
        shape = self.fields[str(step)] if self.fields else self.shape.each
        if isinstance(step, int):
            value = self.value[step] if step < len(self.value or ()) else None
        else:
            value = (self.value or {}).get(step)
        return Spot((*self.path, step), shape, value)


def spelled(path: FieldPath) -> str:
    """Builders count from 1."""
    return ".".join(str(step + 1) if isinstance(step, int) else step for step in path)


def find(root: Spot, typed: str) -> Spot:
    spot = root
    for word in unquoted(typed).split(".", _DEEPEST):
        spot = spot.inner(_step(spot, word))
    return spot


def _step(spot: Spot, word: str) -> str | int:
    if spot.fields:
        if word.lower() not in spot.fields and _CUSTOMARY.get(word.lower()) in spot.fields:
            return _CUSTOMARY[word.lower()]
        return one_of(word, spot.fields, f"a field of {spot}" if spot.path else "a field")
    if spot.shape.choices and spot.shape.form == "map":
        return one_of(word, spot.shape.choices, f"a key of {spot}")
    if spot.shape.form == "map" and word:
        return printable(word)[:100]
    if spot.shape.form != "list":
        raise Refused("{spot} has no part '{word}'.", spot=str(spot), word=word[:40])
    count = len(spot.value or ())
    if word == "last" and count:
        return count - 1
    if not (word.isdecimal() and len(word) < 6 and 1 <= int(word) <= count):
        raise Refused(
            "{spot} has no number {word}: it holds {count}.",
            spot=str(spot),
            word=word[:40],
            count=count,
        )
    return int(word) - 1


def put(data: Any, path: FieldPath, value: Any) -> Any:
    """A copy of `data` with `value` at `path`. None removes what is there."""
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        member = put(data[step], rest, value)
        return [*data[:step], *([] if member is None else [member]), *data[step + 1 :]]
    table = dict(data or {})
    table[step] = put(table.get(step), rest, value)
    return {name: member for name, member in table.items() if member is not None}


def setting(root: Spot, reader: ValueReader, path: str, typed: str) -> Data:
    spot = find(root, path)
    return dict(put(root.value, spot.path, reader.value(spot.shape, typed, spot.value)))


def adding(root: Spot, reader: ValueReader, path: str, typed: str) -> Data:
    """To the end of a list; before a member that is named by its number; or a missing table."""
    spot = find(root, path)
    if isinstance(index := spot.path[-1], int):
        spot = find(root, spelled(spot.path[:-1]))
    elif spot.shape.form in ("list", "set"):
        index = len(spot.value or ())
    elif spot.value is not None:
        raise Refused("There is already a {spot}.", spot=str(spot))
    else:
        return setting(root, reader, path, typed)
    members = list(spot.value or ())
    if len(members) >= MAX_MEMBERS:
        raise Refused("A list may hold {most:,}.", most=MAX_MEMBERS)
    members.insert(index, reader.value(spot.shape.each, typed))
    return dict(put(root.value, spot.path, members))


def removing(root: Spot, reader: ValueReader, path: str, typed: str) -> Data:
    spot = find(root, path)
    if typed and spot.shape.form in ("list", "set"):
        if spot.shape.each.form not in ("record", "union"):
            return setting(root, reader, path, f"-{typed}")
        spot = find(root, f"{spot}.{typed}")
    elif typed:
        spot = find(root, f"{spot}.{typed}")
    if spot.value is None:
        raise Refused("{spot} is not set.", spot=str(spot))
    return dict(put(root.value, spot.path, None))
