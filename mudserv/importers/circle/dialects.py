"""How CircleMUD's descendants differ, and how to tell which of them wrote a world."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Final, NamedTuple


@dataclass(frozen=True, slots=True)
class Dialect:
    name: str
    title: str
    olc: bool = False
    """A tilde ends a string only at the end of a line, and room 0 is no exit's target."""
    tbamud: bool = False
    wide_is_tbamud: bool = True
    """Four flag words mean tbaMUD's bits. Some forks of 3.0 had four before it, with Circle's."""


class ZoneShape(NamedTuple):
    has_builders: bool
    fields: int
    """On its line of numbers: 3 in Circle 3.0, 4 later, and 10 in tbaMUD's long form."""


CIRCLE_30: Final = Dialect("circle", "CircleMUD 3.0", wide_is_tbamud=False)
CIRCLE_31: Final = Dialect("circle", "CircleMUD 3.1")
OLC_30: Final = Dialect("circle-olc", "CircleMUD 3.0 with OLC", olc=True, wide_is_tbamud=False)
OLC: Final = Dialect("circle-olc", "CircleMUD with OLC", olc=True)
TBAMUD: Final = Dialect("tbamud", "tbaMUD", olc=True, tbamud=True)
BY_NAME: Final = {dialect.name: dialect for dialect in (CIRCLE_31, OLC, TBAMUD)}


def choose(
    named: str | None, shapes: Collection[ZoneShape], folders: Collection[str], wide_rooms: bool
) -> Dialect:
    old = bool(shapes) and all(shape.fields == 3 for shape in shapes)
    olc = "trg" in folders or any(shape.has_builders for shape in shapes)
    signs = "qst" in folders or (olc and wide_rooms) or any(each.fields == 10 for each in shapes)
    dialect = (
        BY_NAME[named] if named else TBAMUD if signs and not old else OLC if olc else CIRCLE_31
    )
    return {CIRCLE_31: CIRCLE_30, OLC: OLC_30}.get(dialect, dialect) if old else dialect
