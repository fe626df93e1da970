"""Writes a graph of live objects, and reads it back under code that may have changed.

It is pickle, with every dataclass, struct and named tuple taken apart by field name. So a new
field takes its default, and a removed one is dropped. What no longer exists at all is *lost*: it
leaves any collection that held it, and a field that held it takes its default.
"""

import dataclasses
import gc
import pickle
import pkgutil
import sys
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import MISSING, dataclass
from enum import Enum, Flag
from functools import cache
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import IO, Any, Final

from msgspec import Raw, Struct
from twisted.logger import Logger

LOST: Final = object()

_log = Logger()


@dataclass(frozen=True, slots=True)
class TypeCodec:
    """How the objects of one class travel. Both processes make the same list of these."""

    kind: type
    pack: Callable[[Any], tuple[Any, ...] | None]
    """The arguments for `unpack`. With None, it travels as any other object would."""
    unpack: Callable[..., Any]
    fields: Callable[[Any], dict[str, Any]] | None = None
    """What is set on it afterwards, so that these may lead in circles, and to any depth."""


@cache
def field_names(kind: Any) -> tuple[str, ...]:
    if dataclasses.is_dataclass(kind):
        return tuple(field.name for field in dataclasses.fields(kind))
    listings = ("__struct_fields__", "_fields", "__slots__")
    return next((tuple(getattr(kind, name)) for name in listings if hasattr(kind, name)), ())


def fields_of(thing: object, *, but: frozenset[str] = frozenset()) -> dict[str, Any]:
    kind: Any = type(thing)
    return {name: getattr(thing, name) for name in field_names(kind) if name not in but}


def unusual_fields(thing: object, *, but: frozenset[str]) -> dict[str, Any]:
    """Those of a dataclass that are not at their defaults. Most are, and packing them is dear."""
    kind: Any = type(thing)
    return {
        name: value
        for name, default in _defaults(kind, but)
        if (value := getattr(thing, name)) is not default
    }


@cache
def _defaults(kind: Any, but: frozenset[str]) -> list[tuple[str, object]]:
    return [(each.name, each.default) for each in dataclasses.fields(kind) if each.name not in but]


@cache
def required_fields(kind: Any) -> dict[str, None]:
    """As arguments, these make a dataclass that is to be filled in later."""
    return {
        each.name: None
        for each in dataclasses.fields(kind)
        if each.default is MISSING and each.default_factory is MISSING
    }


def revive(*_: object) -> None:
    """A name in the file, for which `Unpacker` puts a method of its own."""


class Packer(pickle.Pickler):
    def __init__(self, file: IO[bytes], ways: Iterable[TypeCodec]) -> None:
        super().__init__(file, protocol=5)
        self._ways = {way.kind: way for way in ways}
        self._later: list[tuple[object, dict[str, Any]]] = []
        self._way_for = cache(self._find_way)

    def pack(self, root: object) -> None:
        gc.disable()  # All that is made here is kept to the end, so a collection finds nothing.
        try:
            self.dump(root)
            while self._later:
                batch, self._later = self._later, []
                self.dump(batch)
            self.dump(None)
        finally:
            gc.enable()

    def _find_way(self, kind: type) -> TypeCodec | None:
        return next((self._ways[base] for base in kind.__mro__ if base in self._ways), None)

    def reducer_override(self, thing: Any) -> Any:
        kind: Any = type(thing)
        if (way := self._way_for(kind)) and (arguments := way.pack(thing)) is not None:
            if way.fields is not None:
                self._later.append((thing, way.fields(thing)))
            return revive, (way.kind.__name__, *arguments)
        if _is_record(kind):
            return revive, ("record", kind, fields_of(thing))
        if isinstance(thing, type | FunctionType):
            return NotImplemented if _has_a_name(thing) else _lose(thing)
        if isinstance(thing, Enum):
            return revive, ("member", kind, thing.value if isinstance(thing, Flag) else thing.name)
        if isinstance(thing, Raw):
            return Raw, (bytes(thing),)
        standard = kind.__module__.partition(".")[0] in sys.stdlib_module_names
        if standard or isinstance(thing, str | MethodType | BuiltinFunctionType):
            return NotImplemented
        return _lose(thing)


@cache
def _is_record(kind: Any) -> bool:
    return dataclasses.is_dataclass(kind) or issubclass(kind, Struct) or hasattr(kind, "_fields")


def _has_a_name(thing: Any) -> bool:
    return _named(thing.__module__, thing.__qualname__) is thing


def _named(module: str, name: str) -> Any:
    try:
        return pkgutil.resolve_name(f"{module}:{name}")
    except (ImportError, AttributeError, ValueError):
        return LOST


def _lose(thing: object) -> Any:
    _log.warn("A restart cannot carry {thing!r}, which is not plain data", thing=thing)
    return revive, ("lost",)


class Unpacker(pickle.Unpickler):
    def __init__(self, file: IO[bytes], ways: Iterable[TypeCodec]) -> None:
        super().__init__(file)
        self._makers: dict[str, Callable[..., Any]] = {"member": _member, "record": _record}
        self._makers |= {way.kind.__name__: way.unpack for way in ways}
        self._lossy = False

    def unpack(self) -> Any:
        root = self.load()
        for batch in iter(self.load, None):
            for thing, fields in batch:
                if thing is not LOST:
                    for name, value in _known(type(thing), self._without_lost(fields)).items():
                        setattr(thing, name, value)
        # It holds all that was read, in a cycle through `_revive`, which a start would freeze.
        self.memo.clear()
        return self._without_lost(root)

    def find_class(self, module: str, name: str, /) -> Any:
        if name == revive.__name__ and module == __name__:
            return self._revive
        found = _named(module, name)
        if found is LOST:
            _log.warn("{module}.{name} is no longer in the code", module=module, name=name)
            self._lossy = True
        return found

    def _revive(self, how: str, *arguments: Any) -> Any:
        whole = self._without_lost(arguments)
        make = self._makers.get(how)
        thing = LOST if make is None or whole is LOST else make(*whole)
        self._lossy |= thing is LOST
        return thing

    def _without_lost(self, value: Any) -> Any:
        """A tuple has a meaning for each place, and so is lost as a whole."""
        if not self._lossy:
            return value
        kind = type(value)
        if kind is dict:
            pairs = (self._without_lost(pair) for pair in value.items())
            return dict(pair for pair in pairs if pair is not LOST)
        if kind in (tuple, list, set, frozenset, deque):
            kept = [each for each in map(self._without_lost, value) if each is not LOST]
            return LOST if kind is tuple and len(kept) < len(value) else kind(kept)
        return value


def _member(kind: Any, key: str | int) -> Any:
    return kind.__members__.get(key, LOST) if isinstance(key, str) else kind(key)


def _known(kind: Any, fields: dict[str, Any]) -> dict[str, Any]:
    names = _field_set(kind)
    if names.issuperset(fields):
        return fields
    return {name: value for name, value in fields.items() if name in names}


@cache
def _field_set(kind: Any) -> frozenset[str]:
    return frozenset(field_names(kind))


def _record(kind: Any, fields: dict[str, Any]) -> Any:
    known = _known(kind, fields)
    try:
        return _filled(kind, known) if dataclasses.is_dataclass(kind) else kind(**known)
    except (TypeError, ValueError) as fault:
        _log.warn("A {kind} cannot be made again: {fault}", kind=kind.__name__, fault=fault)
        return LOST


def _filled(kind: Any, fields: dict[str, Any]) -> Any:
    """A dataclass, made without its `__init__`, which may do more than set its fields."""
    thing = object.__new__(kind)
    for name, value in fields.items():
        object.__setattr__(thing, name, value)
    if len(fields) < len(field_names(kind)):
        for each in dataclasses.fields(kind):
            if each.name not in fields:
                object.__setattr__(thing, each.name, _default_of(each))
    return thing


def _default_of(field: dataclasses.Field[Any]) -> Any:
    if field.default_factory is not MISSING:
        return field.default_factory()
    if field.default is MISSING:
        raise TypeError(f"its new field {field.name} has no default")
    return field.default
