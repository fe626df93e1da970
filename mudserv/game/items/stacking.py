"""Lists of things: like ones share a line, and a tap on it finds the right one."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import Final

from mudserv.engine.text import PLAIN, Line, Span, Spans, sentence, with_actions
from mudserv.engine.world import Character, Item
from mudserv.game.targets import T, handle, overshadowed, pinned

MAX_LINES: Final = 50
"""Of items, and of mobs, in one room's description."""


@lru_cache(maxsize=4096)
def _times(line: Line, count: int) -> Line:
    return Line((*line.spans, (f" ({count})", PLAIN)))


@lru_cache(maxsize=1024)
def _repointed(line: Line, old: str, new: str) -> Line:
    """The same words, with another handle in their taps."""
    spans: list[Span] = []
    for text, style in line.spans:
        actions = [f"{each} ".replace(f" {old} ", f" {new} ", 1)[:-1] for each in style.actions]
        spans.append((text, style._replace(actions=tuple(actions))))
    return Line(tuple(spans))


def stacked(
    lines: Mapping[T, Line], rivals: Iterable[Character | Item], most: int | None = None
) -> list[Line]:
    """Like things share a line. `rivals` are all that a tap could find, in the order searched."""
    if not lines:
        return []
    alike: dict[Line, list[T]] = {}
    for thing, line in lines.items():
        alike.setdefault(line, []).append(thing)
    hidden = overshadowed(rivals)
    counted = []
    for line, things in alike.items():
        if (first := things[0]) in hidden:
            line = _repointed(line, handle(first.keywords), pinned(first))
        counted.append(line if len(things) == 1 else _times(line, len(things)))
    if most is not None and len(counted) > most + 1:
        rest = sum(map(len, islice(alike.values(), most, None)))
        counted[most:] = [sentence("<dim>There are {rest:,} more besides.</>", rest=rest)]
    return counted


def tappable(spans: Spans, name: str) -> Spans:
    """A tap asks what can be done with the thing, which depends on who taps it and when."""
    return with_actions(spans, f"actions {name}")
