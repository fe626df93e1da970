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

Cell = str | int | Spans

_GUTTER: Final = 2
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
    if turn.screen_reader:
        return [_spoken(headings, row) for row in rows]
    if not rows:
        return []
    right = [isinstance(cell, int) for cell in rows[0]]
    cells = [[_spans(cell) for cell in row] for row in rows]
    if any(headings):
        cells.insert(0, [literal(heading, ROLES["dim"]) for heading in headings])
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    return [_aligned(row, widths, right) for row in cells]


def _width(cell: Spans) -> int:
    return len(plain_text(cell))


def _aligned(row: list[Spans], widths: list[int], right: list[bool]) -> Line:
    spans: list[Span] = []
    column = written = 0
    for cell, width, flush_right in zip(row, widths, right, strict=True):
        if size := _width(cell):
            start = column + width - size if flush_right else column
            spans += [(" " * (start - written), PLAIN), *cell]
            written = start + size
        column += width + _GUTTER
    return Line(tuple(span for span in spans if span[0]), Layout.FIXED)


def _spoken(headings: Sequence[str], row: Sequence[Cell]) -> Line:
    spans: list[Span] = []
    for heading, cell in zip(headings, row, strict=True):
        if plain_text(words := _spans(cell)):
            label = f"{heading.lower()} " if heading else ""
            spans += [((", " if spans else "") + label, PLAIN), *words]
    return Line(tuple(spans))


def run_on(words: Iterable[Spans], label: Spans = ()) -> Line:
    """A list as one paragraph, which fits a window of any width."""
    spans = list(label)
    for index, each in enumerate(words):
        spans += [(", ", PLAIN), *each] if index else each
    return Line(tuple(spans))


def listed(phrases: Sequence[Spans]) -> Spans:
    """With commas between them, and "and" before the last."""
    spans: list[Span] = []
    for index, phrase in enumerate(phrases):
        if index:
            spans.append((" and " if index == len(phrases) - 1 else ", ", PLAIN))
        spans += phrase
    return tuple(spans)
