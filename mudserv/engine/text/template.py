"""Sentences with slots: `"{actor} lifts {actor:his} <item>{item}</>."`

A template is markup, and is parsed once. Its values never are: a string stays a string, whatever
it holds. Characters and items put themselves into words for the senses of whoever is told, and
numbers take a format (`{gold:,}`, `{level:>3}`). `{{` and `}}` are braces.
"""

import re
from functools import lru_cache
from typing import Any, Final, Protocol

from mudserv.engine.text import markup
from mudserv.engine.text.message import Layout, Line
from mudserv.engine.text.safety import printable
from mudserv.engine.text.style import PLAIN, Span, Spans, Style

ALL_SENSES: Final = -1

_SLOT = re.compile(r"\{\{|\}\}|\{(\w+)(?::([^{}]*))?\}")


class Describable(Protocol):
    def described(self, form: str, senses: int) -> Spans:
        """This thing's name, or the pronoun `form`, to an observer with `senses`."""


class Values(Protocol):
    def __getitem__(self, slot: str, /) -> Any: ...


Value = str | int | float | Spans | Describable


class Template:
    __slots__ = ("_constant", "_parts", "slots")

    def __init__(self, source: str) -> None:
        self._parts = tuple(
            part for text, style in markup.spans(source) for part in _split(text, style)
        )
        self.slots = frozenset(slot for _, slot, _ in self._parts if slot)
        self._constant = None if self.slots else Line(self.fill({}))

    def fill(self, values: Values, senses: int = ALL_SENSES) -> Spans:
        filled: list[Span] = []
        for span, slot, form in self._parts:
            if not slot:
                filled.append(span)
                continue
            value = values[slot]
            style = span[1]
            if type(value) is str and not form and value.isprintable():
                filled.append((value, style))
                continue
            if isinstance(value, (str, int, float)):
                filled.append((printable(format(value, form)), style))
                continue
            inner = value if isinstance(value, tuple) else value.described(form, senses)
            if not filled:
                inner = capitalized(inner)
            if style is PLAIN:
                filled += inner
            else:
                filled += [
                    (text, style if own is PLAIN else own.over(style)) for text, own in inner
                ]
        return tuple(filled)

    def line(self, values: Values, senses: int = ALL_SENSES) -> Line:
        return self._constant or Line(self.fill(values, senses))


def _split(text: str, style: Style) -> list[tuple[Span, str, str]]:
    """Runs of literal text and slots, each as (span, slot name, form)."""
    parts = []
    position = 0
    for found in _SLOT.finditer(text):
        words = text[position : found.start()] + ("" if found[1] else found[0][0])
        if words:
            parts.append(((words, style), "", ""))
        if found[1]:
            parts.append((("", style), found[1], found[2] or ""))
        position = found.end()
    if position < len(text):
        parts.append(((text[position:], style), "", ""))
    return parts


template = lru_cache(maxsize=8192)(Template)


def escape(text: str) -> str:
    """A template that reads as exactly `text`."""
    return markup.escape(text).replace("{", "{{").replace("}", "}}")


def capitalized(spans: Spans) -> Spans:
    if not spans or not spans[0][0][:1].islower():
        return spans
    text, style = spans[0]
    return ((text[0].upper() + text[1:], style), *spans[1:])


def sentence(source: str, /, **values: Value) -> Line:
    """A line of prose that hides nothing from its reader."""
    return template(source).line(values)


def row(source: str, /, **values: Value) -> Line:
    """A row of a table."""
    return Line(template(source).fill(values), Layout.FIXED)
