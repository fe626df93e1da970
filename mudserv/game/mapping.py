"""What a player has explored, and the map that they could draw from it.

Only explored rooms are laid out, so not even the map's shape gives away another. A step costs
the same in any world, and a survey takes in a fixed number of the nearest rooms.
"""

from enum import IntEnum
from typing import ClassVar, Final

from msgspec import Struct

from mudserv.content.prototypes import Exit
from mudserv.content.terms import Direction, DoorState, RoomFlag, Terrain
from mudserv.game.mapping_layout import Place, lay_out
from mudserv.game.movement import Arrived
from mudserv.game.presence import Entered
from mudserv.game.views import view
from mudserv.text import markup
from mudserv.world import Facet, Player, Room, World, reaction, topics

MOST_SURVEYED: Final = 150

# Rooms to a bit mask. Zones number their rooms in hundreds, and JSON is exact to 53 bits.
_BLOCK: Final = 50


class Explored(Facet):
    key: ClassVar[str] = "explored"

    blocks: dict[int, int] = {}
    secret_doors: dict[int, list[Direction]] = {}
    """Those that they have seen standing open, by room."""
    came_from: int | None = None
    """The room before this one, if they walked."""
    facing: Direction = Direction.NORTH

    def has(self, room_id: int) -> bool:
        return bool(self.blocks.get(room_id // _BLOCK, 0) >> room_id % _BLOCK & 1)

    def add(self, room: Room) -> None:
        block, bit = divmod(room.id, _BLOCK)
        self.blocks[block] = self.blocks.get(block, 0) | 1 << bit
        for direction, way in room.exits.items():
            if way.door and way.door.hidden and way.door.state == DoorState.OPEN:
                known = self.secret_doors.setdefault(room.id, [])
                if direction not in known:
                    known.append(direction)

    def knows(self, room_id: int, direction: Direction, way: Exit) -> bool:
        hidden = way.door is not None and way.door.hidden
        return not hidden or direction in self.secret_doors.get(room_id, ())


class Barrier(IntEnum):
    NONE = 0
    DOOR = 1
    """Open, or too far away to tell."""
    CLOSED_DOOR = 2


class Way(Struct, frozen=True, gc=False):
    direction: Direction
    to: int | None
    """None while the far side is unexplored."""
    barrier: Barrier
    returns: bool
    """Whether the opposite exit is known to lead back."""


class KnownRoom(Struct, frozen=True):
    id: int
    name: str
    terrain: Terrain
    deadly: bool
    ways: tuple[Way, ...]


class Whereabouts(Struct, frozen=True):
    room: KnownRoom | None
    """None when it is too dark to tell."""
    zone: str = ""
    came_from: int | None = None
    facing: Direction = Direction.NORTH


class Survey(Struct, frozen=True):
    rooms: dict[int, KnownRoom]
    """Nearest first."""
    places: dict[int, Place]
    """Relative to the player."""


@reaction(Arrived)
def remember_the_way(world: World, arrival: Arrived) -> None:
    player = arrival.actor
    if isinstance(player, Player):
        explored = player.facet(Explored)
        explored.came_from = arrival.origin.id if arrival.direction else None
        explored.facing = arrival.direction or explored.facing
        if arrival.direction:
            _note_secret_door(explored, arrival.origin, arrival.direction)
        _look_around(player)


@reaction(Entered)
def remember_the_start(world: World, entry: Entered) -> None:
    entry.actor.facet(Explored).came_from = None
    _look_around(entry.actor)


@view(topics.ROOM)
def whereabouts(world: World, player: Player) -> Whereabouts:
    if not _look_around(player):
        return Whereabouts(None)
    explored, room = player.facet(Explored), player.room
    zone = markup.strip(room.area.zone.name)
    known = _recall(world, explored, room, here=True)
    return Whereabouts(known, zone, explored.came_from, explored.facing)


def survey(world: World, player: Player) -> Survey:
    """The explored rooms nearest the player, laid out. Empty in the dark."""
    if not _look_around(player):
        return Survey({}, {})
    explored, here = player.facet(Explored), player.room
    found = {here.id: here}
    # No exit leads back up a chute, but the rooms above it still belong on the map.
    if (last := world.room(explored.came_from)) and explored.has(last.id):
        found[last.id] = last
    waiting = list(found.values())
    rooms: dict[int, KnownRoom] = {}
    for room in waiting:
        known = rooms[room.id] = _recall(world, explored, room, here=room is here)
        for way in known.ways:
            if way.to is not None and way.to not in found and len(found) < MOST_SURVEYED:
                found[way.to] = world.rooms[way.to]
                waiting.append(found[way.to])
    exits = {
        room.id: {way.direction: way.to for way in room.ways if way.to is not None}
        for room in rooms.values()
    }
    return Survey(rooms, lay_out(exits))


def _look_around(player: Player) -> bool:
    """Note the room, if it can be seen. A light may have come since they arrived."""
    visible = player.can_see(player.room)
    if visible:
        player.facet(Explored).add(player.room)
    return visible


def _note_secret_door(explored: Explored, room: Room, direction: Direction) -> None:
    way = room.exits.get(direction)
    if way is not None and not explored.knows(room.id, direction, way):
        explored.secret_doors.setdefault(room.id, []).append(direction)


def _recall(world: World, explored: Explored, room: Room, *, here: bool) -> KnownRoom:
    """A room as it is, for one who stands in it, and otherwise as it was built."""
    proto = room.proto
    deadly = RoomFlag.DEATH_TRAP in proto.flags
    ways = []
    for direction, way in (room.exits if here else proto.exits).items():
        beyond = world.room(way.to)
        if beyond is None or not explored.knows(room.id, direction, way):
            continue
        barrier = Barrier.NONE
        if way.door is not None:
            closed = here and way.door.state != DoorState.OPEN
            barrier = Barrier.CLOSED_DOOR if closed else Barrier.DOOR
        if explored.has(beyond.id):
            opposite = direction.opposite
            back = beyond.proto.exits.get(opposite)
            returns = bool(
                back and back.to == room.id and explored.knows(beyond.id, opposite, back)
            )
            ways.append(Way(direction, beyond.id, barrier, returns))
        else:
            ways.append(Way(direction, None, barrier, False))
    return KnownRoom(room.id, markup.strip(proto.name), proto.terrain, deadly, tuple(ways))
