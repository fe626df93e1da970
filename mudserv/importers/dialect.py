"""A dialect: all that differs between two games of one family, as the contents of a TOML file.

A world's dialect is made of layers, each laid over the last entry by entry: the built-in files
that its `base` leads to, what its own files and source show, and the operator's file.
"""

import codecs
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Final, Literal, TypeVar

import msgspec
import tomli
from msgspec import Meta, Struct

from mudserv.engine.content import toml_reading
from mudserv.engine.content.fields import Record
from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.toml_lines import TomlLines
from mudserv.importers.colors import SCHEMES
from mudserv.importers.dialect_names import BUILT_IN, FOLDER

UNKNOWN: Final = "?"
"""Takes away what a lower layer gave to a number in a table, or to a colour mark."""

Layer = Mapping[str, Any]
Chance = Literal[
    "none", "first_number", "last_number", "last_number_fails", "negative_limit", "limit"
]
_UNWRITTEN: Final = ("family", "title", "credit")


class Dialect(Record, frozen=True, kw_only=True):
    """What every family has. Each adds its own settings in a subclass."""

    base: str
    """The built-in dialect that this is, or that it starts from."""
    family: str
    """Names the importer that reads it."""
    title: str
    credit: str = ""
    encoding: str = ""
    """Without one, UTF-8 and the Western code pages are told apart file by file."""
    chance: Chance = "none"
    """How a reset gives its chance of loading."""
    colors: dict[str, str | dict[str, str]] = {}
    """By the mark that starts a code: a scheme's name, or what each code stands for."""
    layouts: dict[str, tuple[str, ...]] = {}
    """The names of the fields in each part of a record."""
    tables: dict[str, dict[Annotated[str, Meta(pattern=r"^-?[0-9]{1,9}$")], str]] = {}
    """The name of each number or bit. The keys are text, as all TOML's are."""

    def table(self, name: str) -> dict[int, str]:
        return {int(number): word for number, word in self.tables.get(name, {}).items()}


D = TypeVar("D", bound=Dialect)


class DialectChoice(Struct, frozen=True):
    """What the operator asked for: nothing, a built-in dialect, or a file of their own."""

    layer: Layer = {}
    file: str = ""
    text: str = ""

    @property
    def base(self) -> str | None:
        return self.layer.get("base")

    @property
    def family(self) -> str | None:
        return built_in(self.base)["family"] if self.base else None

    def settle(self, shape: type[D], detected: str, *inferred: Layer) -> D:
        """The dialect to read in. Raises `Unreadable` for a mistake in the operator's file."""
        base = self.base or detected
        document = merged(built_in(base), *inferred, self.layer, {"base": base})
        self._check_names(merged(built_in(base), *inferred))
        return toml_reading.convert_parsed(_without_unknown(document), self.text, shape, self.file)

    def place_of(self, path: tuple[str, ...]) -> Place:
        return Place(self.file, TomlLines(self.text).line_of(path))

    def mistake(self, path: tuple[str, ...], message: str) -> Unreadable:
        return Unreadable(self.place_of(path), f"{'.'.join(path)}: {message}")

    def _check_names(self, known: Layer) -> None:
        schemes = self.layer.get("colors")
        for mark, scheme in schemes.items() if isinstance(schemes, dict) else ():
            if not mark or (isinstance(scheme, str) and scheme not in (*SCHEMES, UNKNOWN)):
                choices = ", ".join(SCHEMES)
                raise self.mistake(("colors", mark), f"expected a mark, and one of {choices}")
        for part in ("layouts", "tables"):
            names = self.layer.get(part)
            for name in names if isinstance(names, dict) else ():
                if name not in known.get(part, ()):
                    choices = ", ".join(known.get(part, ())) or "none"
                    raise self.mistake((part, name), f"expected one of {choices}")


def choose_dialect(asked: str | None, files: WorldFiles) -> DialectChoice:
    """`asked` is a built-in dialect's name, or the path of a dialect file."""
    if not asked:
        return DialectChoice()
    if asked in BUILT_IN:
        return DialectChoice({"base": asked})
    names = ", ".join(BUILT_IN)
    if not Path(asked).is_file():
        raise Unreadable(Place(asked), f"is neither a dialect file nor one of {names}")
    text = files.read(Path(asked))
    files.encodings.clear()  # Only those of the world's own files are reported.
    choice = DialectChoice(_numbered(toml_reading.parse(text, asked)), asked, text)
    if choice.base not in (None, *BUILT_IN):
        raise choice.mistake(("base",), f"expected one of {names}")
    if "family" in choice.layer:
        raise choice.mistake(("family",), "follows from `base`, and cannot be set")
    if encoding := choice.layer.get("encoding"):
        try:
            "".encode(encoding)
            files.encoding = codecs.lookup(encoding).name
        except (LookupError, TypeError, ValueError):
            raise choice.mistake(("encoding",), "expected one such as koi8-r or cp437") from None
    return choice


@cache
def built_in(name: str) -> Layer:
    own = _numbered(tomli.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8")))
    return merged(built_in(own["base"]) if "base" in own else {}, own, {"base": name})


def _numbered(layer: dict[str, Any]) -> Layer:
    """A table may be written as a list, which counts from 0."""
    tables = layer.get("tables")
    for name, table in tables.items() if isinstance(tables, dict) else ():
        if isinstance(table, list):
            layer["tables"][name] = {str(number): word for number, word in enumerate(table)}
    return layer


def _without_unknown(document: dict[str, Any]) -> dict[str, Any]:
    """`document` is a result of `merged`, so it shares no table with a layer."""
    tables = document.get("tables")
    for table in (*(tables.values() if isinstance(tables, dict) else ()), document.get("colors")):
        for key, value in list(table.items()) if isinstance(table, dict) else ():
            if value == UNKNOWN:
                del table[key]
    return document


def merged(*layers: Layer) -> dict[str, Any]:
    """Keys become text, as TOML's are."""
    result: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            if isinstance(value, Mapping):
                below = result.get(str(key))
                value = merged(below if isinstance(below, Mapping) else {}, value)
            result[str(key)] = value
    return result


def replacing(base: str, tables: Mapping[str, Mapping[Any, str]]) -> Layer:
    """A layer in which these tables stand whole, so that no name of the base's shows through."""
    stock = built_in(base).get("tables", {})
    blanks = {name: dict.fromkeys(stock.get(name, ()), UNKNOWN) for name in tables}
    return {"tables": merged(blanks, tables)}


def as_document(dialect: Dialect) -> dict[str, Any]:
    """The contents of a file that gives this dialect back."""
    fields = {**msgspec.structs.asdict(dialect), **replacing(dialect.base, dialect.tables)}
    document = {name: value for name, value in fields.items() if name not in _UNWRITTEN}
    for name, table in document["tables"].items():
        document["tables"][name] = dict(sorted(table.items(), key=lambda pair: int(pair[0])))
    # As plain JSON, which comes back from the cache as it went in.
    kept = {name: value for name, value in document.items() if value is not None}
    return msgspec.json.decode(msgspec.json.encode(kept), type=dict[str, Any])
