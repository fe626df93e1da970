"""The names under which classes and functions travel in a snapshot.

A tag is the name that a class had when it was written, so a new class needs nothing, and may
move anywhere within its package. One that is renamed keeps its tag with
`__restart_tag__ = "OldName"`.
"""

import pkgutil
import sys
from contextlib import suppress
from types import FunctionType
from typing import Any


def tag_of(thing: Any) -> str:
    """A subclass does not inherit its parent's tag."""
    return str(vars(thing).get("__restart_tag__", thing.__qualname__))


def find_tagged(tag: str, module: str) -> Any | None:
    """`module` is where it used to be, which tells apart two that have the same tag."""
    with suppress(ImportError, AttributeError, ValueError, TypeError):
        if tag_of(found := pkgutil.resolve_name(f"{module}:{tag}")) == tag:
            return found
    candidates = all_tagged(tag, module.partition(".")[0])
    return candidates.pop() if len(candidates) == 1 else None


def all_tagged(tag: str, package: str) -> set[Any]:
    """Among the modules of the package that are loaded."""
    return {
        thing
        for name, module in list(sys.modules.items())
        if name.partition(".")[0] == package
        for thing in vars(module).values()
        if isinstance(thing, type | FunctionType)
        and thing.__module__ == name
        and tag_of(thing) == tag
    }
