"""Reaches any value in an entry by a path such as `exits.north.door.key` or `details.2.text`."""

from typing import Any, Final

from msgspec import Struct

from mudserv.building.model.entries import Data
from mudserv.building.model.schema import TAG, Shape
from mudserv.building.model.values import ValueReader, one_of, unquoted
from mudserv.engine.content.references import FieldPath
from mudserv.engine.text import printable
from mudserv.engine.world import Refused

MAX_MEMBERS: Final = 2000
_MAX_DEPTH: Final = 8
_ALIASES: Final = {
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


class Node(Struct, frozen=True):
    """A place in an entry, which need not hold anything yet."""

    path: FieldPath
    shape: Shape
    value: Any

    def __str__(self) -> str:
        return dotted(self.path)

    @property
    def fields(self) -> dict[str, Shape]:
        if self.shape.form == "union" and self.value:
            return self.shape.fields[self.value[TAG]].fields
        return self.shape.fields if self.shape.form == "record" else {}

    def inner(self, step: str | int) -> "Node":
        shape = self.fields[str(step)] if self.fields else self.shape.each
        if isinstance(step, int):
            value = self.value[step] if step < len(self.value or ()) else None
        else:
            value = (self.value or {}).get(step)
        return Node((*self.path, step), shape, value)


def dotted(path: FieldPath) -> str:
    """Builders count from 1."""
    return ".".join(str(step + 1) if isinstance(step, int) else step for step in path)


def find(root: Node, typed: str) -> Node:
    node = root
    for word in unquoted(typed).split(".", _MAX_DEPTH):
        node = node.inner(_step(node, word))
    return node


def _step(node: Node, word: str) -> str | int:
    if node.fields:
        if word.lower() not in node.fields and _ALIASES.get(word.lower()) in node.fields:
            return _ALIASES[word.lower()]
        return one_of(word, node.fields, f"a field of {node}" if node.path else "a field")
    if node.shape.choices and node.shape.form == "map":
        word = node.shape.short.get(word.lower(), word)
        return one_of(word, node.shape.choices, f"a key of {node}")
    if node.shape.form == "map" and word:
        return printable(word)[:100]
    if node.shape.form != "list":
        raise Refused("{node} has no part '{word}'.", node=str(node), word=word[:40])
    count = len(node.value or ())
    if word == "last" and count:
        return count - 1
    if not (word.isdecimal() and len(word) < 6 and 1 <= int(word) <= count):
        raise Refused(
            "{node} has no number {word}: it holds {count}.",
            node=str(node),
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


def setting(root: Node, reader: ValueReader, path: str, typed: str) -> Data:
    node = find(root, path)
    return dict(put(root.value, node.path, reader.value(node.shape, typed, node.value)))


def adding(root: Node, reader: ValueReader, path: str, typed: str) -> Data:
    """To the end of a list; before a member that is named by its number; or a missing table."""
    node = find(root, path)
    if isinstance(index := node.path[-1], int):
        node = find(root, dotted(node.path[:-1]))
    elif node.shape.form in ("list", "set"):
        index = len(node.value or ())
    elif node.value is not None:
        raise Refused("There is already a {node}.", node=str(node))
    else:
        return setting(root, reader, path, typed)
    members = list(node.value or ())
    if len(members) >= MAX_MEMBERS:
        raise Refused("A list may hold {most:,}.", most=MAX_MEMBERS)
    members.insert(index, reader.value(node.shape.each, typed))
    return dict(put(root.value, node.path, members))


def removing(root: Node, reader: ValueReader, path: str, typed: str) -> Data:
    node = find(root, path)
    if typed and node.shape.form in ("list", "set"):
        if node.shape.each.form not in ("record", "union"):
            return setting(root, reader, path, f"-{typed}")
        node = find(root, f"{node}.{typed}")
    elif typed:
        node = find(root, f"{node}.{typed}")
    if node.value is None:
        raise Refused("{node} is not set.", node=str(node))
    return dict(put(root.value, node.path, None))
