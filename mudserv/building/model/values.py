"""Reads what a builder types as a value of some shape."""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any, Final

from msgspec import Struct

from mudserv.building.model.schema import TAG, Shape
from mudserv.engine.text import printable
from mudserv.engine.world import Refused

MAX_CHARACTERS: Final = 32_000
_MAX_WORDS: Final = 200

_QUOTED: Final = r'"(?:\\.|[^"\\])*"'
_WORD = re.compile(rf"(?:[\w.]+=|[+-])?{_QUOTED}(?![^\s,])|\S+")
_MEMBER = re.compile(rf"[+-]?{_QUOTED}|[^\s,]+")
_PHRASE = re.compile(rf"[+-]?{_QUOTED}|[^\s,][^,]*")
SETTING: Final = re.compile(r"([a-zA-Z][\w.]*)=(.*)", re.DOTALL)
_TRUTHS: Final = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def split_word(typed: str) -> tuple[str, str]:
    found = _WORD.search(typed)
    return (found[0], typed[found.end() :].strip()) if found else ("", "")


def words_in(typed: str, word: re.Pattern[str] = _WORD) -> list[str]:
    words = word.findall(typed)
    if len(words) > _MAX_WORDS:
        raise Refused("One command may give {most} values.", most=_MAX_WORDS)
    return words


def unquoted(typed: str) -> str:
    """In quotes, as in JSON, a text may hold line breaks or be empty."""
    if re.fullmatch(_QUOTED, typed):
        with suppress(ValueError):
            return str(json.loads(typed))
    return typed


def one_of(typed: str, choices: Collection[str], what: str) -> str:
    """By its name or a beginning that only it has."""
    word = typed.lower().replace("-", "_")
    found = [word] if word in choices else [each for each in choices if each.startswith(word)]
    if len(found) == 1 and word:
        return found[0]
    raise Refused(
        "'{typed}' is not {what}. Choose from: {choices}.",
        typed=typed[:40],
        what=what,
        choices=", ".join(found or choices),
    )


class ValueReader(Struct, frozen=True):
    here: int
    """The room that `here` stands for."""

    def value(self, shape: Shape, typed: str, old: Any = None) -> Any:
        if shape.form in ("int", "float", "dice", "pair"):
            typed = unquoted(typed).strip()
        match shape.form:
            case "text" | "prose":
                return _text(shape, unquoted(typed), old)
            case "dice":
                return _text(shape, re.sub(r" *([d+-]) *", r"\1", typed), old)
            case "int" if typed.lower() == "here":
                return self.here
            case "int" if re.fullmatch(r"[+-]?[0-9]{1,9}", typed):
                return int(typed)
            case "float" if re.fullmatch(r"[+-]?([0-9]{1,10}(\.[0-9]*)?|\.[0-9]+)", typed):
                return float(typed)
            case "bool" if typed.lower() in _TRUTHS:
                return _TRUTHS[typed.lower()]
            case "choice":
                return one_of(
                    shape.short.get(typed.lower(), typed), shape.choices, "a value for that"
                )
            case "pair" if found := re.fullmatch(r"([0-9]{1,9})[-, ]+([0-9]{1,9})", typed):
                return [int(found[1]), int(found[2])]
            case "list" | "set":
                return self._members(shape, typed, old or [])
            case "record":
                return self._record(shape, typed)
            case "union":
                word, rest = split_word(typed)
                tag = one_of(word, shape.fields, "a kind of step")
                return {TAG: tag, **self._record(shape.fields[tag], rest)}
            case "map":
                raise Refused("Name one of its keys, after a dot.")
        raise Refused("'{typed}' is not {wanted}.", typed=typed[:40], wanted=str(shape))

    def _members(self, shape: Shape, typed: str, old: list[Any]) -> list[Any]:
        """All of them anew, or changes such as `+dark -lit`."""
        if shape.each.form in ("record", "union"):
            raise Refused("Change one of them by its number, or <command>add</> another.")
        words = words_in(typed, _PHRASE if shape.each.refers == "spell" else _MEMBER)
        members = list(old) if any(word[0] in "+-" for word in words) else []
        for word in words:
            member = self.value(shape.each, word.lstrip("+-").strip())
            if word[0] != "-":
                members.append(member)
            elif member in members:
                members = [other for other in members if other != member]
            else:
                raise Refused("It has no {member} to remove.", member=str(member))
        return members

    def _record(self, shape: Shape, typed: str) -> dict[str, Any]:
        """Values in the order of the fields, and then any as `name=value`."""
        record: dict[str, Any] = {}
        while typed:
            word, rest = split_word(typed)
            if setting := SETTING.fullmatch(word):
                name, word = one_of(setting[1], shape.fields, "one of its fields"), setting[2]
            elif not (name := next((each for each in shape.fields if each not in record), "")):
                raise Refused("'{word}' is one value too many.", word=word[:40])
            elif shape.fields[name].form == "prose" and not word.startswith('"'):
                word, rest = typed, ""
            if name in record:
                raise Refused("{name} is given twice.", name=name)
            record[name], typed = self.value(shape.fields[name], word), rest
        return record


def _text(shape: Shape, text: str, old: str | None) -> str:
    if len(text) > MAX_CHARACTERS:
        raise Refused("A text may have {most:,} characters.", most=MAX_CHARACTERS)
    if shape.form != "prose":
        return printable(text).strip()
    text = "\n".join(printable(line.expandtabs()).rstrip() for line in text.split("\n"))
    text = text.strip("\n")
    # A block in a zone file ends in a line break.
    return f"{text}\n" if text and ("\n" in text or (old or "").endswith("\n")) else text
