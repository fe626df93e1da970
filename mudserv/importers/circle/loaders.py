"""The functions with which a fork loads its world, as the C parser sees them."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from mudserv.importers.c_source import parse, text_of
from mudserv.importers.source_tables import GameSource

if TYPE_CHECKING:
    from tree_sitter import Node

_HEADING = re.compile(
    r"^(?: {0,4}\w[\w \t:*]{0,60}?\b)??(\w{1,60}+)\s{0,99}+\([^;{}()]{0,300}+\)(?!\s{0,99}+;)"
    r"[^{}]{0,300}+\{",
    re.MULTILINE,
)
_BRACE = re.compile(r"""[{}]|"(?:[^"\\\n]|\\.)*+"?|'\\?.'|/\*.*?(?:\*/|\Z)|//[^\n]*""", re.DOTALL)
_NOT_CODE = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|/\*.*?(?:\*/|\Z)|//[^\n]*|\s+', re.DOTALL)
_SET_TO_0 = re.compile(r"\)\s*+=\s*+0\s*+;")
"""To a parser of C++, `GET_EXP(mob) = 0;` declares a pure virtual function."""
MAX_NESTING: Final = 120
_MAX_CHARACTERS: Final = 100_000
_MAX_FUNCTIONS: Final = 200


class Functions:
    """Each is parsed by itself, since old C often defeats a parse of the whole file."""

    def __init__(self, source: GameSource) -> None:
        self._starts: dict[str, tuple[str, int]] = {}
        for text in source.code:
            for found in _HEADING.finditer(text):
                self._starts.setdefault(found[1], (text, found.start()))
        self._parsed: dict[str, Node] = {}

    def named(self, pattern: str) -> list[str]:
        return list(filter(re.compile(pattern).fullmatch, self._starts))

    def parsed(self, *names: str) -> "Node | None":
        """The first that has one of these names."""
        name = next((each for each in names if each in self._starts), None)
        if name and name not in self._parsed and len(self._parsed) < _MAX_FUNCTIONS:
            text, start = self._starts[name]
            rest = text[start : start + _MAX_CHARACTERS]
            self._parsed[name] = parse(_SET_TO_0.sub(") = (0);", rest[: _end_of_block(rest)]))
        return self._parsed.get(name or "")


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
    """In the order of the text, down to a depth that no real code has."""
    waiting = [(root, 0)] if root else []
    while waiting:
        node, depth = waiting.pop()
        if node.type in types:
            yield node
        if depth < MAX_NESTING:
            waiting += [(child, depth + 1) for child in reversed(node.named_children)]


def variable(argument: "Node") -> str:
    """`t + 1` and `&t[1]` are both `t[1]`. An array's name alone is its first element."""
    text = re.sub(r"^(\w+)\+([0-9]+)$", r"\1[\2]", code(argument).strip("&()"))
    following = code(argument.next_named_sibling)
    return f"{text}[0]" if text == "t" or following == f"{text}+1" else text
