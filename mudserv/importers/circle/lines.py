"""Reads a file of this family: data lines, texts that end in a tilde, and numbered records.

No text runs on into a line that starts a whole record, so damage stays inside its own record.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, Final, NoReturn, get_args

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.text import markup, printable
from mudserv.importers import diku
from mudserv.importers.assembly import Assembly
from mudserv.importers.circle.applies import apply_named
from mudserv.importers.circle.dialects import CircleDialect, Tilde
from mudserv.importers.circle.folder import WorldText
from mudserv.importers.circle.layouts import (
    BARE_HEADER,
    HEADER,
    is_figures,
    leading_numbers,
    outline,
    parse_layout,
)
from mudserv.importers.colors import Colors
from mudserv.importers.meanings import meanings
from mudserv.importers.prose import one_line, reflow
from mudserv.importers.records import SourceRecord

TIDY_TEXT: Final = r"([^~]{0,9000}+)~\n"
"""For `Lines.take`. Every rule for tildes ends such a text in the same place."""

_END: Final = "the end of the file"
_END_MARK = re.compile(r"\$(?:[~\s]|\$*$)|END$|%%?~?$")
_NAMED_HEADER = re.compile(r"#[0-9]{1,9} +(\S[^~]*~)\s*$")
_TRIGGER = re.compile(r"T\s*([0-9]{1,9})\b[^~]*")
_ENTRY_NAME = re.compile(r"[A-Za-z]\w{0,20}|>")
_MAX_OUTLINE_LINES: Final = 500
MAX_UNSOUND: Final = 100
"""Entries of one record that look known and cannot be read. Each try may search to its end."""


class Context:
    """All that the files of one world share."""

    def __init__(self, dialect: CircleDialect, assembly: Assembly, *, has_triggers: bool) -> None:
        self.dialect = dialect
        self.assembly = assembly
        self.has_triggers = has_triggers
        self.colors = Colors(dialect.colors)
        self.layouts = {kind: parse_layout(lines) for kind, lines in dialect.layouts.items()}
        self.tables: dict[str, Any] = {
            name: meanings(name, dialect.table(name)) for name in dialect.tables
        }
        self.tables["applies"] = {
            n: apply_named(name) for n, name in dialect.table("applies").items()
        }
        self.astral_barred: set[int] = set()
        """The zones that no spell leads into or out of."""
        self.item_chances: dict[int, float] = {}
        """In the few forks that give the chance of loading to the item and not to the reset."""
        # Most names and keywords, such as those of doors, come many times.
        self.name, self.keywords = cache(self._name), cache(self._keywords)

    def unlisted(self, presence: str) -> bool:
        return self.dialect.dot_hides and presence.startswith(".")

    def _name(self, text: str) -> str:
        return one_line(self.colors.markup(text))

    def _keywords(self, text: str) -> str:
        words = self.colors.markup(text)
        return diku.keywords(markup.strip(words) if "<" in words else printable(words))

    def prose(self, text: str) -> str:
        return reflow(self.colors.markup(text)) if text else ""


class Lines:
    def __init__(self, source: WorldText, context: Context) -> None:
        self.context = context
        self.taken = 0
        """How many lines have been read. Setting it goes back."""
        self.mending = False
        """True in the last attempt at a record, which makes do with misplaced tildes."""
        self._file = source.file
        self._text = source.text
        self._lines = source.text.removesuffix("\n").split("\n")
        self._count = len(self._lines)
        self._lengths = [0, *accumulate(map(len, self._lines))]
        """Of all the lines before each one, less their ends."""
        self._tilde = context.dialect.tilde
        self._ahead = 0
        """The index of the line that `peek` last found."""
        self._header = -1
        """The index of the line that was last found to start a record."""
        self._min_texts = 0
        self._unsound = 0

    @property
    def place(self) -> Place:
        """Of the line last read."""
        return Place(self._file, self.taken)

    def place_of(self, index: int) -> Place:
        return Place(self._file, index + 1)

    def since(self, start: int) -> str:
        return "\n".join(self._lines[start : self.taken]).strip("\n")

    def fail(self, expected: str) -> NoReturn:
        found = self._lines[self.taken - 1].strip()[:60]
        raise Unreadable(self.place, f"expected {expected}, found {found!r}")

    # Lines

    def before(self, mark: str) -> list[str]:
        """Take all the lines up to the next that starts with `mark`."""
        start, lines = self.taken, self._lines
        ends = (index for index in range(start, self._count) if lines[index][:1] == mark)
        self.taken = next(ends, self._count)
        return lines[start : self.taken]

    def raw(self) -> str | None:
        """The next line, whatever it holds."""
        if self.taken == self._count:
            return None
        self.taken += 1
        return self._lines[self.taken - 1]

    def peek(self) -> str:
        """The next data line, or nothing at the end of the file."""
        lines, index = self._lines, self.taken
        while index < self._count:
            line = lines[index].strip()
            if line and line[0] != "*":
                self._ahead = index
                return line
            index += 1
        return ""

    def skip(self) -> None:
        """Take the line that `peek` has just found."""
        self.taken = self._ahead + 1

    def within(self) -> str:
        """As `peek`, but nothing at the end of the record too."""
        index = self.taken
        if index == self._header or index == self._count:
            return ""
        line = self._lines[index].strip()
        if line == "E" or line[:1] not in "#$E%*":
            self._ahead = index
            return line
        if BARE_HEADER.fullmatch(line):
            self._header = index
            return ""
        line = self.peek()
        return "" if not line or self._is_header(self._ahead) or _END_MARK.match(line) else line

    def data(self, expected: str) -> str:
        if line := self.within():
            self.taken = self._ahead + 1
            return line
        following = self.peek()
        place = Place(self._file, self._ahead + 1 if following else len(self._lines))
        raise Unreadable(
            place, f"expected {expected}, found {repr(following[:60]) if following else _END}"
        )

    def figures(self) -> str:
        """Take the next data line if it is one of figures. Otherwise returns nothing."""
        if not is_figures(line := self.within()):
            return ""
        self.taken = self._ahead + 1
        return line

    def numbers(self, count: int, expected: str) -> tuple[int, ...]:
        """Those at the start of the next data line: at least `count`."""
        numbers = leading_numbers(self.data(expected))
        if len(numbers) < count:
            self.fail(expected)
        return numbers

    def number(self, word: str, expected: str) -> int:
        return (leading_numbers(word) or self.fail(expected))[0]

    def take(self, tidy: re.Pattern[str]) -> re.Match[str] | None:
        """Take the next lines at once, if they fit and none of them could start a record.

        This is only a quick way to read what has the usual form, as nearly everything has.
        """
        found = tidy.match(self._text, self._lengths[self.taken] + self.taken)
        if found is None or ("#" in (whole := found[0]) and "\n#" in f"\n{whole}"):
            return None
        self.taken += whole.count("\n")
        return found

    # Texts

    def texts(self, names: Sequence[str]) -> list[str]:
        tidy = self.take(_tidy_texts(len(names)))
        return list(tidy.groups() if tidy else map(self.text, names))

    def text(self, expected: str) -> str:
        lines, start, found = self._lines, self.taken, _END
        for index in range(start, len(lines)):
            line = lines[index]
            if "#" in line and self._interrupts(index):
                found = f"the next record, at line {index + 1}"
                break
            if "~" in line:
                last: str | None
                last, _, rest = line.partition("~")
                if rest and (last := self._up_to_tilde(line)) is None:
                    continue
                self.taken = index + 1
                return "\n".join([*lines[start:index], last]) if index > start else last
        place = Place(self._file, min(start + 1, len(lines)))
        raise Unreadable(place, f"expected a ~ to end {expected}, found {found}")

    def _interrupts(self, index: int) -> bool:
        is_header = self._lines[index][0] == "#" and self._is_header(index)
        if is_header and self._starts_record(index + 1):
            return True
        pair = self._lines[index : index + 2]
        if is_header and "~" not in pair[0] and pair[-1].rstrip()[1:].endswith("~"):
            message = f"{self._lines[index].strip()} is read as part of a text: a ~ may be missing"
            self.context.assembly.files.report(self.place_of(index), message)
        return False

    def _up_to_tilde(self, line: str) -> str | None:
        if self._tilde == "first":
            return line[: line.index("~")]
        line = line.rstrip() if self._tilde == "last" else line
        return line[:-1] if line[-1] == "~" else None

    # Records

    def each_record(
        self, kind: str, min_texts: int, read: Callable[["Lines", int, SourceRecord], object]
    ) -> None:
        """`read` changes the world only once it can no longer fail."""
        self._min_texts = min_texts
        log, end_mark = self.context.assembly.log, None
        while line := self.peek():
            start = self._ahead
            self.taken = start + 1
            if start != self._header and _END_MARK.match(line):
                end_mark = self.place
            elif not (self._is_header(start) and (header := HEADER.match(line))):
                failure = Unreadable(self.place, f"expected #number, found {line[:60]!r}")
                self._to_next_header()
                if end_mark is None and not _is_preamble(self.since(start), start):
                    log.leave_out("passage", None, failure, self.since(start))
            elif self.within():
                if end_mark:
                    log.files.report(
                        end_mark, "this $ would end the file, but what follows is read"
                    )
                end_mark = None
                self._read_record(kind, int(header[1]), start, read)
        if end_mark is None and any(self._lines):
            log.files.report(self.place, "there is no $ at the end: the file may be cut short")

    def _read_record(
        self,
        kind: str,
        number: int,
        start: int,
        read: Callable[["Lines", int, SourceRecord], object],
    ) -> None:
        """Files that were copied from another game may end their texts by its rule."""
        assembly, usual = self.context.assembly, self.context.dialect.tilde
        problems, failures = assembly.files.problems, []
        known, first = len(problems), start + 1
        if self._min_texts and (named := _NAMED_HEADER.match(self._lines[start])):
            self._lines[start], self._header, first = named[1], -1, start
        for self._tilde, self.mending in _ATTEMPTS[usual]:
            self.taken, self._unsound = first, 0
            try:
                read(
                    self,
                    number,
                    SourceRecord(assembly.log, self.place_of(start), f"{kind} {number}"),
                )
            except Unreadable as failure:
                del problems[known:]
                failures.append(failure)
            else:
                return
        self.taken = start + 1
        self._to_next_header()
        assembly.log.leave_out(kind, number, failures[0], self.since(start))

    def _is_header(self, index: int) -> bool:
        if index == self._header:
            return True
        line = self._lines[index].strip()
        if not HEADER.match(line):
            return False
        if "~" in line:  # Only a shop's number has one. Elsewhere it is a name such as #1 Main St.
            return not self._min_texts or self._has_name_beside(index)
        return bool(BARE_HEADER.fullmatch(line)) or self._starts_record(index + 1)

    def _has_name_beside(self, index: int) -> bool:
        """A loader that scans the number as a word takes a room's name from the same line."""
        follows_a_room = index == 0 or self._lines[index - 1].strip() == "S"
        is_named = (
            follows_a_room and self._min_texts == 2 and _NAMED_HEADER.match(self._lines[index])
        )
        return bool(is_named) and self._starts_record(index)

    def _starts_record(self, index: int) -> bool:
        """Whether what follows has the texts and figures of a record, or a key or a product."""
        ahead = self._lines[index : index + _MAX_OUTLINE_LINES]
        if not self._min_texts:
            return bool(ahead and re.match(r"\w+:|-?[0-9]+\s*$", ahead[0]))
        # Two texts are enough, so that not even a record which lacks some is swallowed.
        return "~" in "".join(ahead[:2]) and bool(outline(ahead, 0, min(self._min_texts, 2)).rows)

    def _to_next_header(self) -> None:
        while self.within():
            self.skip()

    # What follows a record's head

    def triggers(self) -> list[int]:
        """The `T` lines that follow."""
        attached = []
        while self.context.has_triggers and (line := self.within())[:1] == "T":
            if not (found := _TRIGGER.fullmatch(line)):
                break
            self.skip()
            attached.append(int(found[1]))
        return attached

    def pass_over(self, record: SourceRecord, known: re.Pattern[str]) -> bool:
        """Keep the next entry as text, up to a line that is `known` or the end of the record.

        Returns False if it is the remains of a record that has lost its number.
        """
        line = self.within()
        start = self._ahead
        if any(self._is_headless(index) for index in (start, start + 1)):
            return False
        self.skip()
        record.place = self.place
        self._unsound += bool(known.fullmatch(line))
        hopeless = self._unsound >= MAX_UNSOUND
        while (following := self.within()) and (hopeless or not known.fullmatch(following)):
            self.skip()
        name = _ENTRY_NAME.match(line)
        record.unread(f"entry {name[0]}" if name else "a further line", self.since(start))
        return True

    def _is_headless(self, index: int) -> bool:
        if (
            index >= self._count
            or not self._lines[index].rstrip("~ ")
            or "~" not in self._lines[index]
        ):
            return False
        texts, rows = outline(self._lines[index : index + _MAX_OUTLINE_LINES], 0, self._min_texts)
        return (
            len(texts) == self._min_texts and len(rows) >= self._min_texts - 1 and len(rows[0]) > 2
        )

    def tail(self, record: SourceRecord) -> list[int]:
        """The triggers after a record's last mark. Whatever else is there is kept as text."""
        attached = []
        while self.within():
            if triggers := self.triggers():
                attached += triggers
            elif not self.pass_over(record, _TRIGGER):
                break
        return attached


_ATTEMPTS: Final = {
    usual: [
        *((tilde, False) for tilde in dict.fromkeys((usual, "last", "first"))),
        (usual, True),
    ]
    for usual in get_args(Tilde)
}


@cache
def _tidy_texts(count: int) -> re.Pattern[str]:
    return re.compile(TIDY_TEXT * count)


def _is_preamble(text: str, start: int) -> bool:
    """Such as `@Version: 2`, or the title of a file of shops."""
    return start == 0 and "\n" not in text
