"""Matches what follows a verb against its pattern: `<item:carried> [to] <target:nearby>`.

`<name:resolver>` is an argument, `word` must be typed, `a|b` is either, and brackets make any of
them optional. An argument may take several words ("long sword"), so each way of dividing the
words is tried, shortest first, until every argument resolves.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Final

from msgspec import Struct

from mudserv.engine.dispatch.turn import Turn
from mudserv.engine.world import Refused
from mudserv.engine.world.rulebook import Declaration

REST: Final = 0
"""As a resolver's `max_words`: the rest of the line, exactly as typed."""

_ELEMENT = re.compile(r"(\[)?(?:<(\w+):(\w+)>|([\w|]+))\]?")
_WORD = re.compile(r"""'([^']+)'(?!\S)|"([^"]+)"(?!\S)|(\S+)""")


class Resolver(Declaration, Struct, frozen=True):
    name: str
    resolve: Callable[[Turn, str], Any]
    max_words: int


def resolver(*, max_words: int = 1) -> Callable[[Callable[[Turn, str], Any]], Resolver]:
    """Declare a kind of argument, named as its function is. It raises `Refused` on no match."""
    return lambda resolve: Resolver(resolve.__name__, resolve, max_words)


@resolver()
def word(turn: Turn, typed: str) -> str:
    return typed


@resolver(max_words=REST)
def text(turn: Turn, typed: str) -> str:
    return typed


@resolver()
def number(turn: Turn, typed: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,10}", typed):
        raise Refused("'{typed}' is not a number.", typed=typed)
    return int(typed)


class _Element(Struct, frozen=True):
    optional: bool
    name: str
    resolver: Resolver | None
    literals: frozenset[str]


class Grammar:
    def __init__(self, pattern: str, resolvers: Mapping[str, Resolver]) -> None:
        self._elements = [_element(source, resolvers) for source in pattern.split()]
        only = self._elements[0] if len(self._elements) == 1 else None
        self._whole_line = only if only and only.resolver is text else None

    def names(self, *, optional: bool) -> list[str]:
        """Of the arguments that a match always gives, and with `optional` of all that it may."""
        named = [element for element in self._elements if element.name]
        return [element.name for element in named if optional or not element.optional]

    def match(self, turn: Turn, typed: str) -> dict[str, Any] | None:
        """The arguments, or None if the words do not fit. One left out is not in the result."""
        if not typed:
            return {} if all(element.optional for element in self._elements) else None
        if self._whole_line:
            return {self._whole_line.name: typed}
        attempt = _Attempt(turn, typed, self._elements)
        arguments = attempt.match(0, 0)
        if arguments is None and attempt.refusal is not None:
            # A copy: the original's traceback would tie it and this frame into a cycle.
            raise Refused(attempt.refusal.reason, **attempt.refusal.values)
        return arguments

    def first_argument(self, turn: Turn, typed: str) -> tuple[Any, bool]:
        """What one word would mean as the first argument, if anything, and whether it is enough."""
        for index, element in enumerate(self._elements):
            if element.resolver is not None:
                complete = all(later.optional for later in self._elements[index + 1 :])
                with suppress(Refused):
                    return element.resolver.resolve(turn, typed), complete
            if element.resolver is not None or not element.optional:
                break
        return None, False


def _element(source: str, resolvers: Mapping[str, Resolver]) -> _Element:
    found = _ELEMENT.fullmatch(source)
    if found is None or (found[3] and found[3] not in resolvers):
        raise ValueError(f"bad element or unknown resolver in a command's pattern: {source}")
    if found[2]:
        return _Element(bool(found[1]), found[2], resolvers[found[3]], frozenset())
    return _Element(bool(found[1]), "", None, frozenset(found[4].split("|")))


class _Attempt:
    def __init__(self, turn: Turn, typed: str, elements: list[_Element]) -> None:
        self._turn = turn
        self._typed = typed
        self._elements = elements
        self._words = list(_WORD.finditer(typed))
        self.refusal: Refused | None = None
        self._refused_at = (-1, 0)

    def match(self, index: int, start: int) -> dict[str, Any] | None:
        """Match the elements from `index` on against the words from `start` on."""
        if index == len(self._elements):
            return {} if start == len(self._words) else None
        element = self._elements[index]
        for end in self._ends(element, start):
            # The later arguments first: only a division that fits is worth a refusal.
            arguments = self.match(index + 1, end)
            if arguments is not None and self._resolve(index, start, end, arguments):
                return arguments
        return self.match(index + 1, start) if element.optional else None

    def _ends(self, element: _Element, start: int) -> range:
        count = len(self._words)
        if start == count:
            return range(0)
        if element.resolver is None:
            fits = self._words[start][0].lower() in element.literals
            return range(start + 1, start + 1 + fits)
        if element.resolver.max_words == REST:
            return range(count, count + 1)
        return range(start + 1, min(start + element.resolver.max_words, count) + 1)

    def _resolve(self, index: int, start: int, end: int, arguments: dict[str, Any]) -> bool:
        element = self._elements[index]
        if element.resolver is None:
            return True
        if element.resolver.max_words == REST:
            typed = self._typed[self._words[start].start() :]
        else:
            typed = " ".join(each[each.lastindex or 0] for each in self._words[start:end])
        try:
            arguments[element.name] = element.resolver.resolve(self._turn, typed)
        except Refused as refusal:
            # Report the division that got furthest, and of those the one with fewest words.
            progress = (len(self._elements) - index, start - end)
            if progress > self._refused_at:
                self.refusal, self._refused_at = refusal.with_traceback(None), progress
            return False
        return True
