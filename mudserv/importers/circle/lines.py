"""Reads a Circle file: data lines, strings that end in a tilde, and numbered records."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Final, NoReturn

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.text import markup
from mudserv.importers import diku
from mudserv.importers.assembly import Assembly
from mudserv.importers.circle.dialects import Dialect
from mudserv.importers.colors import Colors, infer_colors
from mudserv.importers.prose import one_line, reflow
from mudserv.importers.records import MAX_NUMBER, SourceRecord

_LAST_VNUM: Final = 99999
_END: Final = "the end of the file"
_HEADER = re.compile(r"#\s*([0-9]{1,9})\b")
_ENTRY = re.compile(r"[A-Za-z](\s+-?[0-9][^~]*)?")
_ONLY_NUMBERS = re.compile(r"[-0-9\s]+")
_NUMBER = re.compile(r"\s*([+-]?[0-9]{1,30})")


def circle_colors(text: str, *, tbamud: bool) -> Colors:
    marks = infer_colors([text], {"@": "tbamud", "\t": "tbamud", "&": "letters", "/c": "letters"})
    return Colors(marks | ({"@": "tbamud"} if tbamud else {}))


class Lines:
    def __init__(self, text: str, file: str, assembly: Assembly, dialect: Dialect) -> None:
        self.assembly = assembly
        self.dialect = dialect
        self.colors = circle_colors(text, tbamud=dialect.tbamud)
        self._file = file
        self._lines = text.removesuffix("\n").split("\n")
        self._taken = 0
        self._ahead = 0
        """The index of the line that `peek` last found."""
        self._loose_tilde = 0
        """The first line of this record that has spaces after a tilde, which so ended nothing."""

    @property
    def place(self) -> Place:
        """Of the line last read."""
        return Place(self._file, self._taken)

    def fail(self, expected: str) -> NoReturn:
        found = self._lines[self._taken - 1].strip()[:60]
        raise self._unexpected(self._taken, expected, repr(found))

    def _unexpected(self, line: int, expected: str, found: str) -> Unreadable:
        message = f"expected {expected}, found {found}"
        if self._loose_tilde:
            message += f"; if the ~ on line {self._loose_tilde} ends a text, remove what follows it"
        return Unreadable(Place(self._file, line), message)

    def raw(self) -> str | None:
        """The next line, whatever it holds."""
        if self._taken == len(self._lines):
            return None
        self._taken += 1
        return self._lines[self._taken - 1]

    def peek(self) -> str:
        """The next data line, or nothing at the end of the file."""
        lines = self._lines
        for index in range(max(self._taken, self._ahead), len(lines)):
            line = lines[index].strip()
            if line and line[0] != "*":
                self._ahead = index
                return line
        return ""

    def data(self, expected: str) -> str:
        line = self.peek()
        if not line:
            raise self._unexpected(len(self._lines), expected, _END)
        self._taken = self._ahead + 1
        return line

    def numbers(self, count: int, expected: str) -> list[int]:
        """Those at the start of the next data line: at least `count`."""
        numbers = leading_numbers(self.data(expected))
        if len(numbers) < count:
            self.fail(expected)
        return numbers

    def number(self, word: str, expected: str) -> int:
        return (leading_numbers(word) or self.fail(expected))[0]

    def string(self, expected: str) -> str:
        lines, start = self._lines, self._taken
        for index in range(start, len(lines)):
            line = lines[index]
            if "~" not in line:
                continue
            if (last := self._up_to_tilde(line)) is not None:
                self._taken = index + 1
                return "\n".join([*lines[start:index], last])
            if line.rstrip().endswith("~"):
                self._loose_tilde = self._loose_tilde or index + 1
        raise self._unexpected(min(start + 1, len(lines)), f"{expected} ending in ~", _END)

    def _up_to_tilde(self, line: str) -> str | None:
        if not self.dialect.olc:
            return line[: line.index("~")]
        # A hybrid may hold files from Circle's days, with spaces after their tildes.
        line = line if self.dialect.tbamud else line.rstrip()
        return line[:-1] if line[-1] == "~" else None

    def name(self, expected: str) -> str:
        return one_line(self.colors.markup(self.string(expected)))

    def keywords(self) -> str:
        text = self.string("keywords")
        return diku.keywords(markup.strip(self.colors.markup(text))) if text else ""

    def prose(self, expected: str) -> str:
        text = self.string(expected)
        return reflow(self.colors.markup(text)) if text else ""

    def records(self, kind: str) -> Iterator[tuple[int, SourceRecord]]:
        while not self.at_end():
            header = _HEADER.match(self.data(kind)) or self.fail(f"#number, to start a {kind}")
            if int(header[1]) >= _LAST_VNUM and self.peek()[:1] in "$":
                return
            self._loose_tilde = 0
            yield int(header[1]), self.assembly.record(self.place, f"{kind} {int(header[1])}")

    def at_end(self) -> bool:
        line = self.peek()
        if not line:
            end = Place(self._file, len(self._lines))
            self.assembly.files.report(end, "there is no $ at the end: the file may be cut short")
        return line[:1] in "$"

    def skip_addition(self, record: SourceRecord, entry: str, expected: str) -> None:
        """Pass over what a fork added to a record: a line of numbers, or a letter and its value."""
        if _ONLY_NUMBERS.fullmatch(entry):
            record.keep("numbers", entry)
            record.warn("a further line of numbers is left out")
        elif _ENTRY.fullmatch(entry):
            value, following = entry[1:].strip(), self.peek()
            if not value and following[:1] not in "#$" and not _ENTRY.fullmatch(following):
                value = self.data("a value")
            record.keep(f"entry {entry[0]}", value)
            record.warn(f"unknown entry {entry[0]!r}")
        else:
            self.fail(expected)

    def triggers(self) -> list[int]:
        """The `T` lines that follow."""
        attached = []
        while self.peek()[:1] == "T":
            attached.append(max(self.number(self.data("T")[1:], "T and a trigger's number"), 0))
        return attached


@lru_cache(maxsize=4096)
def _leading_numbers(line: str) -> tuple[int, ...]:
    numbers, position = [], 0
    while found := _NUMBER.match(line, position):
        numbers.append(max(-MAX_NUMBER, min(int(found[1]), MAX_NUMBER)))
        position = found.end()
    return tuple(numbers)


def leading_numbers(line: str) -> list[int]:
    return list(_leading_numbers(line))


def leading_number(line: str) -> int:
    """Or 0."""
    return next(iter(_leading_numbers(line)), 0)


@lru_cache(maxsize=4096)
def bits(*words: str) -> int:
    """A set of flags, from one word or from tbaMUD's four."""
    total = 0
    for index, word in enumerate(words):
        if _NUMBER.fullmatch(word):
            value = int(word) % 2**32
        else:
            letters = {ord(letter) for letter in word if letter.isascii() and letter.isalpha()}
            value = sum(1 << (code - 97 if code >= 97 else code - 65 + 26) for code in letters)
        total |= value << 32 * index
    return total
