"""Lists and tables for replies. A screen reader gets sentences in place of columns."""

from collections.abc import Iterable, Sequence
from typing import Final

from mudserv.engine.dispatch import Turn
from mudserv.engine.text import (
    PLAIN,
    ROLES,
    Layout,
    Line,
    Span,
    Spans,
    literal,
    plain_text,
    with_actions,
)
from mudserv.engine.text.style import TEXT

Cell = str | int | Spans

_GUTTER: Final = 2
_COMMA: Final = (", ", PLAIN)
_AND: Final = (" and ", PLAIN)
_UNITS: Final = (("day", 86400), ("hour", 3600), ("minute", 60))


def tap(words: str, *commands: str) -> Spans:
    """Words that run a command when tapped: themselves, unless others are given."""
    return with_actions(literal(words, ROLES["command"]), *commands or (words,))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def ago(seconds: float) -> str:
    for unit, length in _UNITS:
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"


def _spans(cell: Cell) -> Spans:
    if isinstance(cell, int):
        return literal(f"{cell:,}")
    return literal(cell) if isinstance(cell, str) else cell


def table(turn: Turn, headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> list[Line]:
    """Numbers align right. A column without a heading is read out with no label."""
    return laid_out(headings, rows, spoken=turn.screen_reader)


def laid_out(
    headings: Sequence[str], rows: Sequence[Sequence[Cell]], *, spoken: bool
) -> list[Line]:
    if spoken:
        return [_spoken(headings, row) for row in rows]
    if not rows:
        return []
    right = [isinstance(cell, int) for cell in rows[0]]
    if any(headings):
        rows = [[literal(heading, ROLES["dim"]) for heading in headings], *rows]
    lines: list[list[Span]] = [[] for _ in rows]
    written = [0] * len(rows)
    left = 0
    for column, flush_right in zip(zip(*rows, strict=True), right, strict=True):
        cells = list(map(_spans, column))
        sizes = list(map(len, map(plain_text, cells)))
        width = max(sizes)
        for index, size in enumerate(sizes):
            if size:
                start = left + width - size if flush_right else left
                lines[index] += (" " * (start - written[index]), PLAIN), *cells[index]
                written[index] = start + size
        left += width + _GUTTER
    return [Line(tuple(filter(TEXT, spans)), Layout.FIXED) for spans in lines]


def _spoken(headings: Sequence[str], row: Sequence[Cell]) -> Line:
    spans: list[Span] = []
    for heading, cell in zip(headings, row, strict=True):
        if plain_text(words := _spans(cell)):
            label = f"{heading.lower()} " if heading else ""
            spans += [((", " if spans else "") + label, PLAIN), *words]
    return Line(tuple(spans))


def run_on(words: Iterable[Spans], label: Spans = ()) -> Line:
    """A list as one paragraph, which fits a window of any width."""
    return Line((*label, *_with_commas(words)))


def listed(phrases: Sequence[Spans]) -> Spans:
    """With commas between them, and "and" before the last."""
    if len(phrases) < 2:
        return tuple(_with_commas(phrases))
    return (*_with_commas(phrases[:-1]), _AND, *phrases[-1])


def _with_commas(phrases: Iterable[Spans]) -> list[Span]:
    spans: list[Span] = []
    for phrase in phrases:
        spans += phrase
        spans.append(_COMMA)
    return spans[:-1]
