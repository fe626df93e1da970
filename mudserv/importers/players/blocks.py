"""The files of Merc, ROM and SMAUG: blocks of `Key value` lines, whose texts end in a tilde."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.importers.merc import values
from mudserv.importers.players.folder import keys, numbers_in, too_few

_TEXT_KEYS: Final = keys(
    """Name ShD ShortDescr Short Long LnD LongDescr Desc Description Prom Prompt FPrompt Pass
    Password Titl Title Bin Bout Bamfin Bamfout Bio Homepage Rank Alias ActionDesc ExDesc ExDescKey
    Motto Sender Date To Subject Text Yesvotes Novotes Abstentions sender date to subject text Tag
    Str"""
)
_TWO_TEXTS: Final = frozenset({"ExDe", "ExtraDescr"})
_INNER_MARKS: Final = ("#EXDESC", "#ENDEXDESC")
_ENDS: Final = ("End", "EndMobile")
_LINE = re.compile(r"\s*+(\S++)[ \t]*+([^\n]*+)")
_REST_OF_TEXT = re.compile(r"(?:\n(?!(?:End|#[A-Z]+|\w+ +[-0-9 ]+)$)[^\n~]*+){1,100}~", re.M)
_FIRST_KEY_AND_TEXT = re.compile(r"\n[A-Z]\w* ")
_FIGURES = re.compile(r"[-0-9\s]*|[A-Za-z&0-9]+\s*|.*'\s*|'.*")


class Block:
    """Each key is taken once. What is `left` in the end has no meaning here."""

    __slots__ = ("closed", "file", "kind", "left", "line")

    def __init__(self, kind: str, file: str, line: int) -> None:
        self.kind = kind
        self.file = file
        self.line = line
        self.closed = False
        self.left: dict[str, list[str]] = {}

    @property
    def place(self) -> Place:
        return Place(self.file, self.line)

    def all(self, *keys: str) -> list[str]:
        """The values of keys that mean the same, or that are repeated."""
        return [value for key in keys for value in self.left.pop(key, ())]

    def optional_text(self, *keys: str) -> str | None:
        for key in keys:
            if key in self.left:
                return self.left.pop(key)[-1]
        return None

    def text(self, *keys: str) -> str:
        return self.optional_text(*keys) or ""

    def numbers(self, count: int, *keys: str) -> tuple[int, ...] | None:
        found = self.optional_text(*keys)
        return None if found is None else self.numbers_in(found, count, keys[0])

    def numbers_in(self, text: str, count: int, key: str) -> tuple[int, ...]:
        if len(numbers := numbers_in(text)) < count:
            raise Unreadable(self.place, f"{key} in this #{self.kind}: {too_few(text, count)}")
        return numbers

    def optional(self, *keys: str) -> int | None:
        for key in keys:
            if key in self.left:
                return self.numbers_in(self.left.pop(key)[-1], 1, key)[0]
        return None

    def number(self, *keys: str) -> int:
        return self.optional(*keys) or 0

    def flags(self, *keys: str) -> int | None:
        found = self.optional_text(*keys)
        return None if found is None else self.flags_in(found, keys[0])

    def flags_in(self, text: str, key: str) -> int:
        if (bits := values.bits(text.strip())) is None:
            message = f"{key} in this #{self.kind}: expected flags, found {text[:40]!r}"
            raise Unreadable(self.place, message)
        return bits

    def unused(self, bookkeeping: frozenset[str]) -> dict[str, str]:
        found = {key: "\n".join(self.left[key]) for key in self.left if key not in bookkeeping}
        return {key: text for key, text in found.items() if text.strip("0 ")}


def blocks_in(text: str, path: Path, first_key: str = "") -> Iterator[Block]:
    """A block starts at a `#KIND`, at its `first_key`, or after the `End` of the last."""
    file, at, line, counted = str(path), 0, 1, 0
    block: Block | None = None
    while found := _LINE.match(text, at):
        key, value = found.groups()
        at = found.end()
        if key in _ENDS:
            if block:
                block.closed = True
            continue
        if key in _INNER_MARKS or key[0] == "*":
            continue
        if key[0] == "#" or key == first_key or block is None or block.closed:
            if block:
                yield block
            line, counted = line + text.count("\n", counted, found.start(1)), found.start(1)
            block = Block(key[1:] if key[0] == "#" else "", file, line)
            if key[0] == "#":
                continue
        if key in _TEXT_KEYS or key in _TWO_TEXTS:
            value, at = _text(text, found.start(2), key, block)
        elif "~" in value:
            value = value.rstrip().removesuffix("~")
        elif not _FIGURES.fullmatch(value) and (rest := _rest_of_text(text, at)):
            value, at = value + rest[:-1], at + len(rest)
        block.left.setdefault(key, []).append(value)
    if block:
        yield block


def _text(text: str, start: int, key: str, block: Block) -> tuple[str, int]:
    end = text.find("~", start)
    if key in _TWO_TEXTS and end >= 0:
        end = text.find("~", end + 1)
    if end < 0:
        raise Unreadable(block.place, f"the text after {key} has no end")
    return text[start:end].lstrip(), end + 1


def _rest_of_text(text: str, at: int) -> str:
    """A fork's own key may hold a text of several lines. One of figures would end it too soon."""
    found = _REST_OF_TEXT.match(text, at)
    if found is None:
        return ""
    starts = {each.strip() for each in _FIRST_KEY_AND_TEXT.findall(found[0])}
    return "" if starts & (_TEXT_KEYS | _TWO_TEXTS | {"Race", "Clan"}) else found[0]
