"""Finds, checks and rewrites what records say of each other, by their `Refers` annotations."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from operator import attrgetter
from typing import Any, Final, NamedTuple, TypeVar, get_args, get_type_hints

from msgspec.structs import replace

from mudserv.engine.content.fields import Record, Refers

R = TypeVar("R", bound=Record)

FieldPath = tuple[str | int, ...]
"""The way to a value: `("rooms", 4, "exits", "north", "to")`."""

Known = Mapping[str, Container[Any]]
"""What exists, by kind. References of a kind that is left out are taken on trust."""

TABLES: Final = {
    "room": "rooms",
    "mob": "mobs",
    "item": "items",
    "shop": "shops",
    "quest": "quests",
    "recipe": "recipes",
    "trigger": "triggers",
}
"""The kinds that have ids, and the field of a zone or catalog that holds each."""


class Reference(NamedTuple):
    path: FieldPath
    kind: str
    value: int | str


def dangling(record: Record, known: Known) -> list[Reference]:
    """The references in `record`, at any depth, to what does not exist."""
    found: list[Reference] = []
    _collect(record, (), known, found)
    return found


def references_in(record: Record, *kinds: str) -> list[Reference]:
    """All those in `record`, at any depth, to things of these kinds."""
    return dangling(record, dict.fromkeys(kinds, ()))


def _collect(record: Record, path: FieldPath, known: Known, found: list[Reference]) -> None:
    for name, refers in _fields_with_references(type(record)):
        value = getattr(record, name)
        if not value and value != 0:  # There may be a room 0.
            continue
        if refers is None:
            if type(value) is tuple and len(value) > 1 and _all_exist(value, known):
                continue
            for step, member in _members(value):
                _collect(member, (*path, name, *step), known, found)
        elif (kind := refers.kind_in(record)) in known:
            for step, member in _members(value):
                if member not in known[kind]:
                    found.append(Reference((*path, name, *step), kind, member))


def _all_exist(records: Sequence[Any], known: Known) -> bool:
    """Takes a field of all records at once, which is several times quicker but loses the paths."""
    for shape in set(map(type, records)):
        alike = [record for record in records if type(record) is shape]
        for name, refers in _fields_with_references(shape):
            values = _flattened(map(attrgetter(name), alike))
            if refers is None:
                exist = _all_exist(values, known)
            else:
                table = known.get(refers.kind)
                exist = bool(refers.kind) and (
                    table is None or all(v in table for v in set(values))
                )
            if values and not exist:
                return False
    return True


def _flattened(values: Iterable[Any]) -> list[Any]:
    members: list[Any] = []
    for value in values:
        if type(value) is tuple:
            members += value
        elif type(value) is dict:
            members += value.values()
        elif value is not None:
            members.append(value)
    return members


def _members(value: Any) -> list[tuple[FieldPath, Any]]:
    if type(value) is tuple:
        return [((index,), member) for index, member in enumerate(value)]
    if type(value) is dict:
        return [((str(key),), member) for key, member in value.items()]
    return [((), value)]


def rewritten(record: R, change: Callable[[str, Any], Any]) -> R:
    """`record`, with `change(kind, value)` in place of each reference."""
    fields: dict[str, Any] = {}
    for name, refers in _fields_with_references(type(record)):
        value = getattr(record, name)
        if not value and value != 0:
            continue
        rewrite: Callable[[Any], Any] = (
            partial(change, refers.kind_in(record)) if refers else partial(rewritten, change=change)
        )
        if type(value) is tuple:
            fields[name] = tuple(map(rewrite, value))
        elif type(value) is dict:
            fields[name] = {key: rewrite(member) for key, member in value.items()}
        else:
            fields[name] = rewrite(value)
    return replace(record, **fields)


@cache
def _fields_with_references(shape: type[Record]) -> list[tuple[str, Refers | None]]:
    """Each field that refers to something, or (with None) that holds records which do."""
    fields: list[tuple[str, Refers | None]] = []
    for name, hint in get_type_hints(shape, include_extras=True).items():
        parts = list(type_parts(hint))
        if refers := next((part for part in parts if isinstance(part, Refers)), None):
            fields.append((name, refers))
        elif any(_is_record(part) and _fields_with_references(part) for part in parts):
            fields.append((name, None))
    return fields


def type_parts(hint: Any) -> Iterator[Any]:
    """A type, and all the types and annotations that it is made of."""
    yield hint
    for argument in get_args(hint):
        yield from type_parts(argument)


def _is_record(part: Any) -> bool:
    return isinstance(part, type) and issubclass(part, Record)
