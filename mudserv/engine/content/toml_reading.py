"""Reads one TOML file into a record, with errors in a builder's terms and on the right line."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any, Final, Literal, TypeVar, get_args, get_origin, get_type_hints

import msgspec
import tomli
from msgspec import Struct

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.references import FieldPath, type_parts
from mudserv.engine.content.toml_lines import TomlLines

FORMAT: Final = 1

R = TypeVar("R")

_SYNTAX_ERROR: Final = r"(?s)(.*) \(at (?:line (\d+), column (\d+)|end of document)\)"
_SCHEMA_ERROR: Final = r"(?s)(.*?)(?: - at (`key` in )?`\$([^`]*)`)?"
_STEP: Final = r"\.(\w+)|\[(\d+)\]|\[\.\.\.\]"
_UNKNOWN: Final = r"Object contains unknown field `(.*)`|Invalid (?:enum )?value '(.*)'"
_PLAIN_WORDS: Final = (
    (r"Object missing required field (.*)", r"\1 is missing"),
    (r"`str` matching regex .*d\{1,9\}.*", "dice, such as 2d6+3"),
    (r" \| null", ""),
    (r"`int`", "a whole number"),
    (r"`float`", "a number"),
    (r"`str`", "text"),
    (r"`bool`", "true or false"),
    (r"`array`", "a list"),
    (r"`object`", "a table"),
    (r"^Expected", "expected"),
)


class Unfit(ValueError):
    """A value that does not have its shape, and the path to it."""

    def __init__(self, path: FieldPath, message: str) -> None:
        super().__init__(message)
        self.path = path


def decode(text: str, shape: type[R], file: str) -> R:
    """Raises `Unreadable`."""
    document = parse(text, file)
    version = document.pop("format", None)
    if type(version) is not int or version != FORMAT:
        newer = type(version) is int and version > FORMAT
        raise Unreadable(
            Place(file, TomlLines(text).line_of(("format",))),
            f"format {version} needs a newer mudserv: this one reads format {FORMAT}"
            if newer
            else f"expected `format = {FORMAT}` at the top",
        )
    return convert_parsed(document, text, shape, file)


def decode_plain(text: str, shape: type[R], file: str) -> R:
    """As `decode`, for a file that has no `format`."""
    return convert_parsed(parse(text, file), text, shape, file)


def convert(document: dict[str, Any], shape: type[R]) -> R:
    """For values that come from no file. Raises `Unfit`."""
    try:
        return msgspec.convert(document, shape, str_keys=True)
    except msgspec.ValidationError as error:
        raise Unfit(*_explain(str(error), document, shape)) from None


def convert_parsed(document: dict[str, Any], text: str, shape: type[R], file: str) -> R:
    """For a `document` that came from `text`, whose lines a mistake is reported on."""
    try:
        return convert(document, shape)
    except Unfit as error:
        raise Unreadable(Place(file, TomlLines(text).line_of(error.path)), str(error)) from None


def hint(word: str, choices: Sequence[str]) -> str:
    """Returns what to say after naming a word that is not one of the choices."""
    near = difflib.get_close_matches(word.lower(), choices, n=1)
    return f"did you mean {near[0]!r}?" if near else f"expected one of {', '.join(choices)}"


def parse(text: str, file: str) -> dict[str, Any]:
    """`tomli` is the standard library's parser, compiled, and three times as fast."""
    try:
        return tomli.loads(text)
    except RecursionError:
        raise Unreadable(Place(file), "not valid TOML: brackets nest too deeply") from None
    except ValueError as error:
        found = re.fullmatch(_SYNTAX_ERROR, str(error))
        line = int(found[2]) if found and found[2] else text.rstrip().count("\n") + 1
        cause = found[1] if found else str(error)
        if found and found[3]:
            cause += _lookalike(text.split("\n")[line - 1][int(found[3]) - 1 :][:1])
        raise Unreadable(Place(file, line), f"not valid TOML: {cause}") from None


def _lookalike(character: str) -> str:
    """A no-break space or a curly quote, as pasted from a page, looks right to the eye."""
    return "" if character.isascii() else f" ({unicodedata.name(character, 'unknown').lower()})"


def _explain(error: str, document: dict[str, Any], shape: Any) -> tuple[FieldPath, str]:
    found = re.fullmatch(_SCHEMA_ERROR, error)
    assert found is not None
    message = found[1]
    path = _path(found[3] or "", error, document, shape)
    field = ".".join(step for step in path if isinstance(step, str))
    if unknown := re.fullmatch(_UNKNOWN, message):
        word = unknown[1] or unknown[2] or ""
        choices = _choices(shape, path, fields=bool(unknown[1]))
        message = f"unknown {'field' if unknown[1] else 'value'} {word!r}: {hint(word, choices)}"
        path = (*path, word)
    else:
        for pattern, words in _PLAIN_WORDS:
            message = re.sub(pattern, words, message)
    return path, f"{field}: {message}" if field else message


def _path(steps: str, error: str, document: dict[str, Any], shape: Any) -> FieldPath:
    path: list[str | int] = []
    value: Any = document
    for name, index in re.findall(_STEP, steps):
        step = name or (int(index) if index else _culprit(value, error, document, shape))
        path.append(step)
        value = value[step]
    return tuple(path)


def _culprit(table: dict[str, Any], error: str, document: object, shape: Any) -> str:
    """msgspec does not say which key of a table is at fault, so they are dropped in turn."""
    while len(table) > 1:
        key, value = table.popitem()
        if _error_of(document, shape) != error:
            table[key] = value
            return key
    return next(iter(table))


def _error_of(document: object, shape: Any) -> str | None:
    try:
        msgspec.convert(document, shape, str_keys=True)
    except msgspec.ValidationError as error:
        return str(error)
    return None


def _choices(shape: Any, path: FieldPath, *, fields: bool) -> list[str]:
    """The field names, or else the values, that may stand at `path`."""
    parts: list[Any] = list(type_parts(shape))
    for step in path:
        records = [part for part in parts if _is(part, Struct)]
        tags = [record.__struct_config__ for record in records]
        if any(config.tag_field == step for config in tags):
            return [str(config.tag) for config in tags]
        hints = [get_type_hints(record).get(str(step)) for record in records]
        parts = [part for hint in hints if hint for part in type_parts(hint)] or parts
    if fields:
        names = (name for part in parts if _is(part, Struct) for name in part.__struct_fields__)
        return list(dict.fromkeys(names))
    return list(dict.fromkeys(str(value) for part in parts for value in _values(part)))


def _values(part: Any) -> Iterable[object]:
    if get_origin(part) is Literal:
        return get_args(part)
    return list(part) if _is(part, Enum) else ()


def _is(part: Any, base: type) -> bool:
    return isinstance(part, type) and not get_args(part) and issubclass(part, base)
