"""Reads `mudserv.toml`, and writes the first one from the settings' own declarations."""

import json
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final, get_args, get_origin

import msgspec
from msgspec import Struct

from mudserv.app.home import PRIVATE_FILE
from mudserv.app.problem import OperatorError
from mudserv.app.settings import Settings
from mudserv.engine.content import toml_reading
from mudserv.engine.content.docstrings import field_docstrings
from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Unreadable

_HEADING: Final = """\
## Settings for mudserv, which reads them when it starts. Its options override them.
## Each is shown with its default: to change one, take away the # before it.
## Paths are relative to this folder."""


def read_settings(path: Path, shape: type[Settings]) -> Settings:
    """Writes the file first, if there is none."""
    if not path.exists():
        draft = path.with_suffix(".new")
        draft.touch(PRIVATE_FILE)
        draft.write_text(template(shape), encoding="utf-8")
        draft.replace(path)
    try:
        return toml_reading.decode_plain(WorldFiles().read(path), shape, str(path))
    except Unreadable as error:
        raise OperatorError(error) from None


def template(shape: type[Settings]) -> str:
    return "\n".join([_HEADING, *_table(shape, "")]) + "\n"


def _table(shape: type[Struct], prefix: str) -> Iterator[str]:
    notes = field_docstrings(shape)
    tables = []
    for field in msgspec.structs.fields(shape):
        comment = textwrap.wrap(notes.get(field.name, ""), 96)
        lines = [f"## {line}" for line in comment]
        if inner := _struct_in(field.type):
            optional = "# " if field.default is None else ""
            name = prefix + field.name
            tables += ["", "", *lines, f"{optional}[{name}]", *_table(inner, f"{name}.")]
        else:
            yield from ["", *lines] if lines else []
            yield _line(field)
    yield from tables


def _line(field: msgspec.structs.FieldInfo) -> str:
    if field.default_factory is not msgspec.NODEFAULT:
        value = field.default_factory()
    else:
        value = field.default
    shown = "..." if value in (None, msgspec.NODEFAULT) else json.dumps(msgspec.to_builtins(value))
    return f"# {field.name} = {shown}"


def _struct_in(annotation: Any) -> type[Struct] | None:
    if get_origin(annotation) in (dict, tuple, list):
        return None
    options = (annotation, *get_args(annotation))
    return next((one for one in options if isinstance(one, type) and issubclass(one, Struct)), None)
