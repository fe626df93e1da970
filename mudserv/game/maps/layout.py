"""Puts rooms on a grid, knowing only their exits.

Each exit is a pair of constraints: a room to the east lies further east, in the same row. They
are added nearest the start first, and passages stretch to meet them. One that contradicts
earlier ones, as in a maze, is dropped, so the map is truest around its start. Rooms that still
share a cell are then pushed apart. All pushing draws on a budget, which keeps the time linear.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Final, NamedTuple

from mudserv.engine.content.prototypes import RoomProto
from mudserv.engine.content.terms import Direction
from mudserv.engine.content.vocabulary import Terms
from mudserv.engine.world.tables import Tables, term_table


class GridPlace(NamedTuple):
    """In cells: x grows to the east, y to the north and z upward."""

    x: int
    y: int
    z: int


Exits = Mapping[int, Mapping[Direction, int]]
"""For each room, where its exits lead. Those that lead to no room in the mapping are ignored."""

STEPS: Final = {
    Direction.NORTH: GridPlace(0, 1, 0),
    Direction.EAST: GridPlace(1, 0, 0),
    Direction.SOUTH: GridPlace(0, -1, 0),
    Direction.WEST: GridPlace(-1, 0, 0),
    Direction.UP: GridPlace(0, 0, 1),
    Direction.DOWN: GridPlace(0, 0, -1),
    Direction.NORTHEAST: GridPlace(1, 1, 0),
    Direction.NORTHWEST: GridPlace(-1, 1, 0),
    Direction.SOUTHEAST: GridPlace(1, -1, 0),
    Direction.SOUTHWEST: GridPlace(-1, -1, 0),
}

_PUSHES_PER_ROOM: Final = 12
_ROUNDS_OF_SEPARATING: Final = 4


def lay_out(exits: Exits) -> dict[int, GridPlace]:
    """A cell of its own for each room, with the first at the origin.

    Groups of rooms that no exit joins stand side by side.
    """
    passages = _passages(exits)
    places: dict[int, GridPlace] = {}
    east_edge = 0
    for start in exits:
        if start in places:
            continue
        group = _Sheet(start, passages).places()
        if places:
            shift = east_edge + 2 - min(place.x for place in group.values())
            group = {room: GridPlace(x + shift, y, z) for room, (x, y, z) in group.items()}
        east_edge = max(place.x for place in group.values())
        places |= group
    return places


def lay_out_rooms(rooms: Iterable[RoomProto], terms: Terms | None = None) -> dict[int, GridPlace]:
    """The layout of whole prototypes, such as a zone's, secret doors and all."""
    bearing = (terms or Tables()[term_table]).bearing
    return lay_out(
        {
            room.id: {
                bearing(name): way.to for name, way in room.exits.items() if way.to is not None
            }
            for room in rooms
        }
    )


def heads(origin: GridPlace, target: GridPlace, direction: Direction) -> bool:
    """Whether a straight line in `direction` leads from one place to the other."""
    x, y, z = target.x - origin.x, target.y - origin.y, target.z - origin.z
    length = max(abs(x), abs(y), abs(z))
    step = STEPS[direction]
    return length > 0 and (x, y, z) == (step.x * length, step.y * length, step.z * length)


class _Passage(NamedTuple):
    to: int
    step: GridPlace
    two_way: bool


def _passages(exits: Exits) -> dict[int, list[_Passage]]:
    """Each exit as seen from both ends."""
    passages: dict[int, list[_Passage]] = {room: [] for room in exits}
    for room, ways in exits.items():
        for direction, to in ways.items():
            if to in exits and to != room:
                back = direction.opposite
                two_way = exits[to].get(back) == room
                passages[room].append(_Passage(to, STEPS[direction], two_way))
                if not two_way:
                    passages[to].append(_Passage(room, STEPS[back], False))
    return passages


class _Axis:
    """One coordinate of every room, under constraints of the form `high >= low + gap`."""

    def __init__(self, start: int) -> None:
        self.at = {start: 0}
        self._above: dict[int, list[tuple[int, int]]] = {start: []}
        self._pull = {start: 0}
        """How many more passages lead up the axis from a room than down it."""
        self._budget = 200

    def add(self, room: int, beside: int, step: int) -> None:
        self.at[room] = self.at[beside] + step
        self._above[room] = []
        self._pull[room] = 0
        self._budget += _PUSHES_PER_ROOM

    def allow(self, origin: int, target: int, step: int) -> bool:
        """Push rooms along until `target` lies in the direction of `step`, if that can be."""
        if step:
            return self._push(origin, target, 1) if step > 0 else self._push(target, origin, 1)
        return self._push(origin, target, 0) and self._push(target, origin, 0)

    def bind(self, origin: int, target: int, step: int, *, pulls: bool = True) -> None:
        """Keep to what has just been allowed."""
        if step >= 0:
            self._above[origin].append((target, step))
        if step <= 0:
            self._above[target].append((origin, -step))
        if pulls:
            self._pull[origin] += step
            self._pull[target] -= step

    def _push(self, low: int, high: int, gap: int) -> bool:
        at = self.at
        if at[high] >= at[low] + gap:
            return True
        moved = {high: at[low] + gap}
        waiting = [high]
        for room in waiting:
            self._budget -= 1
            if room == low or self._budget < 0:
                return False
            for other, least in self._above[room]:
                if moved.get(other, at[other]) < moved[room] + least:
                    moved[other] = moved[room] + least
                    waiting.append(other)
        at.update(moved)
        return True

    def tighten(self) -> None:
        """Pushing goes one way only. Bring along the rows that it left behind."""
        at, above = self.at, self._above
        done: set[int] = set()
        for first in sorted(at, key=at.__getitem__, reverse=True):
            if first in done:
                continue
            done.add(first)
            row, pull, ceiling = [first], 0, None
            for room in row:
                pull += self._pull[room]
                for other, gap in above[room]:
                    if gap:
                        if ceiling is None or at[other] <= ceiling:
                            ceiling = at[other] - 1
                    elif other not in done:
                        done.add(other)
                        row.append(other)
            if ceiling is not None and pull >= 0 and ceiling > at[first]:
                at.update(dict.fromkeys(row, ceiling))


class _Sheet:
    """The rooms that are joined to `start`."""

    def __init__(self, start: int, passages: Mapping[int, list[_Passage]]) -> None:
        self._start = start
        self._x, self._y, self._z = _Axis(start), _Axis(start), {start: 0}
        self._entered_by = {start: GridPlace(0, 0, 0)}
        self._straight: list[tuple[int, int, GridPlace]] = []
        self._spread(passages)
        for _ in range(_ROUNDS_OF_SEPARATING):
            self._x.tighten()
            self._y.tighten()
            if not self._separate():
                break

    def places(self) -> dict[int, GridPlace]:
        x0, y0 = self._x.at[self._start], self._y.at[self._start]
        taken: dict[GridPlace, int] = {}
        crowded = []
        for room, z in self._z.items():
            place = GridPlace(self._x.at[room] - x0, self._y.at[room] - y0, z)
            if taken.setdefault(place, room) != room:
                crowded.append((room, place))
        searches: dict[GridPlace, Iterator[GridPlace]] = {}
        for room, place in crowded:
            nearby = searches.setdefault(place, _around(place))
            taken[next(cell for cell in nearby if cell not in taken)] = room
        return {room: place for place, room in taken.items()}

    def _spread(self, passages: Mapping[int, list[_Passage]]) -> None:
        """One-way exits say less about where a room is, so they place only what is left."""
        waiting = deque([self._start])
        one_way: deque[tuple[int, _Passage]] = deque()
        done = set()
        while waiting:
            room = waiting.popleft()
            done.add(room)
            for passage in passages[room]:
                if not passage.two_way:
                    one_way.append((room, passage))
                elif passage.to not in self._z:
                    waiting.append(self._add(room, passage))
                elif passage.to not in done:
                    self._close_loop(room, passage)
            while one_way and not waiting:
                room, passage = one_way.popleft()
                if passage.to not in self._z:
                    waiting.append(self._add(room, passage))

    def _add(self, origin: int, passage: _Passage) -> int:
        room, step, _ = passage
        self._x.add(room, origin, step.x)
        self._y.add(room, origin, step.y)
        self._z[room] = self._z[origin] + step.z
        self._entered_by[room] = step
        self._bind(origin, room, step)
        return room

    def _close_loop(self, origin: int, passage: _Passage) -> None:
        room, step, _ = passage
        if (
            self._z[room] == self._z[origin]
            and not step.z
            and self._x.allow(origin, room, step.x)
            and self._y.allow(origin, room, step.y)
        ):
            self._bind(origin, room, step)

    def _bind(self, origin: int, room: int, step: GridPlace) -> None:
        self._x.bind(origin, room, step.x)
        self._y.bind(origin, room, step.y)
        if bool(step.x) != bool(step.y):
            self._straight.append((origin, room, step))

    def _separate(self) -> bool:
        """Push apart rooms that share a cell or lie on a passage. Returns whether any moved."""
        xs, ys, zs = self._x.at, self._y.at, self._z
        cells: dict[tuple[int, int, int], int] = {}
        clashes = []
        moved = False
        for room, z in zs.items():
            if (first := cells.setdefault((xs[room], ys[room], z), room)) != room:
                clashes.append((room, first))
        for origin, end, (dx, dy, _) in self._straight:
            x, y = xs[origin], ys[origin]
            for along in range(1, min(abs(xs[end] - x + ys[end] - y), _PUSHES_PER_ROOM)):
                between = cells.get((x + dx * along, y + dy * along, zs[origin]))
                if between is not None:
                    moved |= self._step_back(between, origin, along_x=not dx, along_y=not dy)
        for room, first in clashes:
            if xs[room] == xs[first] and ys[room] == ys[first]:
                moved |= self._step_back(room, first) or self._step_back(first, room)
        return moved

    def _step_back(
        self, room: int, obstacle: int, *, along_x: bool = True, along_y: bool = True
    ) -> bool:
        """Make space for `room` on the side of `obstacle` from which it was entered."""
        step = self._entered_by[room]
        for axis, sign in ((self._x, step.x * along_x), (self._y, step.y * along_y)):
            if sign and axis.allow(room, obstacle, sign):
                axis.bind(room, obstacle, sign, pulls=False)
                return True
        return False


def _around(place: GridPlace) -> Iterator[GridPlace]:
    """The cells of its level, in growing rings."""
    for radius in count(1):
        for along in range(-radius, radius):
            for x, y in ((along, radius), (radius, -along), (-along, -radius), (-radius, along)):
                yield GridPlace(place.x + x, place.y + y, place.z)
