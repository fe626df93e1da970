"""Writes a graph of live objects, and reads it back under code that may have changed.

It is pickle, with classes known by their tags, and every dataclass, struct and named tuple taken
apart by field name. So a new field takes its default, and a removed one is dropped. What no longer
exists is *lost*: it leaves any collection that held it, and a field that held it takes its default.
"""

import dataclasses
import operator
import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import MISSING
from enum import Enum, Flag
from functools import cache
from itertools import compress
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import IO, Any, Final

from msgspec import Raw, Struct
from twisted.logger import Logger

from mudserv.app.restart.tags import find_tagged, tag_of
from mudserv.engine.content.terms import Term

LOST: Final = object()

Names = tuple[str, ...]

_REVIVE: Final = operator.call
"""Stands in the file for `Unpacker._revive`, since pickle writes a function's module and name."""

_log = Logger()


class TypeCodec(Struct, frozen=True):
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


@cache
def _reader(kind: Any, but: frozenset[str]) -> tuple[Names, Callable[[Any], tuple[Any, ...]]]:
    """The names of the fields, and what reads them all at once."""
    names = tuple(name for name in field_names(kind) if name not in but)
    if len(names) > 1:
        return names, operator.attrgetter(*names)
    return names, lambda thing: tuple(getattr(thing, name) for name in names)


def fields_of(but: frozenset[str], thing: object) -> dict[str, Any]:
    kind: Any = type(thing)
    names, read = _reader(kind, but)
    return dict(zip(names, read(thing), strict=False))


def unusual_fields(but: frozenset[str], thing: object) -> dict[str, Any]:
    """Those of a dataclass that are not at their defaults. Most are, and packing them is dear."""
    kind: Any = type(thing)
    names, read = _reader(kind, but)
    values = read(thing)
    unusual = map(operator.is_not, values, _defaults(kind, but))
    return dict(compress(zip(names, values, strict=False), unusual))


@cache
def _defaults(kind: Any, but: frozenset[str]) -> list[object]:
    return [each.default for each in dataclasses.fields(kind) if each.name not in but]


@cache
def required_fields(kind: Any) -> dict[str, None]:
    """As arguments, these make a dataclass that is to be filled in later."""
    return {
        each.name: None
        for each in dataclasses.fields(kind)
        if each.default is MISSING and each.default_factory is MISSING
    }


class _Recipe(tuple[Any, ...]):
    """Stands in the file for what makes the objects of one class, and is written only once."""

    def __call__(self) -> None:
        """Pickle insists on something that can be called."""


class Packer(pickle.Pickler):
    """It keeps all that it has written, so turn the garbage collector off for a large snapshot."""

    def __init__(self, file: IO[bytes], codecs: Iterable[TypeCodec]) -> None:
        super().__init__(file, protocol=5)
        self._codecs = {codec.kind: codec for codec in codecs}
        self._later: list[object] = []
        """Objects, each followed by its fields."""
        self._reducer_for = cache(self._find_reducer)

    def pack(self, root: object) -> None:
        self.dump(root)
        while self._later:
            batch, self._later = self._later, []
            self.dump(batch)
        self.dump(None)

    def reducer_override(self, thing: Any) -> Any:
        kind: Any = type(thing)
        return self._reducer_for(kind)(thing)

    def _find_reducer(self, kind: type) -> Callable[[Any], Any]:
        plain = _record_reducer(kind) if _is_record(kind) else _reduce_other
        codec = next((self._codecs[base] for base in kind.__mro__ if base in self._codecs), None)
        if codec is None:
            return plain
        recipe = _Recipe(("codec", tag_of(codec.kind)))

        def reduce(thing: object) -> Any:
            if (arguments := codec.pack(thing)) is None:
                return plain(thing)
            if codec.fields is not None:
                self._later += (thing, codec.fields(thing))
            return recipe, arguments

        return reduce


def _record_reducer(kind: type) -> Callable[[Any], Any]:
    names, read = _reader(kind, frozenset())
    recipe = _Recipe(("record", kind, names))
    return lambda thing: (recipe, read(thing))


def _reduce_other(thing: Any) -> Any:
    kind: Any = type(thing)
    if kind is _Recipe:
        return _REVIVE, tuple(thing)
    if isinstance(thing, type | FunctionType):
        return NotImplemented if _is_standard(thing) else _by_tag(thing)
    if isinstance(thing, Enum):
        return _REVIVE, ("member", kind, thing.value if isinstance(thing, Flag) else thing.name)
    if isinstance(thing, Raw):
        return _REVIVE, ("raw", bytes(thing))
    if _is_standard(kind) or isinstance(thing, str | MethodType | BuiltinFunctionType):
        return NotImplemented
    return _lose(thing)


def _is_record(kind: Any) -> bool:
    return dataclasses.is_dataclass(kind) or issubclass(kind, Struct) or hasattr(kind, "_fields")


def _is_standard(thing: Any) -> bool:
    return thing.__module__.partition(".")[0] in sys.stdlib_module_names


def _by_tag(thing: Any) -> Any:
    place = tag_of(thing), thing.__module__
    return (_REVIVE, ("tagged", *place)) if find_tagged(*place) is thing else _lose(thing)


def _lose(thing: object) -> Any:
    _log.warn("A restart cannot carry {thing!r}, which is not plain data", thing=thing)
    return _REVIVE, ("lost",)


class Unpacker(pickle.Unpickler):
    def __init__(self, file: IO[bytes], codecs: Iterable[TypeCodec]) -> None:
        super().__init__(file)
        self._codecs = {tag_of(codec.kind): codec for codec in codecs}
        self._makers: dict[str, Callable[..., Any]] = {"member": self._member, "raw": Raw}
        self._makers |= {"codec": self._by_codec, "record": self._by_fields, "tagged": self._tagged}
        self._lossy = False
        self.missing: dict[str, str] = {}
        """Each tag that this code cannot make, and the module that it came from."""

    def unpack(self) -> Any:
        root = self.load()
        for batch in iter(self.load, None):
            for thing, fields in zip(batch[::2], batch[1::2], strict=True):
                if thing is not LOST:
                    for name, value in _known(type(thing), self._without_lost(fields)).items():
                        setattr(thing, name, value)
        # It holds all that was read, in a cycle through `_revive`, which a start would freeze.
        self.memo.clear()
        return self._without_lost(root)

    def find_class(self, module: str, name: str, /) -> Any:
        found = super().find_class(module, name)
        return self._revive if found is _REVIVE else found

    def _tagged(self, tag: str, module: str) -> Any:
        return find_tagged(tag, module) or self._miss(tag, module, "it is no longer in the code")

    def _member(self, kind: Any, key: str | int) -> Any:
        try:
            if issubclass(kind, Term):
                return kind(str(key).lower())
            return kind[key] if isinstance(key, str) else kind(key)
        except (KeyError, ValueError):
            return self._miss(f"{tag_of(kind)}.{key}", kind.__module__, "there is no such member")

    def _by_codec(self, tag: str) -> Callable[..., Any]:
        unpack = self._codecs[tag].unpack

        def make(*arguments: Any) -> Any:
            if not self._lossy:
                return unpack(*arguments)
            return LOST if (whole := self._without_lost(arguments)) is LOST else unpack(*whole)

        return make

    def _by_fields(self, kind: Any, names: Names) -> Callable[..., Any]:
        def adapted(*values: Any) -> Any:
            fields = self._without_lost(dict(zip(names, values, strict=True)))
            self._lossy |= (thing := self._record(kind, fields)) is LOST
            return thing

        def unchanged(*values: Any) -> Any:
            if self._lossy:
                return adapted(*values)
            thing = object.__new__(kind)
            for name, value in zip(names, values, strict=False):
                fill(thing, name, value)
            return thing

        fill = setattr if kind.__setattr__ is object.__setattr__ else object.__setattr__
        same = names == field_names(kind) and dataclasses.is_dataclass(kind)
        return unchanged if same else adapted

    def _record(self, kind: Any, fields: dict[str, Any]) -> Any:
        known = _known(kind, fields)
        try:
            return _filled(kind, known) if dataclasses.is_dataclass(kind) else kind(**known)
        except (TypeError, ValueError) as fault:
            return self._miss(tag_of(kind), kind.__module__, fault)

    def _miss(self, tag: str, module: str, why: object) -> Any:
        if tag not in self.missing:
            _log.warn("A {tag} cannot be restored: {why}", tag=tag, why=why)
        self.missing[tag] = module
        return LOST

    def _revive(self, how: str, *arguments: Any) -> Any:
        whole = self._without_lost(arguments)
        thing = LOST if whole is LOST or how == "lost" else self._makers[how](*whole)
        if thing is LOST and how == "record":
            return lambda *_: LOST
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


def _known(kind: Any, fields: dict[str, Any]) -> dict[str, Any]:
    names = _field_set(kind)
    if names.issuperset(fields):
        return fields
    return {name: value for name, value in fields.items() if name in names}


@cache
def _field_set(kind: Any) -> frozenset[str]:
    return frozenset(field_names(kind))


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
