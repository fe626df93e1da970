"""What a player has explored, and the map that they could draw from it.

Only explored rooms are laid out, so not even the map's shape gives away another. Two of them are
joined by a passage that was seen from both ends, or else by walking it, so the map solves no maze.
A step costs the same in any world, and a survey takes in a fixed number of the nearest rooms.
"""

from enum import IntEnum
from typing import Final

from msgspec import Struct

from mudserv.engine.content.prototypes import RoomProto
from mudserv.engine.content.terms import Direction, RoomFlag, Terrain
from mudserv.engine.text import markup
from mudserv.engine.world import Character, Player, Rights, Room, World, reaction, topics
from mudserv.game.characters.presence import Entered
from mudserv.game.display.views import body_of, view
from mudserv.game.maps.layout import GridPlace, lay_out
from mudserv.game.movement.moving import Arrived
from mudserv.game.rooms.exits import is_closed
from mudserv.game.rooms.explored import Explored

MAX_SURVEYED: Final = 150


class Barrier(IntEnum):
    NONE = 0
    DOOR = 1
    """Open, or too far away to tell."""
    CLOSED_DOOR = 2


class Way(Struct, frozen=True, gc=False):
    direction: Direction
    to: int | None
    """None until they know where it leads."""
    barrier: Barrier
    returns: bool
    """Whether the opposite exit is known to lead back."""
    bearing: Direction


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
    places: dict[int, GridPlace]
    """Relative to the player."""


@reaction(Arrived)
def remember_the_way(world: World, arrival: Arrived) -> None:
    player = arrival.actor
    if isinstance(player, Player):
        explored = player.facet(Explored)
        explored.came_from = None
        if arrival.direction:
            explored.walk(world.terms, arrival.origin, arrival.direction, player.room)
            if explored.has(arrival.origin.id):
                explored.came_from = arrival.origin.id
        _look_around(player, explored)


@reaction(Entered)
def remember_the_start(world: World, entry: Entered) -> None:
    explored = entry.actor.facet(Explored)
    explored.came_from = None
    _look_around(entry.actor, explored)


@view(topics.ROOM)
def whereabouts(world: World, player: Player) -> Whereabouts:
    explored, body = player.facet(Explored), body_of(player)
    if not _look_around(body, explored):
        return Whereabouts(None)
    room = body.room
    zone = markup.strip(room.zone.proto.name)
    known = _recall(world, player, room.proto, room)
    return Whereabouts(known, zone, explored.came_from if body is player else None, explored.facing)


def nearest_rooms(world: World, player: Player, most: int) -> dict[int, KnownRoom]:
    """Those that they have explored, nearest first. Empty in the dark."""
    explored, body = player.facet(Explored), body_of(player)
    if not _look_around(body, explored):
        return {}
    here, protos = body.room, world.catalog.rooms
    found = {here.id: here.proto}
    # No exit leads back up a chute, but the rooms above it still belong on the map.
    if explored.came_from is not None and (last := protos.get(explored.came_from)):
        found[last.id] = last
    waiting = list(found.values())
    rooms: dict[int, KnownRoom] = {}
    for room in waiting:
        known = rooms[room.id] = _recall(world, player, room, here if room.id == here.id else None)
        for way in known.ways:
            if way.to is not None and way.to not in found and len(found) < most:
                found[way.to] = protos[way.to]
                waiting.append(found[way.to])
    return rooms


def survey(world: World, player: Player) -> Survey:
    """The explored rooms nearest the player, laid out. Empty in the dark."""
    if not (rooms := nearest_rooms(world, player, MAX_SURVEYED)):
        return Survey({}, {})
    exits = {
        room.id: {way.bearing: way.to for way in room.ways if way.to is not None}
        for room in rooms.values()
    }
    return Survey(rooms, lay_out(exits))


def _look_around(body: Character, explored: Explored) -> bool:
    """Note the room, if it can be seen. A light may have come since they arrived."""
    visible = body.can_see(body.room)
    if visible:
        explored.add(body.room)
    return visible


def _recall(world: World, player: Player, room: RoomProto, here: Room | None) -> KnownRoom:
    """A room as it is, for one who stands `here` in it, and otherwise as it was built."""
    explored, protos = player.facet(Explored), world.catalog.rooms
    deadly = RoomFlag.DEATH_TRAP in room.flags
    terms, ways = world.terms, []
    for direction, way in (here or room).exits.items():
        beyond = None if way.to is None else protos.get(way.to)
        if (
            beyond is None
            or direction not in terms.directions
            or not explored.knows(room.id, direction, way)
        ):
            continue
        barrier = Barrier.NONE
        if way.door is not None:
            barrier = Barrier.CLOSED_DOOR if here and is_closed(way) else Barrier.DOOR
        seen = explored.has(beyond.id)
        returns = seen and explored.leads_back(room.id, terms.opposite(direction), beyond)
        known = returns or (seen and _has_traced(player, room, direction, beyond))
        to = beyond.id if known else None
        ways.append(Way(direction, to, barrier, returns, terms.bearing(direction)))
    return KnownRoom(room.id, markup.strip(room.name), room.terrain, deadly, tuple(ways))


def _has_traced(player: Player, room: RoomProto, direction: Direction, beyond: RoomProto) -> bool:
    """Builders can look an exit up, and must see one that they have just made."""
    walked_to = player.facet(Explored).one_way.get(room.id, {}).get(direction)
    return walked_to == beyond.id or bool(player.rights & Rights.BUILDER)
