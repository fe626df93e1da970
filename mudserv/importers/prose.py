"""Text that was wrapped for 80 columns: prose flows again, and drawings keep their shape.

Everything here takes markup, so colours are already tags.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter
from string import punctuation
from typing import Final

from mudserv.engine.text import markup

_FULL_LINE: Final = 55
"""A line this long was broken only because the screen ended."""
_CENTERED: Final = 9

_MAYBE_DRAWN = re.compile(r"[|_=*#\\+~^<\t]")
_DRAWN = re.compile(
    r"[-_=*#+|/\\~^<>]{3}|^[|\\/#] |\|$|\|.*\|"  # rules, borders and slopes
    r"|[^\s.!?'\")] {3,}\S|\S {5,}\S"  # columns, but not the gap after a sentence
)
_DRAWING_MARK = re.compile(r"[_=*#+|/\\~^<>]")
_RULE = re.compile(r"[-_=*#~+]{3,}")
_WORD = re.compile(r"[^\W\d_]{2,}")
_ASCII_WORD = re.compile(r"[A-Za-z][A-Za-z]+")  # It finds the same, three times as fast.
_REAL_WORD = re.compile(r"\b(?=\w*[aeiouyAEIOUY])(?=(\w)\1*(?!\1)\w)[^\W\d_]{2,}\b")
_BULLET = re.compile(r"[-*+] |\d+[.)] ")
_GUTTER = re.compile(r"(?:[^\s.!?)\"] {2,}|: +| - +)(?=\S)")
_LABEL = re.compile(r"\S+(?: \S+){0,2}(?::| +--?) ")
_SENTENCE_ENDS: Final = tuple(".!?:\"')")


def one_line(text: str) -> str:
    return " ".join(text.split())


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=64)  # The rooms of a forest or a maze, which follow each other, share a text.
def reflow(text: str, *, lists: bool = False) -> str:
    """With `lists`, as help has them, rows in columns and short lines keep their breaks."""
    lines = list(map(str.rstrip, text.rstrip().split("\n")))
    if not lists and (len(lines) == 1 or min(map(len, lines[:-1])) >= _FULL_LINE):
        body = "\n".join(lines).lstrip()
        if not ("   " in body or "\n " in body or "--" in body or _MAYBE_DRAWN.search(body)):
            return body
    rows = list(map(_Row, map(str.expandtabs, lines)))
    if lists:
        _mark_columns(rows)
    parts: list[str] = []
    for shaped, run in groupby(_runs(rows), key=itemgetter(0)):
        blocks = [block for _, block in run]
        parts += [_fixed(blocks)] if shaped else [_flowing(each, lists) for each in blocks]
    return "\n\n".join(parts)


class _Row:
    __slots__ = ("filled", "in_columns", "indent", "markup", "words")

    def __init__(self, line: str) -> None:
        shown = markup.strip(line) if "<" in line else line
        self.markup, self.filled = line, line != ""
        self.words = shown.strip()
        self.indent = shown.find(self.words) if self.words else len(shown)
        self.in_columns = False

    @property
    def drawn(self) -> bool:
        words = self.words
        may_be_drawn = "   " in words or "---" in words or _DRAWING_MARK.search(words)
        return self.mostly_symbols or bool(may_be_drawn and _DRAWN.search(words))

    @property
    def mostly_symbols(self) -> bool:
        words = self.words
        if not words or (len(words) > 20 and words[:20].replace(" ", "").isalpha()):
            return False
        ink = len(words) - words.count(" ") - words.count(".")
        found = (_ASCII_WORD if words.isascii() else _WORD).findall(words)
        return len("".join(found)) * 3 < ink


def _mark_columns(rows: list[_Row]) -> None:
    """Marks each run of rows whose second columns line up, as a list of options has them."""
    for (above, upper), (below, lower) in pairwise(zip(rows, map(_gutters, rows), strict=True)):
        if upper and (upper & lower or (above.in_columns and below.indent in upper)):
            above.in_columns = below.in_columns = True


def _gutters(row: _Row) -> set[int]:
    words = row.words
    if not ("  " in words or ": " in words or " - " in words):
        return set()
    return {row.indent + gap.end() for gap in _GUTTER.finditer(words)}


def _runs(rows: list[_Row]) -> Iterator[tuple[bool, list[_Row]]]:
    """Blocks of lines, and whether each has a shape."""
    for filled, run in groupby(rows, key=attrgetter("filled")):
        if filled:
            block = list(run)
            start, end = _shaped_stretch(block)
            parts = (False, block[:start]), (True, block[start:end]), (False, block[end:])
            yield from filter(itemgetter(1), parts)


def _shaped_stretch(block: list[_Row]) -> tuple[int, int]:
    marks = [
        index
        for index, row in enumerate(block)
        if row.in_columns or row.indent >= _CENTERED or row.drawn
    ]
    if not marks:
        return 0, 0
    start, end = marks[0], marks[-1] + 1
    # Stray spaces and dashes also turn up in prose, but not on most of its lines.
    drawing = any(len(block[index].words) > 2 and block[index].mostly_symbols for index in marks)
    drawing |= any(row.in_columns for row in block)
    full = [row for row in block[start:end] if len(row.words) >= _FULL_LINE]
    if not drawing and (len(marks) * 2 < end - start or (len(marks) == 1 and full)):
        return 0, 0
    if not drawing and len(marks) == 1 and start and len(block[start - 1].words) >= _FULL_LINE:
        return 0, 0
    if start and block[start].indent > 4 and block[start].words[:1].islower():
        start -= 1  # A hanging indent, which goes with the line that it hangs from.
    while start and _is_caption(block[start - 1]) and not _continues(block, start - 1):
        start -= 1
    while end < len(block) and _is_caption(block[end]):
        end += 1
    return start, end


def _is_caption(row: _Row) -> bool:
    return len(row.words) < _FULL_LINE or row.indent > 4


def _continues(block: list[_Row], index: int) -> bool:
    return index > 0 and not _is_caption(block[index - 1]) and block[index].indent == 0


def _fixed(blocks: list[list[_Row]]) -> str:
    rows = [row for block in blocks for row in block]
    margin = min(len(row.markup) - len(row.markup.lstrip()) for row in rows)
    text = "\n\n".join("\n".join(row.markup[margin:] for row in block) for block in blocks)
    tag = "pre" if len(rows) < 3 or _has_words(rows) else "art"
    return f"<{tag}>\n{text}\n</{tag}>"


def _has_words(rows: list[_Row]) -> bool:
    """Screen readers skip art, so whatever has words to read inside its frame is not art."""
    inside = " ".join([_RULE.sub("", row.words.strip(f"{punctuation} ")) for row in rows])
    wanting = len(inside) - inside.count(" ")
    for word in _REAL_WORD.finditer(inside):
        wanting -= 4 * len(word[0])
        if wanting < 0:
            return True
    return False


def _flowing(block: list[_Row], lists: bool) -> str:
    if len(block) == 1:
        return block[0].markup.strip()
    width = max(65, *[len(row.words) for row in block])
    pieces = [block[0].markup.strip()]
    for last, row in pairwise(block):
        ended = last.words.endswith(_SENTENCE_ENDS)
        next_word = row.words.partition(" ")[0]
        early = len(last.words) + len(next_word) + 15 < width
        if _BULLET.match(row.words) and (ended or early or _BULLET.match(block[0].words)):
            joint = "<br>\n"
        elif ended and row.indent > last.indent + 1 and not _BULLET.match(last.words):
            joint = "\n\n"
        elif lists and (early or (_LABEL.match(row.words) and _LABEL.match(last.words))):
            joint = "<br>\n"
        else:
            joint = "<br>\n" if early and (ended or not next_word[:1].islower()) else "\n"
        pieces += [joint, row.markup.strip()]
    return "".join(pieces)
