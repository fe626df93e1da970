"""What scripts compute with: text, in which a few control codes carry meaning.

No player can type a control code and no source may hold one, so none of these can be forged:

- A markup tag of the script's own is fenced. Any other `<` is only a `<`.
- A reference to a character, item or room is a code and a number.
- Outside text (what a player typed, a name) is *inert*. Each word bears a mark, and stand-ins
  replace the characters that mean something to the language. However often it is expanded or
  evaluated, it never becomes a variable, an operator or a script command.
"""

import re
from collections.abc import Iterable
from typing import Final

from mudserv.engine.text import markup, printable

MAX_TEXT: Final = 4096
"""Characters in a line or a value."""
MAX_NUMBER: Final = 2**63 - 1

REFERENCE: Final = "\x03"
INERT: Final = "\x04"
FENCED_TAG: Final = "\x01[^\x01\x02]*\x02"

_MEANINGFUL: Final = '%|&=!<>-+/*()".'
_STAND_INS: Final = "\x05" + "".join(map(chr, range(0x0E, 0x1C)))
_VEIL: Final = str.maketrans(_MEANINGFUL, _STAND_INS)
_UNVEIL: Final = str.maketrans(_STAND_INS, _MEANINGFUL, INERT + "\x01\x02")

_MAYBE_TAG = re.compile(r"<([\w#/-]{1,30})>")
_TAG = re.compile(f"({FENCED_TAG})")
_WORD_START = re.compile(r"(?<!\S)(?=\S)")
_NUMBER = re.compile(r"\s*([-+]?[0-9]{1,19})")


def source_line(line: str) -> str:
    return _MAYBE_TAG.sub(_fence, printable(line).strip())


def _fence(found: re.Match[str]) -> str:
    return found[0] if markup.strip(found[0]) == found[0] else f"\x01{found[1]}\x02"


def inert(text: str) -> str:
    return _WORD_START.sub(INERT, printable(text).translate(_VEIL))


def plain(value: str) -> str:
    """As it reads, without color."""
    if value.isprintable():
        return value
    if "\x01" in value:
        value = _TAG.sub(lambda tag: "<" if tag[0] == "\x01lt\x02" else "", value)
    return value.translate(_UNVEIL)


def as_words(value: str) -> str:
    """Plain text that may be kept outside scripts, as a title is."""
    return " ".join(printable(plain(value)).split())


def as_markup(value: str) -> str:
    """Markup with the script's own tags, and no others."""
    pieces = _TAG.split(value)
    pieces[::2] = [markup.escape(printable(plain(piece))) for piece in pieces[::2]]
    pieces[1::2] = [f"<{piece[1:-1]}>" for piece in pieces[1::2]]
    return "".join(pieces)


def folded(value: str) -> str:
    """For comparing, and for use as a name."""
    return plain(value).strip().lower()


def number(value: str) -> int:
    """The number that it begins with, or 0."""
    found = _NUMBER.match(plain(value))
    return within(-MAX_NUMBER, int(found[1]), MAX_NUMBER) if found else 0


def within(least: int, value: int, most: int) -> int:
    return max(least, min(most, value))


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def truth(value: str) -> bool:
    return plain(value).lstrip()[:1] not in ("", "0")


def first_word(value: str) -> tuple[str, str]:
    """The first word, and the rest."""
    word, _, rest = value.lstrip().partition(" ")
    return word, rest.lstrip()


def first_words(value: str, count: int) -> list[str]:
    """Those that are missing are empty."""
    return [*filter(None, value.split(" ")), *[""] * count][:count]


def completed(value: str, names: Iterable[str]) -> str:
    """The first of the names that it begins, or nothing."""
    start = folded(value)
    return next((name for name in names if start and name.startswith(start)), "")
