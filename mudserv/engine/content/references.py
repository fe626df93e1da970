"""Finds, checks and rewrites what records say of each other, by their `Refers` annotations."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain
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
    for shape, alike in by_type(records):
        for name, refers in _fields_with_references(shape):
            values = _flattened(list(map(attrgetter(name), alike)))
            if refers is None:
                exist = _all_exist(values, known)
            else:
                table = known.get(refers.kind)
                exist = bool(refers.kind) and (
                    table is None or all(map(table.__contains__, set(values)))
                )
            if values and not exist:
                return False
    return True


def by_type(values: Sequence[Any]) -> list[tuple[Any, Sequence[Any]]]:
    """Each type among the values, with those that have it."""
    kinds = set(map(type, values))
    if len(kinds) == 1:
        return [(kinds.pop(), values)]
    return [(kind, [value for value in values if type(value) is kind]) for kind in kinds]


def _flattened(values: list[Any]) -> list[Any]:
    members: list[Any] = []
    for kind, alike in by_type(values):
        if kind is tuple or kind is dict:
            members += chain(*(alike if kind is tuple else map(dict.values, alike)))
        elif kind is not type(None):
            members += alike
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
    for name, hint in field_types(shape).items():
        parts = list(type_parts(hint))
        if refers := next((part for part in parts if isinstance(part, Refers)), None):
            fields.append((name, refers))
        elif any(_is_record(part) and _fields_with_references(part) for part in parts):
            fields.append((name, None))
    return fields


@cache
def field_types(shape: type) -> dict[str, Any]:
    return get_type_hints(shape, include_extras=True)


def type_parts(hint: Any) -> Iterator[Any]:
    """A type, and all the types and annotations that it is made of."""
    yield hint
    for argument in get_args(hint):
        yield from type_parts(argument)


def _is_record(part: Any) -> bool:
    return isinstance(part, type) and issubclass(part, Record)
