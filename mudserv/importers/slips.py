"""Finds the names in an operator's dialect file that look misspelt.

A fork has flags and fields of its own, so an unknown name cannot be an error.
"""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Final

from mudserv.importers.dialect import Dialect, DialectChoice, Layer, built_in, merged
from mudserv.importers.dialect_names import BUILT_IN
from mudserv.importers.log import ImportLog
from mudserv.importers.meanings import meaning, names_in
from mudserv.importers.records import Inert

_LIKENESS: Final = 0.8

_Slip = tuple[tuple[str, ...], str, str]
"""Where it is in the file, the name as written, and the one that it is like."""


def tell_slips(choice: DialectChoice, dialect: Dialect, log: ImportLog, *inferred: Layer) -> None:
    """A name that is in an `inferred` table too is the fork's own spelling."""
    if not choice.file:
        return
    known = merged(built_in(dialect.base), *inferred)
    slips = (*_in_tables(choice.layer, known), *_in_layouts(choice.layer, dialect.family))
    for path, name, like in slips:
        place = choice.place_of(path)
        log.assume(f"{name!r} at {place} has no effect: it may be a slip for {like!r}")


def _like(name: str, names: Collection[str]) -> list[str]:
    return get_close_matches(name.lower(), names, 1, _LIKENESS)


def _in_tables(stated: Layer, known: Layer) -> Iterator[_Slip]:
    for table, entries in stated.get("tables", {}).items():
        for number, name in entries.items():
            if name not in known["tables"][table].values() and isinstance(
                meaning(table, name), Inert
            ):
                bare = name.split("_", 1)[-1] if name.isupper() else name  # As in SECT_FOREST.
                for like in _like(bare, names_in(table)):
                    yield ("tables", table, number), name, like


def _in_layouts(stated: Layer, family: str) -> Iterator[_Slip]:
    kin = [each for each in map(built_in, BUILT_IN) if each["family"] == family]
    for kind in stated.get("layouts", ()):
        written = _fields(stated, kind)
        usual = {name for each in kin for name in _fields(each, kind)}
        for name in sorted(written - usual):
            for like in _like(name, usual - written):
                yield ("layouts", kind), name, like


def _fields(layer: Layer, kind: str) -> set[str]:
    words = " ".join(layer["layouts"].get(kind, ())).replace("|", " ").split()
    return {word.partition("*")[0] for word in words}
