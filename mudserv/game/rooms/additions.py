"""What plugins add to the sight of a room, a character or an item."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec import Struct

from mudserv.engine.text import Line
from mudserv.engine.world import Character, Item, Room, World
from mudserv.engine.world.rulebook import Declaration

T = TypeVar("T", bound=Room | Character | Item)


class LookLines(Declaration, Struct, frozen=True):
    kind: type
    lines: Callable[[World, Character, Any], Iterable[Line] | None]


def look(
    kind: type[T],
) -> Callable[[Callable[[World, Character, T], Iterable[Line] | None]], LookLines]:
    """Declare lines that follow a description: `lines(world, viewer, thing)` yields them."""
    return lambda lines: LookLines(kind, lines)


def additions(world: World) -> list[LookLines]:
    return world.rulebook.all(LookLines)


def added_lines(world: World, viewer: Character, thing: Room | Character | Item) -> list[Line]:
    """One that raises costs only its own lines, since a room is shown in the midst of a step."""
    lines: list[Line] = []
    for each in world.part(additions):
        if isinstance(thing, each.kind):
            try:
                lines += map(_checked, each.lines(world, viewer, thing) or ())
            except Exception as fault:
                world.turns.on_fault(fault)
    return lines


def _checked(line: object) -> Line:
    if not isinstance(line, Line):
        raise TypeError(f"{line!r} is not a line: make one with `sentence`")
    return line
