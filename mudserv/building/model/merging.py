"""Joins two sets of changes to one entry, field by field. Saving, reloading and undo all use it."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Merged(NamedTuple):
    value: Any
    clashes: list[str]
    """The fields that both sides changed, differently. The entry as a whole is ''."""


def merge(bases: Sequence[Any], ours: Any, theirs: Any, *, prefer_ours: bool = True) -> Merged:
    """`theirs` began as one of `bases`. None is an absent value, and a list is a single one."""
    if theirs == ours or theirs in bases:
        return Merged(ours, [])
    if all(base == ours for base in bases):
        return Merged(theirs, [])
    tables = [base for base in bases if isinstance(base, dict)]
    if not (tables and isinstance(ours, dict) and isinstance(theirs, dict)):
        return Merged(ours if prefer_ours else theirs, [""])
    joined, clashes = {}, []
    for name in theirs | ours:
        earlier = [base.get(name) for base in tables]
        field = merge(earlier, ours.get(name), theirs.get(name), prefer_ours=prefer_ours)
        if field.value is not None:
            joined[name] = field.value
        clashes += [f"{name}.{inner}".rstrip(".") for inner in field.clashes]
    return Merged(joined, clashes)
