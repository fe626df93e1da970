"""What a player remembers of the world's rooms and exits."""

from typing import ClassVar, Final

from mudserv.engine.content.prototypes import Exit, RoomProto
from mudserv.engine.content.terms import Direction, DoorState
from mudserv.engine.content.vocabulary import Terms
from mudserv.engine.world import Facet, Room

# Rooms to a bit mask. Zones number their rooms in hundreds, and JSON is exact to 53 bits.
_BLOCK: Final = 50


class Explored(Facet):
    key: ClassVar[str] = "explored"

    blocks: dict[int, int] = {}
    secret_doors: dict[int, list[Direction]] = {}
    """Those that they have seen standing open, by room."""
    one_way: dict[int, dict[Direction, int]] = {}
    """Where they came out of each exit that has no way back, by room."""
    came_from: int | None = None
    """The room before this one, if they saw it and walked from it."""
    facing: Direction = Direction.NORTH

    def has(self, room_id: int) -> bool:
        return bool(self.blocks.get(room_id // _BLOCK, 0) >> room_id % _BLOCK & 1)

    def add(self, room: Room) -> None:
        block, bit = divmod(room.id, _BLOCK)
        self.blocks[block] = self.blocks.get(block, 0) | 1 << bit
        for direction, way in room.exits.items():
            if way.door and way.door.hidden and way.door.state == DoorState.OPEN:
                self._find(room.id, direction, way)

    def walk(self, terms: Terms, origin: Room, direction: Direction, target: Room) -> None:
        self.facing = terms.bearing(direction)
        if (way := origin.exits.get(direction)) is not None and way.door is not None:
            self._find(origin.id, direction, way)
        if not self.leads_back(origin.id, terms.opposite(direction), target.proto):
            self.one_way.setdefault(origin.id, {})[direction] = target.id

    def knows(self, room_id: int, direction: Direction, way: Exit) -> bool:
        hidden = way.door is not None and way.door.hidden
        return not hidden or direction in self.secret_doors.get(room_id, ())

    def leads_back(self, origin: int, opposite: Direction, target: RoomProto) -> bool:
        """Whether the `opposite` exit of `target` goes to `origin`, and is no secret from them."""
        back = target.exits.get(opposite)
        return back is not None and back.to == origin and self.knows(target.id, opposite, back)

    def _find(self, room_id: int, direction: Direction, way: Exit) -> None:
        if not self.knows(room_id, direction, way):
            self.secret_doors.setdefault(room_id, []).append(direction)
