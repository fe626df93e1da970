"""A layout names the fields at the head of a record: first its texts, then each line of figures.

    ["name description", "zone flags sector | zone flags*4 sector"]

A line may have several forms, which its number of words tells apart. `flags*4` is a field of four
words, and `?` is one whose meaning is not known.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, islice
from typing import Final, NamedTuple

from mudserv.importers.dialect import UNKNOWN
from mudserv.importers.records import MAX_NUMBER
from mudserv.importers.source_tables import BITS_IN_A_PLANE

Form = tuple[str, ...]
"""The field of each word."""
Forms = tuple[Form, ...]
"""Those of one line, from the shortest to the longest."""
Layout = tuple[Forms, ...]

HEADER: Final = re.compile(r"#\s*([0-9]{1,9})\b")
BARE_HEADER: Final = re.compile(r"#\s*[0-9]{1,9}\s*")
INTEGER: Final = re.compile(r"[+-]?[0-9]{1,30}")
DICE: Final = re.compile(r"([+-]?[0-9]{1,30})[dD]([+-]?[0-9]{1,30})(?:\+?([+-]?[0-9]{1,30}))?")

_NUMBER = re.compile(r"\s*([+-]?[0-9]{1,30})")
_SMALL_NUMBERS = re.compile(r"(?:[ \t]*-?[0-9]{1,9}(?!\S))*+(?!\s*[-+0-9])")
_FIELD = re.compile(r"(\S+?)(?:\*([0-9]{1,2}))?(?!\S)")
_GAP_IN_DICE = re.compile(r"([0-9][dD])\s*([0-9]+)\s*(\+)\s*")
_JOINED_FORM = re.compile(r"(\s-?[0-9]+)([SE])$")
_FIGURES = re.compile(
    r"\s*+(?!T\s*[0-9]+\s*$)(?:[A-Za-z0-9|+-]+\s+){0,9}?[+-]?[0-9][^~]*(?<![a-z][.!?])"
)
_PLANE_FLAG = re.compile(r"([A-Za-z])([0-9])")
_RANGE = re.compile(r"\s*[0-9]+\s+-?[0-9]+\s+-?[0-9][^~]*")
_MAX_ZONE_HEADER_LINES: Final = 12


def parse_layout(lines: Sequence[str]) -> Layout:
    return tuple(tuple(sorted(map(_form, line.split("|")), key=len)) for line in lines)


def _form(text: str) -> Form:
    return tuple(name for name, count in _FIELD.findall(text) for _ in range(int(count or 1)))


def written(forms: Iterable[Form]) -> str:
    def fields(form: Form) -> str:
        runs = ((name, len(list(run))) for name, run in groupby(form))
        return " ".join(name if count == 1 else f"{name}*{count}" for name, count in runs)

    return " | ".join(map(fields, sorted(forms, key=len)))


def form_for(forms: Forms, count: int) -> Form:
    """The longest that has no more than `count` words, or else the shortest."""
    for form in reversed(forms):
        if len(form) <= count:
            return form
    return forms[0]


def padded(form: Form, count: int) -> Form:
    return (*form, *[UNKNOWN] * count)[:count]


@lru_cache(maxsize=8192)
def is_figures(line: str) -> bool:
    """Whether a line may be one of a head's lines of figures, and not a text or an entry."""
    return bool(_FIGURES.fullmatch(line))


def words_of(line: str) -> list[str]:
    if " +" in line or "+ " in line or "d " in line:
        line = _GAP_IN_DICE.sub(r"\1\2\3", line)
    if line[-1:] in "SE" and line[-2:-1].isdigit():
        line = _JOINED_FORM.sub(r"\1 \2", line)
    return line.split()


class Outline(NamedTuple):
    """The head of a record, as far as it can be told without a layout."""

    texts: list[str]
    rows: list[list[str]]


def outline(lines: Sequence[str], start: int, min_texts: int) -> Outline:
    """`start` is the index of the line after the record's number."""
    texts: list[str] = []
    rows: list[list[str]] = []
    text: list[str] = []
    between = not min_texts
    for line in islice(lines, start, None):
        if between and is_figures(line):
            rows.append(words_of(line))
        elif between and line.strip()[:1] in "*":
            continue
        elif rows or ("#" in line and BARE_HEADER.fullmatch(line)):
            break
        else:
            text.append(line)
            between = False
            if "~" in line and line.rstrip().endswith("~"):
                texts.append("\n".join(text).rstrip("~ \t"))
                text, between = [], len(texts) >= min_texts
    return Outline(texts, rows)


def zone_header(lines: Iterable[str]) -> list[str]:
    """The lines up to the one with the zone's range. Empty if there is no such line."""
    header = []
    for line in islice(lines, _MAX_ZONE_HEADER_LINES):
        header.append(line)
        if len(header) > 1 and _RANGE.fullmatch(line):
            return header
    return []


def zone_texts(header: Sequence[str]) -> list[str]:
    """The first line, and those others that end in a tilde."""
    return [line.partition("~")[0] for i, line in enumerate(header[:-1]) if "~" in line or not i]


@lru_cache(maxsize=4096)
def leading_numbers(line: str) -> tuple[int, ...]:
    if found := _SMALL_NUMBERS.match(line):
        return tuple(map(int, found[0].split()))
    numbers, position = [], 0
    while found := _NUMBER.match(line, position):
        numbers.append(max(-MAX_NUMBER, min(int(found[1]), MAX_NUMBER)))
        position = found.end()
    return tuple(numbers)


@lru_cache(maxsize=1024)
def leading_number(line: str) -> int:
    """Returns 0 if the line starts with no number."""
    return (leading_numbers(line) or (0,))[0]


@lru_cache(maxsize=4096)
def bits(*words: str) -> int:
    """A set of flags, from one word or from several of 32 bits each."""
    return sum(_bits_of(word) << 32 * index for index, word in enumerate(words))


def _bits_of(word: str) -> int:
    if all(map(INTEGER.fullmatch, word.split("|"))):
        total = sum(map(int, word.split("|")))
        return total if total >= 0 else total % 2**32
    # Some forks follow each letter with a digit, which picks one of several sets.
    planes = _PLANE_FLAG.findall(word) or [(letter, "0") for letter in re.findall("[A-Za-z]", word)]
    places = {
        BITS_IN_A_PLANE * int(plane) + ord(letter) - (97 if letter.islower() else 65 - 26)
        for letter, plane in planes
    }
    return sum(1 << place for place in places)
