"""Writes a record as TOML that a builder would want to edit, and that reads back equal."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, Final

import msgspec

from mudserv.engine.content.fields import Record
from mudserv.engine.content.toml_reading import FORMAT

_WIDTH: Final = 100
_ALWAYS_INLINE: Final = frozenset({"resets", "buys"})
_SCALARS: Final = (str, int)
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_ESCAPED_IN_LINE = re.compile(r'[\x00-\x1f\x7f\\"]')
_ESCAPED_IN_BLOCK = re.compile(r'[\x00-\x09\x0b-\x1f\x7f\\]|"(?=""|\Z)')
_ESCAPES: Final = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t"}
# A backslash swallows the white space after it, so a fold comes just before a word.
_FOLD = re.compile(rf".{{1,{_WIDTH - 2}}}\Z|.{{40,{_WIDTH - 3}}} (?=\S)|.+?(?: (?=\S)|\Z)")


def encode(record: Record) -> str:
    return "\n".join([f"format = {FORMAT}", *table_lines(plain(record), ""), ""])


def plain(value: Any) -> Any:
    """Builtin values, without the fields that have their defaults."""
    if isinstance(value, Record):
        tag, defaults = _layout(type(value))
        table = dict(tag)
        for name, default in defaults:
            if (field := getattr(value, name)) != default:
                table[name] = field if isinstance(field, _SCALARS) else plain(field)
        return table
    if isinstance(value, dict):
        return {str(key): plain(member) for key, member in value.items()}
    if isinstance(value, frozenset):
        return sorted(value)
    return list(map(plain, value)) if isinstance(value, tuple) else value


@cache
def _layout(shape: type[Record]) -> tuple[dict[str, Any], list[tuple[str, Any]]]:
    """Its tag, if any, and its defaults. Required fields come first: they tell what it is."""
    config = shape.__struct_config__
    return {config.tag_field: config.tag} if config.tag_field else {}, [
        (field.name, field.default_factory() if callable(field.default_factory) else field.default)
        for field in sorted(msgspec.structs.fields(shape), key=lambda field: not field.required)
    ]


def table_lines(table: dict[str, Any], prefix: str) -> Iterator[str]:
    sections = {
        name: value
        for name, value in table.items()
        if isinstance(value, list)
        and value
        and isinstance(value[0], dict)
        and name not in _ALWAYS_INLINE
    }
    for name, value in table.items():
        if name not in sections:
            yield from pair_lines(name, value)
    for name, members in sections.items():
        for member in members:
            yield f"\n[[{prefix}{name}]]"
            yield from table_lines(member, f"{prefix}{name}.")


def pair_lines(key: str, value: Any) -> Iterator[str]:
    line = f"{key} = {inline(value)}"
    fits = len(line) <= _WIDTH and "\\n" not in line
    if isinstance(value, dict) and value and (key == "exits" or not fits):
        for name, member in value.items():
            yield from pair_lines(f"{key}.{key_for(name)}", member)
    elif isinstance(value, list) and (key == "resets" or not fits):
        yield from (f"{key} = [", *(f"  {inline(member)}," for member in value), "]")
    elif isinstance(value, str) and not fits:
        yield f"{key} = {_block(value)}"
    else:
        yield line


def inline(value: Any) -> str:
    if isinstance(value, str):
        return f'"{_ESCAPED_IN_LINE.sub(_escape, value)}"'
    if isinstance(value, dict):
        pairs = ", ".join(f"{key_for(name)} = {inline(member)}" for name, member in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return str(value).lower()


def _block(text: str) -> str:
    if "\\" in text and "'''" not in text and text.replace("\n", "").isprintable():
        return f"'''\n{text}'''"  # Keeps the slopes of a map as they look.
    lines = _ESCAPED_IN_BLOCK.sub(_escape, text).split("\n")
    return '"""\n' + "\n".join("\\\n".join(_FOLD.findall(line)) for line in lines) + '"""'


def key_for(name: str) -> str:
    return name if _BARE_KEY.fullmatch(name) else inline(name)


def _escape(found: re.Match[str]) -> str:
    return _ESCAPES.get(found[0]) or f"\\u{ord(found[0]):04x}"
