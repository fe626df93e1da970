"""The functions with which a fork loads its world, as the C parser sees them."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from mudserv.importers.c_source import descendants, parse, text_of
from mudserv.importers.source_tables import GameSource

if TYPE_CHECKING:
    from tree_sitter import Node

_FUNCTION = r"^(?:\w[\w \t:*]{{0,60}}?\b)?(?:{})\s*\([^;{{}}]{{0,300}}\)[^{{}}]{{0,300}}?\{{.*?^\}}"
_PROTOTYPE = re.compile(r"[^)]*\)\s*;")
_NOT_CODE = re.compile(r'"(?:[^"\\\n]|\\.)*"|/\*.*?\*/|//[^\n]*|\s+', re.DOTALL)
_MAX_CHARACTERS: Final = 100_000


def function(source: GameSource, *names: str) -> "Node | None":
    """The first that has one of these names. Old C often defeats a parse of the whole file."""
    pattern = re.compile(_FUNCTION.format("|".join(names)), re.MULTILINE | re.DOTALL)
    for text in source.code:
        start = 0
        while any(name in text for name in names) and (found := pattern.search(text, start)):
            if not _PROTOTYPE.match(found[0]):
                return parse(found[0][:_MAX_CHARACTERS])
            start = found.start() + 1
    return None


def code(node: "Node | None") -> str:
    """Its text without spaces, comments and strings."""
    return _NOT_CODE.sub("", text_of(node))


def part(node: "Node", name: str) -> str:
    return code(node.child_by_field_name(name))


def nodes(root: "Node | None", *types: str) -> Iterator["Node"]:
    return (node for node in descendants(root) if node.type in types) if root else iter(())
