"""Reads an area file, which is a stream of letters, numbers, words and tilde-ended strings."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NoReturn

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.prototypes import Detail
from mudserv.engine.text import markup
from mudserv.importers import diku
from mudserv.importers.assembly import Assembly
from mudserv.importers.colors import Colors
from mudserv.importers.merc import tables
from mudserv.importers.merc.dialects import Dialect
from mudserv.importers.prose import one_line, reflow
from mudserv.importers.records import MAX_NUMBER, SourceRecord

_SPACE = re.compile(r"\s*", re.ASCII)
_NUMBER = re.compile(r"[+-]?[0-9]{1,30}(?:\|[+-]?[0-9]{1,30})*")
_DICE = re.compile(r"\s*[^\s0-9]\s*".join([r"([+-]?[0-9]{1,30})"] * 3), re.ASCII)
_FLAG = re.compile(r"-?[A-Za-z0-9]{1,64}(?:\|[A-Za-z0-9]{1,64})*")
_FLAG_PART = re.compile(r"[A-Za-z]|[0-9]+")
_WORD = re.compile(r"'([^'\n]*)'|\"([^\"\n]*)\"|(\S+)", re.ASCII)
_ON_THIS_LINE = re.compile(r"[ \t]*[+-]?[0-9]")


class Tokens:
    def __init__(
        self, text: str, file: str, assembly: Assembly, dialect: Dialect, colors: Colors
    ) -> None:
        self.assembly = assembly
        self.dialect = dialect
        self.colors = colors
        self._text = text
        self._file = file
        self._at = self._counted = 0
        self._line = 1

    @property
    def place(self) -> Place:
        self._line += self._text.count("\n", self._counted, self._at)
        self._counted = self._at
        return Place(self._file, self._line)

    def fail(self, expected: str) -> NoReturn:
        words = self._text[self._at : self._at + 60].partition("\n")[0].strip()
        found = repr(words) if self._at < len(self._text) else "the end of the file"
        raise Unreadable(self.place, f"expected {expected}, found {found}")

    def peek(self) -> str:
        """The next letter, or nothing at the end of the file."""
        space = _SPACE.match(self._text, self._at)
        assert space is not None
        self._at = space.end()
        return self._text[self._at : self._at + 1]

    def letter(self, expected: str, among: str = "") -> str:
        letter = self.peek()
        if not letter or (among and letter not in among):
            self.fail(expected)
        self._at += 1
        return letter

    def skip(self, letter: str) -> bool:
        found = self.peek() == letter
        self._at += found
        return found

    def skip_comments(self) -> None:
        while self.skip("*"):
            self.rest_of_line()

    def _match(self, pattern: re.Pattern[str], expected: str) -> re.Match[str]:
        self.peek()
        found = pattern.match(self._text, self._at) or self.fail(expected)
        self._at = found.end()
        return found

    def number(self, expected: str) -> int:
        return _held(sum(map(int, self._match(_NUMBER, expected)[0].split("|"))))

    def numbers(self, count: int, expected: str) -> list[int]:
        return [self.number(expected) for _ in range(count)]

    def number_on_this_line(self, default: int) -> int:
        return self.number("a number") if _ON_THIS_LINE.match(self._text, self._at) else default

    def flag(self, expected: str) -> int:
        """Letters are added up, so one that is repeated carries into the next bit."""
        token = self._match(_FLAG, expected)[0]
        total = sum(map(_value_of, _FLAG_PART.findall(token)))
        return -total if token[0] == "-" else total

    def value(self, expected: str) -> int:
        """OLC may write any number as letters, and so -1 as all 32 of them."""
        total = self.flag(expected)
        return _held(total - 2**32 if MAX_NUMBER < total < 2**32 else total)

    def dice(self, expected: str) -> tuple[int, int, int]:
        """As in the originals, any sign parts the numbers, so `1d5-1` adds one."""
        count, sides, bonus = (_held(int(each)) for each in self._match(_DICE, expected).groups())
        return count, sides, bonus

    def word(self, expected: str) -> str:
        return "".join(self._match(_WORD, expected).groups(""))

    def pick(self, record: SourceRecord, table: Mapping[str, Any], what: str, default: Any) -> Any:
        """What the next word means, though it be only the start of a name."""
        word = tables.completed(self.word(f"a word for the {what}"), table)
        record.place = self.place
        return record.pick(table, word, what, default)

    def string(self, expected: str) -> str:
        self.peek()
        end = self._text.find("~", self._at)
        if end < 0:
            self.fail(f"{expected} ending in ~")
        text, self._at = self._text[self._at : end], end + 1
        return text

    def rest_of_line(self) -> str:
        end = self._text.find("\n", self._at)
        end = len(self._text) if end < 0 else end
        text, self._at = self._text[self._at : end], end
        return text

    def name(self, expected: str) -> str:
        return one_line(self.colors.markup(self.string(expected)))

    def keywords(self) -> str:
        return diku.keywords(markup.strip(self.name("keywords")))

    def prose(self, expected: str) -> str:
        text = self.string(expected)
        # A first dot only keeps the spaces after it from being skipped.
        protected = text.startswith(".") and text[1:2].isspace()
        return reflow(self.colors.markup(text[protected:])) if text else ""

    def detail(self) -> Detail:
        return Detail(keywords=self.keywords(), text=self.prose("an extra description"))

    def records(self, kind: str) -> Iterator[tuple[int, SourceRecord]]:
        expected = f"#number to start a {kind}, or #0"
        while self.letter(expected, among="#") and (number := self.number(expected)):
            if number < 0:
                self.fail(expected)
            yield number, self.assembly.record(self.place, f"{kind} {number}")

    def commands(self, letters: str, expected: str) -> Iterator[str]:
        """The first letter of each line of a list that ends in S. Skips the rest of each."""
        while (letter := self.letter(expected, among=f"S*{letters}")) != "S":
            if letter != "*":
                yield letter
            self.rest_of_line()


def _held(number: int) -> int:
    return max(-MAX_NUMBER, min(number, MAX_NUMBER))


def _value_of(part: str) -> int:
    if part.isdigit():
        return int(part)
    return 1 << (ord(part) - ord("A") if part.isupper() else ord(part) - ord("a") + 26)


def letters(flags: str) -> int:
    return sum(map(_value_of, flags))
