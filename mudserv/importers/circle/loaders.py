"""The functions with which a fork loads its world, as the C parser sees them."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from mudserv.importers.c_source import descendants, parse, text_of
from mudserv.importers.source_tables import GameSource

if TYPE_CHECKING:
    from tree_sitter import Node

_HEADING = (
    r"^(?:\w[\w \t:*]{{0,60}}?\b)?(?:{})\s*\([^;{{}}()]{{0,300}}\)(?!\s*;)[^{{}}]{{0,300}}\{{"
)
_BRACE = re.compile(r"""[{}]|"(?:[^"\\\n]|\\.)*"|'\\?.'|/\*.*?(?:\*/|\Z)|//[^\n]*""", re.DOTALL)
_NOT_CODE = re.compile(r'"(?:[^"\\\n]|\\.)*"|/\*.*?(?:\*/|\Z)|//[^\n]*|\s+', re.DOTALL)
_MAX_CHARACTERS: Final = 100_000


def function(source: GameSource, *names: str) -> "Node | None":
    """The first that has one of these names. Old C often defeats a parse of the whole file."""
    heading = re.compile(_HEADING.format("|".join(names)), re.MULTILINE)
    for text in source.code:
        if any(name in text for name in names) and (found := heading.search(text)):
            rest = text[found.start() : found.start() + _MAX_CHARACTERS]
            return parse(rest[: _end_of_block(rest)])
    return None


def _end_of_block(text: str) -> int:
    """Both sides of an `#if` may open the same block. The margin then tells where it ends."""
    depth = 0
    for token in _BRACE.finditer(text):
        depth += (token[0] == "{") - (token[0] == "}")
        if token[0] == "}" and not depth:
            return token.end()
    return text.find("\n}") + 2


def bare(text: str) -> str:
    """Without spaces, comments and strings."""
    return _NOT_CODE.sub("", text)


def code(node: "Node | None") -> str:
    return bare(text_of(node))


def part(node: "Node", name: str) -> str:
    return code(node.child_by_field_name(name))


def nodes(root: "Node | None", *types: str) -> Iterator["Node"]:
    return (node for node in descendants(root) if node.type in types) if root else iter(())
