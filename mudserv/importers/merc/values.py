"""Numbers, flags and dice, as area files write them."""

import re
from functools import lru_cache
from typing import Final

from mudserv.importers.records import MAX_NUMBER

NUMBER: Final = r"[+-]?[0-9]{1,30}+(?:\.[0-9]{1,30}+)?+(?:\|[+-]?[0-9]{1,30}+)*+"
FLAGS: Final = r"[+-]?[A-Za-z0-9]{1,64}+(?:[|&]-?[A-Za-z0-9]{1,64}+){0,64}+"
DICE: Final = r"[ \t]*+[^\s0-9~&|][ \t]*+".join([r"[+-]?[0-9]{1,30}+"] * 3)
QUOTED: Final = r"'[^'\n]*+'|\"[^\"\n]*+\""
MAX_STRING: Final = 65_000
"""In characters. A search for a tilde that is missing stops there."""
STRING: Final = rf"\s*+([^~]{{0,{MAX_STRING}}}+)~"

_NUMBER = re.compile(NUMBER)
_FLAGS = re.compile(FLAGS)
_DICE = re.compile(r"\s*[^\s0-9&|]\s*".join([r"([+-]?[0-9]{1,30})"] * 3))
_FLAG_PART = re.compile(r"[A-Za-z]|-?[0-9]+")
_YES_OR_NO = re.compile(r"\+[Yn]+")
"""1stMud writes a letter for each bit, from the lowest."""
_WORD_BITS: Final = 32


@lru_cache(maxsize=4096)
def number(token: str) -> int | None:
    """`2|64` is a sum, and a fraction is dropped. Returns None for any other text."""
    if not _NUMBER.fullmatch(token):
        return None
    total = sum(int(part.partition(".")[0]) for part in token.split("|"))
    return max(-MAX_NUMBER, min(total, MAX_NUMBER))


@lru_cache(maxsize=4096)
def bits(token: str) -> int | None:
    """ROM adds letters up, so one that is repeated carries. SMAUG joins 32-bit words with `&`."""
    if _YES_OR_NO.fullmatch(token):
        return sum(1 << bit for bit, letter in enumerate(token[1:]) if letter == "Y")
    if not _FLAGS.fullmatch(token):
        return None
    words = (sum(map(_value_of, _FLAG_PART.findall(word))) for word in token.split("&"))
    return sum(_unsigned(word) << _WORD_BITS * index for index, word in enumerate(words))


def _value_of(part: str) -> int:
    if not part.isalpha():
        return int(part)
    return 1 << (ord(part) - ord("A") if part.isupper() else ord(part) - ord("a") + 26)


def _unsigned(word: int) -> int:
    """A game that saves its highest flag writes a negative number, of 16, 32 or 64 bits."""
    if word >= -(2**14):  # More likely -1 for none, or an alignment in the wrong place.
        return word
    width = next((each for each in (16, _WORD_BITS) if word >= -(2 ** (each - 1))), 64)
    return int(word % 2**width)


def value(token: str) -> int | None:
    """One of an item's values. OLC may write it as letters, and so -1 as all 32 of them."""
    if (plain := number(token)) is not None or (total := bits(token)) is None:
        return plain
    return total - 2**_WORD_BITS if MAX_NUMBER < total < 2**_WORD_BITS else min(total, MAX_NUMBER)


def dice(token: str) -> tuple[int, int, int] | None:
    """As in the originals, any sign parts the numbers, so `1d5-1` adds one."""
    found = _DICE.fullmatch(token)
    return (int(found[1]), int(found[2]), int(found[3])) if found else None


def unquoted(token: str) -> str:
    return token[1:-1] if len(token) > 1 and token[0] == token[-1] in "'\"" else token


@lru_cache(maxsize=4096)
def is_names(token: str) -> bool:
    """Whether a set of flags is written as names, such as `dark indoors~` or `[dark]`."""
    if token.endswith(("~", "]")):
        return token != token.upper() or token in ("~", "[]")
    # ROM's small letters are written in order.
    return token.islower() and token[0].isalpha() and list(token) != sorted(token)
