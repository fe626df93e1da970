"""Everything that the game and its plugins declare: commands, reactions, timers and so on.

A decorator returns a value and registers nothing. At start-up the values are gathered from the
modules that hold them, so a new rule touches only its own file.
"""

import importlib
import pkgutil
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import TypeVar


class Declaration:
    __slots__ = ()


D = TypeVar("D", bound=Declaration)


class Rulebook:
    def __init__(self, declarations: Iterable[Declaration]) -> None:
        # One that is imported into a second module is still one.
        self._declarations = list({id(found): found for found in declarations}.values())

    def all(self, kind: type[D]) -> list[D]:
        return [found for found in self._declarations if isinstance(found, kind)]


def declared_in(*modules: ModuleType) -> Iterator[Declaration]:
    """The declarations, and tuples of them, in these modules and in any modules below them."""
    for module in modules:
        for value in list(vars(module).values()):
            candidates = value if type(value) is tuple else (value,)
            yield from (found for found in candidates if isinstance(found, Declaration))
        for child in pkgutil.iter_modules(getattr(module, "__path__", ()), f"{module.__name__}."):
            yield from declared_in(importlib.import_module(child.name))
