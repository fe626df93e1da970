"""Dataclasses whose methods are compiled when they are first used.

The standard decorator compiles `__init__`, `__repr__` and `__eq__` as each class is defined. For
our two hundred, most of them events that a start never meets, that was a sixth of a start. Here
each method begins as a placeholder, which has the standard decorator make the real one.

The classes are true dataclasses, so a plugin's may extend them. A record that never changes is a
frozen msgspec `Struct` instead, which costs nothing to define.
"""

import copy
import dataclasses
from collections.abc import Callable
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")

_NO_METHODS = {"init": False, "repr": False, "eq": False}


@dataclass_transform(field_specifiers=(dataclasses.field,))
def dataclass(
    *, slots: bool = False, kw_only: bool = False, repr: bool = True, eq: bool = True
) -> Callable[[type[T]], type[T]]:
    def define(written: type[T]) -> type[T]:
        # Without a docstring, the standard decorator would look `__init__` up to write one.
        written.__doc__ = written.__doc__ or written.__name__
        kind: Any = dataclasses.dataclass(slots=slots, kw_only=kw_only, **_NO_METHODS)(written)
        if eq and vars(kind).get("__hash__") is None:
            kind.__hash__ = None
        for option, wanted in {"init": True, "repr": repr, "eq": eq}.items():
            if wanted and f"__{option}__" not in vars(kind):
                setattr(kind, f"__{option}__", _Placeholder(kind, option))
        return kind  # type: ignore[no-any-return]

    return define


class _Placeholder:
    def __init__(self, kind: Any, option: str) -> None:
        self._kind, self._option = kind, option

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        kind, name = self._kind, f"__{self._option}__"
        fields = {each.name: each for each in dataclasses.fields(kind)}
        body: dict[str, Any] = {key: copy.copy(each) for key, each in fields.items()}
        body["__annotations__"] = {key: each.type for key, each in fields.items()}
        body |= {"__module__": kind.__module__, "__doc__": kind.__doc__}
        if hasattr(kind, "__post_init__"):
            body["__post_init__"] = kind.__post_init__
        options = _NO_METHODS | {self._option: True, "slots": "__slots__" in vars(kind)}
        twin: type = dataclasses.dataclass(**options)(type(kind.__name__, (), body))
        setattr(kind, name, method := vars(twin)[name])
        return method.__get__(instance, owner)
