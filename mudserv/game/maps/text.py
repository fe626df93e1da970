"""A survey as text: drawn for a terminal, or told for a screen reader."""

from itertools import groupby
from typing import Final

from mudserv.engine.content.terms import Direction
from mudserv.engine.content.vocabulary import TerrainEntry
from mudserv.engine.text import (
    PLAIN,
    ROLES,
    Layout,
    Line,
    Span,
    Style,
    literal,
    sentence,
    with_actions,
)
from mudserv.engine.text.style import PALETTE
from mudserv.engine.world import World
from mudserv.game.maps.layout import STEPS, GridPlace, heads
from mudserv.game.maps.mapping import Barrier, KnownRoom, Survey, Way

_REACH_X: Final = 6
_REACH_Y: Final = 4
# A room takes three columns and one row, and a passage the rest of the cell.
_CELL_WIDTH: Final = 6
_CELL_HEIGHT: Final = 2
_MAX_TOLD: Final = 12

_STROKES: Final = {(1, 0): "-", (0, 1): "|", (1, 1): "/", (1, -1): "\\"}
_ARROWS: Final = {(1, 0): ">", (-1, 0): "<", (0, 1): "^", (0, -1): "v"}
_BLANK: Final = (" ", PLAIN)
_KEY: Final = "<dim>@ you  * group  + door  ? unexplored  > one way  % winding  ^ up  v down</>"

_Canvas = dict[tuple[int, int], Span]
"""By column and row."""


def drawn(world: World, survey: Survey, companions: set[int]) -> list[Line]:
    """The player's level. `companions` are the rooms that their group is in."""
    canvas: _Canvas = {}
    level = [room for room in survey.rooms.values() if survey.places[room.id].z == 0]
    for room in level:
        for way in room.ways:
            if not STEPS[way.bearing].z:
                _draw_way(canvas, survey, survey.places[room.id], way)
    for room in level:
        _draw_room(world, canvas, room, survey.places[room.id], room.id in companions)
    return [*_rows(canvas), sentence(_KEY)]


def _draw_room(
    world: World, canvas: _Canvas, room: KnownRoom, place: GridPlace, companion: bool
) -> None:
    terrain = world.terms.terrains.get(room.terrain, TerrainEntry())
    middle = (terrain.glyph, Style(PALETTE[terrain.color]))
    walls = middle[1]
    if place == (0, 0, 0):
        middle = ("@", ROLES["warning"])
    elif companion:
        middle = ("*", ROLES["good"])
    elif room.deadly:
        middle = ("X", ROLES["harm"])
    directions = {way.bearing for way in room.ways}
    column, row = place.x * _CELL_WIDTH, -place.y * _CELL_HEIGHT
    canvas[column - 1, row] = ("v" if Direction.DOWN in directions else "[", walls)
    canvas[column, row] = middle
    canvas[column + 1, row] = ("^" if Direction.UP in directions else "]", walls)


def _draw_way(canvas: _Canvas, survey: Survey, origin: GridPlace, way: Way) -> None:
    dx, dy, _ = STEPS[way.bearing]
    column, row = origin.x * _CELL_WIDTH, -origin.y * _CELL_HEIGHT
    middle = (column + dx * _CELL_WIDTH // 2, row - dy)
    stroke = (_STROKES.get((dx, dy)) or _STROKES[-dx, -dy], ROLES["dim"])
    target = None if way.to is None else survey.places.get(way.to)
    if not dy:
        canvas.setdefault((column + 2 * dx, row), stroke)
    if way.to is None:
        canvas.setdefault(middle, ("?", ROLES["exit"]))
    elif target is None or not heads(origin, target, way.bearing):
        canvas.setdefault(middle, ("%", ROLES["magic"]) if target else stroke)
    else:
        cells = max(abs(target.x - origin.x), abs(target.y - origin.y))
        stride = _CELL_WIDTH // _CELL_HEIGHT if dy else 1
        for along in range(1, cells * (_CELL_HEIGHT if dy else _CELL_WIDTH)):
            canvas.setdefault((column + dx * stride * along, row - dy * along), stroke)
        if not way.returns and (dx, dy) in _ARROWS:
            canvas[middle] = (_ARROWS[dx, dy], ROLES["exit"])
    if way.barrier:
        canvas[middle] = ("+", ROLES["mob"])


def _rows(canvas: _Canvas) -> list[Line]:
    reach_x, reach_y = _REACH_X * _CELL_WIDTH + 3, _REACH_Y * _CELL_HEIGHT + 1
    shown = [(x, y) for x, y in canvas if abs(x) <= reach_x and abs(y) <= reach_y]
    left = min(x for x, _ in shown)
    ends = {y: x for x, y in sorted(shown)}
    lines = []
    for y in range(min(ends), max(ends) + 1):
        cells = [canvas.get((x, y), _BLANK) for x in range(left, ends.get(y, left) + 1)]
        runs = groupby(cells, key=lambda cell: cell[1])
        spans = tuple(("".join(glyph for glyph, _ in run), style) for style, run in runs)
        lines.append(Line(spans, Layout.ART))
    return lines


def told(rooms: dict[int, KnownRoom], wanted: str = "") -> list[Line]:
    """The way to each of the nearest rooms that have these words, and what is unexplored there."""
    routes = _routes(rooms)
    fitting = [key for key in routes if wanted.casefold() in rooms[key].name.casefold()]
    lines = [_directions_to(rooms[key], routes[key]) for key in fitting[: _MAX_TOLD + 1]]
    if len(fitting) > len(lines):
        lines.append(sentence("More lie farther off. Find one with <command>map WORDS</>."))
    return lines


def _directions_to(room: KnownRoom, route: list[Way]) -> Line:
    unexplored = [_named(way) for way in room.ways if way.to is None]
    words = "{name}: {route}." if route else "You are at {name}."
    words += " Deadly." * room.deadly + " Unexplored: {unexplored}." * bool(unexplored)
    name = literal(room.name)
    if route and not room.deadly:
        legs = groupby(way.direction for way in route)
        name = with_actions(name, " ".join(["run", *[f"{len([*run])}{to}" for to, run in legs]]))
    return sentence(words, name=name, route=_phrased(route), unexplored=", ".join(unexplored))


def _routes(rooms: dict[int, KnownRoom]) -> dict[int, list[Way]]:
    here = next(iter(rooms))
    routes: dict[int, list[Way]] = {here: []}
    waiting = [here]
    for room_id in waiting:
        room = rooms[room_id]
        for way in () if room.deadly else room.ways:
            if way.to in rooms and way.to not in routes:
                routes[way.to] = [*routes[room_id], way]
                waiting.append(way.to)
    return routes


def _named(way: Way) -> str:
    return way.direction if way.barrier == Barrier.NONE else f"{way.direction} through a door"


def _phrased(route: list[Way]) -> str:
    legs = [(name, len(list(run))) for name, run in groupby(map(_named, route))]
    return ", then ".join(name if steps == 1 else f"{steps} {name}" for name, steps in legs)
