"""The rules' tables: TOML files in layers, each laid over the last entry by entry.

The lowest layer ships with the server. A rule set may add one, and the top one is the home's.
A layer changes the values that it names and keeps the rest. Its list `remove` takes entries out
first.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path
from typing import Any, Final, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from mudserv.engine.content import toml_reading
from mudserv.engine.content.bundled import BUNDLED_RULES
from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.references import FieldPath
from mudserv.engine.content.toml_lines import TomlLines
from mudserv.engine.content.vocabulary import Terms
from mudserv.engine.world.rulebook import Declaration, Rulebook

T = TypeVar("T")
Document = dict[str, Any]

_REMOVE: Final = "remove"


class TableFile(NamedTuple):
    table: str
    path: str
    text: str

    def place(self, path: FieldPath) -> Place:
        return Place(self.path, TomlLines(self.text).line_of(path))


def files_in(folder: Path) -> list[TableFile]:
    """Returns one layer, which is empty if there is no such folder. Raises `Unreadable`."""
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    for path in paths:
        if path.name.lower().endswith(".toml.txt"):  # Some editors add it, and hide it.
            raise Unreadable(Place(str(path)), "it is not read until `.txt` is taken off its name")
    files = WorldFiles()
    files.encoding = "utf_8" if folder.is_relative_to(BUNDLED_RULES) else None
    return [
        TableFile(path.stem.lower(), str(path), files.read(path))
        for path in paths
        if path.suffix.lower() == ".toml" and not path.name.startswith(".")
    ]


class HasTables(Protocol):
    tables: "Tables"


class Table(Declaration, Struct, Generic[T], frozen=True, eq=False):
    """Declares the file `name.toml`. Call it with a world for what is in force there."""

    name: str
    shape: type[T]
    listed: str = ""
    """The list that holds its entries, if one does. They go by name or by first keyword."""

    def __call__(self, game: HasTables) -> T:
        return game.tables[self]


term_table: Final = Table("terms", Terms)


class Mistake(NamedTuple):
    table: Table[Any]
    path: FieldPath
    message: str


class _Merged(NamedTuple):
    document: Document
    value: Any
    removed: frozenset[tuple[str, ...]]


class Tables:
    """One game's tables. Each is decoded on first use, which raises `Unreadable` if it is wrong."""

    def __init__(self, files: Iterable[TableFile] = ()) -> None:
        self.files = (*_bundled(), *files)
        self._values: dict[Table[Any], Any] = {}

    def __getitem__(self, table: Table[T]) -> T:
        if table not in self._values:
            self._values[table] = self._merged(table).value
        value: T = self._values[table]
        return value

    def document(self, table: Table[Any]) -> Document:
        """Returns what is in force, as one file that would replace all the layers."""
        merged = self._merged(table)
        gone = {_REMOVE: sorted(map(".".join, merged.removed))} if merged.removed else {}
        return gone | _as_written(table, merged.document)

    def changed(self, table: Table[Any]) -> bool:
        """Returns whether any layer above the bundled one has the table."""
        return any(file.table == table.name for file in self.files[len(_bundled()) :])

    def removed(self, table: Table[Any], *within: str) -> set[str]:
        """Returns the names of the entries that a layer has taken out, of the table or a part."""
        return {path[-1] for path in self._merged(table).removed if path[:-1] == within}

    def error(self, mistake: Mistake) -> Unreadable:
        """Places a mistake in the highest layer that spells out most of its path.

        The bundled layer is sound by itself, so there the cause is what the top one has removed.
        """
        files = self._files(mistake.table)[::-1] or [TableFile("", mistake.table.name, "")]
        file = max(files, key=lambda file: _depth(_parsed(file), mistake.path))
        place = files[0].place((_REMOVE,)) if file in _bundled() else file.place(mistake.path)
        return Unreadable(place, mistake.message)

    def _files(self, table: Table[Any]) -> tuple[TableFile, ...]:
        return tuple(file for file in self.files if file.table == table.name)

    def _merged(self, table: Table[Any]) -> _Merged:
        return _merge(table, self._files(table))


class FromTables(Declaration, Struct, frozen=True):
    make: Callable[[Tables], Iterable[Declaration]]


def from_tables(make: Callable[[Tables], Iterable[Declaration]]) -> FromTables:
    """Declare further declarations that depend on the tables, such as a behavior for each row."""
    return FromTables(make)


class TableCheck(Declaration, Struct, frozen=True):
    mistakes: Callable[[Tables, Rulebook], Iterable[Mistake]]


def table_check(mistakes: Callable[[Tables, Rulebook], Iterable[Mistake]]) -> TableCheck:
    """Declare a check that shapes cannot make, as that a class learns only spells that exist."""
    return TableCheck(mistakes)


def completed(
    declarations: Iterable[Declaration], tables: Tables, *, check: bool = True
) -> Rulebook:
    """Returns the declarations and those made from the tables. Raises `Unreadable`."""
    rulebook = Rulebook(declarations)
    declared = {table.name: table for table in rulebook.all(Table)}
    for file in tables.files[len(_bundled()) :]:
        if file.table not in declared:
            hint = toml_reading.hint(file.table, sorted(declared))
            raise Unreadable(Place(file.path), f"there is no table {file.table!r}: {hint}")
        tables[declared[file.table]]
    made = [each for source in rulebook.all(FromTables) for each in source.make(tables)]
    rulebook = Rulebook([*rulebook.all(Declaration), *made])
    for each in rulebook.all(TableCheck) if check else ():
        for mistake in each.mistakes(tables, rulebook):
            raise tables.error(mistake)
    return rulebook


@lru_cache(maxsize=1)
def _bundled() -> list[TableFile]:
    return files_in(BUNDLED_RULES)


def _parsed(file: TableFile) -> Document:
    return toml_reading.parse(file.text, file.path)


@lru_cache(maxsize=128)
def _merge(table: Table[Any], files: tuple[TableFile, ...]) -> _Merged:
    """Each layer is checked as it is added, so that a mistake is reported in its own file."""
    if not files:
        return _Merged({}, toml_reading.decode_plain("", table.shape, table.name), frozenset())
    file, below = files[-1], _merge(table, files[:-1]) if files[1:] else None
    document = _copied(below.document) if below else {}
    layer = _parsed(file)
    removed = _remove(document, layer.pop(_REMOVE, []), file, below.removed if below else ())
    names = _entry_names(table, layer, file) if table.listed else []
    _lay_over(
        document,
        dict(zip(names, layer.get(table.listed, ()), strict=True)) if table.listed else layer,
    )
    try:
        value = toml_reading.convert(_as_written(table, document), table.shape)
    except toml_reading.Unfit as error:
        path = error.path
        if table.listed and path[1:]:
            path = (path[0], names.index(list(document)[int(path[1])]), *path[2:])
        raise Unreadable(file.place(path), str(error)) from None
    return _Merged(document, value, frozenset(removed))


def _copied(document: Document) -> Document:
    """A deep copy, in a tenth of the time that `copy.deepcopy` takes."""
    copy: Document = pickle.loads(pickle.dumps(document))
    return copy


def _as_written(table: Table[Any], document: Document) -> Document:
    return {table.listed: list(document.values())} if table.listed else document


def _entry_names(table: Table[Any], layer: Document, file: TableFile) -> list[str]:
    for key, entries in layer.items():
        if key != table.listed or not isinstance(entries, list):
            raise Unreadable(file.place((key,)), f"expected entries under [[{table.listed}]]")
    names: list[str] = []
    for index, entry in enumerate(layer.get(table.listed, ())):
        match entry:
            case {"name": str(name)} | {"keywords": [str(name), *_]}:
                names.append(name.lower())
            case _:
                raise Unreadable(file.place((table.listed, index)), "it needs a name or keywords")
    return names


def _lay_over(document: Document, layer: Mapping[str, Any]) -> None:
    for key, value in layer.items():
        if isinstance(value, dict) and isinstance(document.get(key), dict):
            _lay_over(document[key], value)
        else:
            document[key] = value


def _remove(
    document: Document, patterns: object, file: TableFile, earlier: Iterable[tuple[str, ...]]
) -> set[tuple[str, ...]]:
    """Returns the paths of all that this layer and the `earlier` ones have removed."""
    if not (isinstance(patterns, list) and all(isinstance(each, str) for each in patterns)):
        raise Unreadable(file.place((_REMOVE,)), 'remove: expected a list, such as ["thief"]')
    removed = set(earlier)
    for index, pattern in enumerate(patterns):
        found = list(_pop_matching(document, pattern.split(".")))
        if not found and tuple(pattern.split(".")) not in removed:
            hint = toml_reading.hint(pattern, list(document)) if "." not in pattern else ""
            message = f"remove: there is no {pattern!r}{hint and ': '}{hint}"
            raise Unreadable(file.place((_REMOVE, index)), message)
        removed.update(found)
    return removed


def _pop_matching(document: Document, steps: Sequence[str]) -> Iterator[tuple[str, ...]]:
    for key in [key for key in document if fnmatchcase(key, steps[0])]:
        if not steps[1:]:
            del document[key]
            yield (key,)
        elif isinstance(document[key], dict):
            yield from ((key, *rest) for rest in _pop_matching(document[key], steps[1:]))


def _depth(document: Any, path: FieldPath) -> int:
    for depth, step in enumerate(path):
        try:
            document = document[step]
        except (LookupError, TypeError):
            return depth
    return len(path)
