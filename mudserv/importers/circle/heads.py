"""The named fields at the head of a record."""

import re
from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import Any, Final, NamedTuple, TypeVar

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.importers.circle.layouts import (
    DICE,
    Form,
    Forms,
    bits,
    form_for,
    is_figures,
    leading_numbers,
    words_of,
)
from mudserv.importers.circle.lines import Context, Lines
from mudserv.importers.dialect import UNKNOWN
from mudserv.importers.meanings import meaning
from mudserv.importers.records import SourceRecord

T = TypeVar("T")

VALUE_NAMES: Final = {
    "sectors": "sector",
    "sexes": "sex",
    "doors": "kind of door",
    "applies": "apply location",
}
"""What one entry of a table is called, where that is not the table's name less its s."""

_UNUSED: Final = ("zone", "default_position", UNKNOWN)
_FIGURE = re.compile(r"[A-Za-z]?([+-]?[0-9]{1,30}(?:\.[0-9]{1,9})?)")
_SAYS_SOMETHING = re.compile(r"[^0.+-]")
_PLAIN_FIGURES = re.compile(
    r"(?=[-+\w| ]*+$)[-+0-9 ]*[0-9] ++[-+\w|]++ +[-+\w| ]+|\w+ \w+ [-+]?[0-9]+ [SE]"
)
_COMMENT = re.compile(r"[*;(/]|[A-Za-z]{2}")


@lru_cache
def value_name(table: str) -> str:
    return VALUE_NAMES.get(table) or table.removesuffix("s").replace("_", " ")


class Head:
    """A field that the layout lacks has its default, and so has one that makes no sense."""

    __slots__ = ("_context", "_record", "figures", "texts")

    def __init__(self, context: Context, record: SourceRecord) -> None:
        self._context = context
        self._record = record
        self.texts: dict[str, str] = {}
        self.figures: dict[str, tuple[tuple[str, ...], Place]] = {}

    def add_texts(self, kind: str, form: Form, texts: list[str]) -> None:
        self.texts = dict(zip(form, texts))  # noqa: B905
        if self.texts.pop(UNKNOWN, None) is not None:
            further = [text.strip() for at, text in enumerate(texts) if form[at] == UNKNOWN]
            if any(further):
                self._record.pass_over("texts", "~".join(further), f"{kind}s have further texts")

    def add_line(self, kind: str, index: int, forms: Forms, line: str) -> None:
        record, place = self._record, self._record.place
        fields, missing, has_unknown = _parse(forms, line)
        for field, words in fields:
            self.figures[field] = words, place
        if missing:
            record.keep(f"line {index}", line)
            record.doubt(f"has no {', '.join(missing)}")
        if has_unknown:
            message = f"{kind}s have unknown fields in line {index} of their figures"
            record.pass_over(f"line {index}", line, message)

    def keywords(self) -> str:
        return self._context.keywords(self.texts.pop("keywords", ""))

    def name(self, field: str) -> str:
        return self._context.name(self.texts.pop(field, ""))

    def prose(self, field: str) -> str:
        text = self.texts.pop(field, "")
        return text and self._context.prose(text)

    def words(self, field: str) -> tuple[str, ...]:
        """Each field can be taken once. Problems are then reported on its line."""
        if field not in self.figures:
            return ()
        words, self._record.place = self.figures.pop(field)
        return words

    def decimal(self, field: str, default: T) -> float | T:
        if field not in self.figures:
            return default
        words, self._record.place = self.figures.pop(field)
        if (figure := _figure(words[0])) is None:
            self._record.unknown(field, words[0])
            return default
        return figure

    def number(self, field: str, default: T) -> int | T:
        if field not in self.figures:
            return default
        if (figure := _figure(self.figures[field][0][0])) is None:
            self.decimal(field, None)
            return default
        _, self._record.place = self.figures.pop(field)
        return int(figure)

    def dice(self, field: str) -> str | None:
        """A plain number is taken too."""
        if field in self.figures and (dice := _dice(self.figures[field][0][0])):
            self.words(field)
            return self._record.dice(*dice, field)
        number = self.number(field, None)
        return None if number is None else self._record.dice(0, 0, number, field)

    def flags(self, field: str, table: str) -> list[Any]:
        if not (set_bits := bits(*self.words(field))):
            return []
        return self._record.flags(set_bits, self._context.tables[table], value_name(table))

    def term(self, field: str, table: str, default: Any) -> Any:
        """The meaning of a number in `table`, or of a name."""
        if field not in self.figures:
            return default
        words, self._record.place = self.figures.pop(field)
        if numbers := leading_numbers(words[0]):
            return pick(self._context, self._record, table, numbers[0], default)
        name = " ".join(words).lower()
        return self._record.pick({name: meaning(table, name)}, name, value_name(table), default)

    def finish(self) -> None:
        """Keep the fields that a dialect names and that have no use here."""
        for field, (words, _) in self.figures.items():
            if field not in _UNUSED:
                self._keep(field, " ".join(words))
        for field, text in self.texts.items():
            self._keep(field, text)

    def _keep(self, field: str, value: str) -> None:
        if _SAYS_SOMETHING.search(value):
            self._record.keep(field, value)
            self._record.note(f"the field {field!r} has no effect here")


@lru_cache(maxsize=4096)
def _dice(word: str) -> tuple[int, int, int] | None:
    found = DICE.match(word)
    return (int(found[1]), int(found[2]), int(found[3] or 0)) if found else None


@lru_cache(maxsize=4096)
def _figure(word: str) -> float | None:
    found = _FIGURE.match(word)
    return float(found[1]) if found else None


def pick(context: Context, record: SourceRecord, table: str, number: int, default: Any) -> Any:
    found = context.tables[table].get(number)
    if isinstance(found, str):  # A term, as nearly all are.
        return found
    return record.pick(context.tables[table], number, value_name(table), default)


def read_head(lines: Lines, kind: str, record: SourceRecord) -> Head:
    head = Head(lines.context, record)
    text_forms, *figure_lines = lines.context.layouts[kind]
    _read_texts(lines, kind, record, text_forms, head)
    for index, forms in enumerate(figure_lines, 1):
        if not (line := lines.figures()):
            expected = f"a line of {' '.join(dict.fromkeys(forms[0]))}"
            if index == 1:
                lines.data(expected)
                lines.fail(expected)
            record.doubt(f"lacks {expected}")
            break
        record.place = lines.place
        head.add_line(kind, index, forms, line)
    return head


def _read_texts(lines: Lines, kind: str, record: SourceRecord, forms: Forms, head: Head) -> None:
    if lines.mending:
        head.add_texts(kind, forms[0], _mended_texts(lines, record, len(forms[0])))
        return
    texts = lines.texts(forms[0])
    form = forms[0]
    while form is not forms[-1] and not is_figures(lines.within()):
        texts.append(lines.text("a further text"))
        form = form_for(forms, len(texts))
    if form is not forms[-1] and len(form) != len(texts):
        message = f"expected {len(form)} texts ending in ~, found {len(texts)}"
        raise Unreadable(record.place, message)
    head.add_texts(kind, form, texts)


def _mended_texts(lines: Lines, record: SourceRecord, count: int) -> list[str]:
    """Of a record with a tilde too few or too many: all that stands before its figures."""
    start, previous = lines.taken, ""
    # A mob or an item has several lines of figures, where a line of its texts may look like one.
    while not (_PLAIN_FIGURES.fullmatch(previous) and (count < 3 or is_figures(lines.within()))):
        figures = lines.taken
        previous = lines.data("a line of figures")
    lines.taken = figures
    *texts, rest = re.split(r"~[ \t]*(?:\n|$)", lines.since(start))
    if len(texts) < count - 1 and (len(texts) < 2 or "\n" in texts[0]):
        lines.fail("a ~ after each name")
    record.doubt("has a ~ too few or too many before its figures")
    texts += [rest, *[""] * count]
    return [*texts[: count - 1], "\n".join(texts[count - 1 :])]


@lru_cache(maxsize=8192)
def _parse(forms: Forms, line: str) -> tuple[list[tuple[str, tuple[str, ...]]], list[str], bool]:
    """The words of each field, the fields that have none, and whether other words say anything."""
    words = tuple(words_of(line))
    spans, missing, unknown, surplus = _columns(forms, len(words))
    fields = [(field, take(words)) for field, take in spans]
    if not unknown and surplus >= len(words):
        return fields, missing, False
    further = [words[column] for column in unknown]
    if surplus < len(words) and not _COMMENT.match(words[surplus]):
        further += words[surplus:]
    return fields, missing, bool(_SAYS_SOMETHING.search("".join(further)))


class _Columns(NamedTuple):
    """Where the fields are in any line that has a certain number of words."""

    spans: list[tuple[str, Callable[[tuple[str, ...]], tuple[str, ...]]]]
    missing: list[str]
    unknown: list[int]
    surplus: int


@lru_cache(maxsize=256)
def _columns(forms: Forms, count: int) -> _Columns:
    form = form_for(forms, count)
    columns: dict[str, list[int]] = {}
    for column, field in enumerate(form[:count]):
        columns.setdefault(field, []).append(column)
    unknown = columns.pop(UNKNOWN, [])
    missing = [field for field in dict.fromkeys(form) if field not in (*columns, *_UNUSED, "rent")]
    spans: list[tuple[str, Any]] = [
        (field, itemgetter(*at) if at[1:] else itemgetter(slice(at[0], at[0] + 1)))
        for field, at in columns.items()
    ]
    return _Columns(spans, missing, unknown, len(form))
