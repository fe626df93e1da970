"""Reads a game's C or C++ source as data. Nothing in it is compiled or run.

tree-sitter parses each file by itself, with no preprocessor, and recovers from what it cannot
parse. Both sides of an `#if` are therefore read, and of a name's definitions the first that is
a number counts.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from time import thread_time
from typing import TYPE_CHECKING, Final, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

MAX_BITS: Final = 256
"""No flag or table entry is larger than this many bits."""
MAX_DEPTH: Final = 40
MAX_STEPS: Final = 500
"""The most work for one constant. Macros that use each other can double it at each level."""
MIN_SECONDS: Final = 1.0
SECONDS_PER_BYTE: Final = 20e-6
"""The CPU time that one parse may take. Real code needs under a hundredth of it."""
_CHUNK_BYTES: Final = 512

_NUMBER = re.compile(r"(-?)(0[xX][0-9a-fA-F]{1,64}|[0-9]{1,64})[uUlL]*")
_COMMENT = re.compile(r"//.*|/\*.*", re.DOTALL)
_ONE_LINE_FUNCTION = re.compile(r"(\w+)\([\w ]* (\w+)\)\s*\{\s*return ([^;]+);\s*\}")
_OPERATORS: Final[dict[str, Callable[[int, int], int]]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "|": operator.or_,
    "<<": lambda value, places: value << max(0, min(places, MAX_BITS)),
}
_WRAPPERS: Final = ("parenthesized_expression", "cast_expression", "qualified_identifier")
_NOT_SEARCHED: Final = ("function_definition", "parameter_list")


class Constant(NamedTuple):
    name: str
    value: int
    line: int
    enum: tuple[int, str] | None
    """The line and name of its enum. None for a `#define` or a `const`."""


class _Definition(NamedTuple):
    name: str
    line: int
    value: str
    """An expression."""
    enum: tuple[int, str] | None = None
    offset: int = 0
    """Added to `value`, for an enumerator that counts on from an earlier one."""


class _NotConstant(Exception):
    pass


@cache
def _parser() -> Parser:
    """A world without source does not pay for loading it."""
    import tree_sitter  # noqa: PLC0415
    import tree_sitter_cpp  # noqa: PLC0415

    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_cpp.language()))


def parse(text: str) -> Node:
    """The tree is empty if it takes too long, as recovery from thousands of errors in a row can."""
    # A last comment closes any that is open. From each open one, the lexer would read to the end.
    data = f"{text}\n//*/".encode()
    deadline = thread_time() + MIN_SECONDS + SECONDS_PER_BYTE * len(data)
    try:
        tree = _parser().parse(
            lambda start, _: data[start : start + _CHUNK_BYTES],
            progress_callback=lambda *_: thread_time() > deadline,
        )
    except ValueError:
        _parser().reset()
        tree = _parser().parse(b"")
    return tree.root_node


def text_of(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def descendants(root: Node, skip: tuple[str, ...] = ()) -> Iterator[Node]:
    """In the order of the text. A node of a type in `skip` is given without its children."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        if node.type not in skip or node is root:
            waiting += reversed(node.named_children)


def string_in(node: Node) -> str | None:
    return text_of(node)[1:-1] if node.type == "string_literal" else None


def elements(initializer: Node) -> list[Node]:
    """What stands between a pair of braces, without comments."""
    return [node for node in initializer.named_children if node.type != "comment"]


@dataclass(slots=True)
class Source:
    """The constants and arrays of some files, which may use each other's names."""

    arrays: dict[str, Node] = field(default_factory=dict)
    """The initializer of each global array."""
    _files: list[list[_Definition]] = field(default_factory=list)
    _definitions: dict[str, list[_Definition]] = field(default_factory=dict)
    _macros: dict[str, tuple[list[str], str]] = field(default_factory=dict)
    _steps: int = 0

    def add(self, text: str) -> bool:
        """Returns whether it could be parsed."""
        root = parse(text)
        found: list[_Definition] = []
        leaves = ("preproc_def", "preproc_function_def", "enum_specifier", "init_declarator")
        for node in descendants(root, skip=(*_NOT_SEARCHED, *leaves)):
            if node.type == "enum_specifier":
                found += _enumerators(node)
            elif node.type == "function_definition":
                self._add_function(node)
            elif node.type in leaves:
                found += self._declared(node)
        self._files.append(found)
        for definition in found:
            self._definitions.setdefault(definition.name, []).append(definition)
        return root.end_byte > 0

    def _declared(self, node: Node) -> Iterator[_Definition]:
        names = (each for each in descendants(node) if each.type == "identifier")
        name, value = text_of(next(names, None)), node.child_by_field_name("value")
        if value is None:
            return
        if value.type == "initializer_list":
            self.arrays.setdefault(name, value)
        elif parameters := node.child_by_field_name("parameters"):
            macro = [text_of(each) for each in parameters.named_children], text_of(value)
            self._macros.setdefault(name, macro)
        else:
            yield _Definition(name, node.start_point[0], text_of(value))

    def _add_function(self, node: Node) -> None:
        """C++ writes a macro such as `BIT(n)` as a function that only returns."""
        if found := _ONE_LINE_FUNCTION.search(text_of(node)[:200]):
            self._macros.setdefault(found[1], ([found[2]], found[3]))

    def constants(self) -> Iterator[list[Constant]]:
        """For each file, those of its definitions that are whole numbers."""
        for definitions in self._files:
            values = ((each, self.evaluate(each.value)) for each in definitions)
            yield [
                Constant(each.name, value + each.offset, each.line, each.enum)
                for each, value in values
                if value is not None
            ]

    def evaluate(self, expression: str) -> int | None:
        """Returns None for an expression that is not a whole number."""
        self._steps = 0
        try:
            return self._text(expression, {}, 0)
        except _NotConstant:
            return None

    def _text(self, text: str, arguments: Mapping[str, int], depth: int) -> int:
        self._steps += 1
        if depth > MAX_DEPTH or self._steps > MAX_STEPS:
            raise _NotConstant
        text = _COMMENT.sub("", text).strip()
        bare = text.strip("() \t")
        if number := _NUMBER.fullmatch(bare):
            digits = number[2]
            octal = re.fullmatch("0[0-7]+", digits)
            value = int(digits, 16 if digits[1:2] in ("x", "X") else 8 if octal else 10)
            return -value if number[1] else value
        if bare in arguments:
            return arguments[bare]
        for named in self._definitions.get(bare, ()):
            with suppress(_NotConstant):
                return self._text(named.value, {}, depth + 1) + named.offset
            if self._steps > MAX_STEPS:
                break
        if bare.isidentifier() or '"' in text:
            raise _NotConstant
        root = parse(f"int x = {text};")
        found = (each for each in descendants(root) if each.type == "init_declarator")
        declarator = None if root.has_error else next(found, None)
        return self._node(declarator and declarator.child_by_field_name("value"), arguments, depth)

    def _node(self, node: Node | None, arguments: Mapping[str, int], depth: int) -> int:
        if node is None or depth > MAX_DEPTH:
            raise _NotConstant
        parts, depth = elements(node), depth + 1
        sign = text_of(node.child_by_field_name("operator"))
        if node.type in ("number_literal", "identifier"):
            return self._text(text_of(node), arguments, depth)
        if node.type in _WRAPPERS and parts:
            return self._node(parts[-1], arguments, depth)
        if node.type == "binary_expression" and sign in _OPERATORS:
            value = _OPERATORS[sign](*(self._node(part, arguments, depth) for part in parts))
            if value.bit_length() <= MAX_BITS:
                return value
        if node.type == "call_expression" and (macro := self._macros.get(text_of(parts[0]))):
            given = (self._node(each, arguments, depth) for each in elements(parts[1]))
            return self._text(macro[1], dict(zip(macro[0], given, strict=False)), depth)
        raise _NotConstant


def _enumerators(node: Node) -> Iterator[_Definition]:
    enum = node.start_point[0], text_of(node.child_by_field_name("name"))
    value, offset = "0", -1
    for member in descendants(node, skip=("enumerator",)):
        if member.type == "enumerator":
            stated = text_of(member.child_by_field_name("value"))
            value, offset = (stated, 0) if stated else (value, offset + 1)
            name = text_of(member.child_by_field_name("name"))
            yield _Definition(name, member.start_point[0], value, enum, offset)
