"""A zone's map as SVG: each floor in turn, from the top one down."""

import textwrap
from collections.abc import Iterator
from html import escape
from typing import Final

from mudserv.engine.content.prototypes import Exit, RoomProto
from mudserv.engine.content.terms import Direction, Terrain
from mudserv.engine.content.vocabulary import Terms
from mudserv.engine.content.zone import Zone
from mudserv.engine.text import markup
from mudserv.game.maps.layout import STEPS, heads, lay_out_rooms

_CELL_X, _CELL_Y = 132, 92
_BOX_X, _BOX_Y = 96, 56
_HEADING: Final = 64
_FILLS: Final = {
    Terrain.INSIDE: "#f3ede2",
    Terrain.CITY: "#e4e4e7",
    Terrain.FIELD: "#e3f2c8",
    Terrain.FOREST: "#bfe3bf",
    Terrain.HILLS: "#dcdcb0",
    Terrain.MOUNTAIN: "#d3c6ba",
    Terrain.DESERT: "#f8e7b0",
    Terrain.SHALLOW_WATER: "#d2ebf8",
    Terrain.DEEP_WATER: "#aed3f0",
    Terrain.UNDERWATER: "#97bde3",
    Terrain.AIR: "#f0f6ff",
}
_STYLE: Final = (
    "text{font:10px sans-serif;text-anchor:middle;fill:#222}"
    ".heading{font-size:16px;font-weight:bold;text-anchor:start}.key{text-anchor:start}"
    ".id{fill:#555;font-size:9px}.beyond{fill:#1a56a8;font-size:8px}"
    "rect{stroke:#666}line{stroke:#666;stroke-width:2}.door{stroke:#c2571a;stroke-width:4}"
)
_KEY: Final = "Orange: a door. Blue: where an exit leads that no straight line can show."


def zone_map(zone: Zone, terms: Terms) -> str:
    return _Sheet(zone, terms).svg()


class _Sheet:
    def __init__(self, zone: Zone, terms: Terms) -> None:
        self._zone, self._terms = zone, terms
        self._places = lay_out_rooms(zone.rooms, terms)
        self._centers: dict[int, tuple[int, int]] = {}
        self._floors: list[tuple[int, int]] = []
        self._width, self._height = 480, _HEADING
        for z in sorted({place.z for place in self._places.values()}, reverse=True):
            self._add_floor(z)

    def _add_floor(self, z: int) -> None:
        floor = {room: place for room, place in self._places.items() if place.z == z}
        # Rows and columns that hold no room on this floor are closed up.
        columns = {x: n for n, x in enumerate(sorted({place.x for place in floor.values()}))}
        rows = {y: n for n, y in enumerate(sorted({p.y for p in floor.values()}, reverse=True))}
        self._floors.append((z, self._height + 16))
        top = self._height + 28 + _CELL_Y // 2
        for room, (x, y, _) in floor.items():
            self._centers[room] = (columns[x] * _CELL_X + 90, top + rows[y] * _CELL_Y)
        self._width = max(self._width, len(columns) * _CELL_X + 48)
        self._height += len(rows) * _CELL_Y + 44

    def svg(self) -> str:
        title = escape(markup.strip(self._zone.name))
        floors = self._floors if self._floors[1:] else []
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self._width}" height="{self._height}"'
            f' viewBox="0 0 {self._width} {self._height}" style="background:#fff">',
            f"<title>{title}</title><style>{_STYLE}</style>",
            f'<text class="heading" x="16" y="28">{title}</text>',
            f'<text class="key" x="16" y="46">{_KEY}</text>',
            *(f'<text class="heading" x="16" y="{y}">Floor {z}</text>' for z, y in floors),
            *(part for room in self._zone.rooms for part in self._exits(room)),
            *map(self._box, self._zone.rooms),
            "</svg>\n",
        ]
        return "\n".join(parts)

    def _exits(self, room: RoomProto) -> Iterator[str]:
        for direction, way in room.exits.items():
            if way.to is not None:
                yield self._exit(room, self._terms.bearing(direction), way, way.to)

    def _exit(self, room: RoomProto, direction: Direction, way: Exit, to: int) -> str:
        (x, y), step = self._centers[room.id], STEPS[direction]
        kind = ' class="door"' if way.door else ""
        if step.z:
            arrow, x, y = "↑" if step.z > 0 else "↓", x + 32 * step.z, y - 34 * step.z + 3
            return f'<text class="beyond" x="{x}" y="{y}">{arrow}{to}</text>'
        if to in self._places and heads(self._places[room.id], self._places[to], direction):
            end_x, end_y = self._centers[to]
            return f'<line{kind} x1="{x}" y1="{y}" x2="{end_x}" y2="{end_y}"/>'
        end_x, end_y = x + step.x * (_BOX_X // 2 + 8), y - step.y * (_BOX_Y // 2 + 8)
        label_x, label_y = (
            end_x + step.x * 7,
            end_y - (step.y * 6 - 3 if step.y else 5 * step.x - 3),
        )
        return (
            f'<line{kind} x1="{x}" y1="{y}" x2="{end_x}" y2="{end_y}"/>'
            f'<text class="beyond" x="{label_x}" y="{label_y}">{to}</text>'
        )

    def _box(self, room: RoomProto) -> str:
        x, y = self._centers[room.id]
        name = markup.strip(room.name)
        rows = textwrap.wrap(name, 16, max_lines=3, placeholder="…")
        return (
            f'<g id="room-{room.id}"><title>{escape(name)}</title>'
            f'<rect x="{x - _BOX_X // 2}" y="{y - _BOX_Y // 2}" width="{_BOX_X}" height="{_BOX_Y}"'
            f' rx="6" fill="{_FILLS.get(room.terrain, "#fff")}"/>'
            f'<text class="id" x="{x}" y="{y - 16}">{room.id}</text>'
            + "".join(
                f'<text x="{x}" y="{y - 3 + 12 * n}">{escape(row)}</text>'
                for n, row in enumerate(rows)
            )
            + "</g>"
        )
