"""The string that follows a field, which Python keeps nowhere but in the source."""

import ast
import inspect
import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from types import ModuleType

from msgspec import Struct


def field_docstrings(kind: type[Struct]) -> dict[str, str]:
    """By field, each on one line. Inherited fields are included."""
    found: dict[str, str] = {}
    for base in reversed(kind.__mro__[: kind.__mro__.index(Struct)]):
        found |= _by_class(sys.modules[base.__module__]).get(base.__name__, {})
    return found


@cache
def _by_class(module: ModuleType) -> dict[str, dict[str, str]]:
    """The whole module is read, since a class that was made by a call has no source of its own."""
    nodes = ast.walk(ast.parse(inspect.getsource(module)))
    return {node.name: dict(_of_fields(node)) for node in nodes if isinstance(node, ast.ClassDef)}


def _of_fields(node: ast.ClassDef) -> Iterator[tuple[str, str]]:
    for pair in pairwise(node.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(ast.Constant(str(text))):
                yield name, " ".join(text.split())
