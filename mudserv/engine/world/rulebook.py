"""Everything that the game and its plugins declare: commands, reactions, timers and so on.

A decorator returns a value and registers nothing. At start-up the values are gathered from the
modules that hold them, so a new rule touches only its own file.
"""

import importlib
import pkgutil
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import TypeVar, cast


class Declaration:
    __slots__ = ()


D = TypeVar("D", bound=Declaration)


class Rulebook:
    def __init__(self, declarations: Iterable[Declaration]) -> None:
        # One that is imported into a second module is still one.
        self._declarations = list({id(found): found for found in declarations}.values())
        self._types = set(map(type, self._declarations))

    def all(self, kind: type[D]) -> list[D]:
        wanted = {each for each in self._types if issubclass(each, kind)}
        return cast(list[D], [found for found in self._declarations if type(found) in wanted])


def declared_in(*modules: ModuleType) -> Iterator[Declaration]:
    """The declarations, and tuples of them, in these modules and in any modules below them."""
    for module in modules:
        for value in list(vars(module).values()):
            if isinstance(value, Declaration):
                yield value
            elif type(value) is tuple:
                yield from [each for each in value if isinstance(each, Declaration)]
        if path := vars(module).get("__path__"):
            for child in pkgutil.iter_modules(path, f"{module.__name__}."):
                yield from declared_in(importlib.import_module(child.name))


def service_modules(parent: ModuleType) -> list[ModuleType]:
    """The module `service` of each package in `parent`. It loads the rest as it sees fit."""
    children = pkgutil.iter_modules(parent.__path__, f"{parent.__name__}.")
    return [importlib.import_module(f"{each.name}.service") for each in children if each.ispkg]
