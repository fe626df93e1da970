"""Finding the way to someone who is elsewhere."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Final

from mudserv.engine.content.prototypes import Exit, RoomProto
from mudserv.engine.content.terms import Condition, Direction, RoomFlag
from mudserv.engine.world import Character, Room, World
from mudserv.game.rooms.finding import Search
from mudserv.game.targets import parse_selector

MAX_TRACKED_ROOMS: Final = 500

_TRACKLESS: Final = frozenset({RoomFlag.NO_TRACK, RoomFlag.DEATH_TRAP})


def nearest_first(
    world: World, origin: Room, passable: Callable[[Exit, RoomProto], bool]
) -> Iterator[tuple[Room, Direction]]:
    """The other rooms that can be reached, each with the first step toward it."""
    seen, protos = {origin.id}, world.catalog.rooms
    frontier: deque[tuple[Room, Direction | None]] = deque([(origin, None)])
    while frontier:
        room, first_step = frontier.popleft()
        for direction, way in room.exits.items():
            beyond = None if way.to is None or way.to in seen else protos.get(way.to)
            if beyond is not None and passable(way, beyond):
                seen.add(beyond.id)
                found = world.rooms[beyond.id], first_step or direction
                frontier.append(found)
                yield found


def trail(world: World, tracker: Character, name: str) -> Search[tuple[Character, Direction]]:
    """Those of that name elsewhere, nearest first, each with the first step toward them."""
    player, wanted = world.players.get(name.lower()), parse_selector(name)
    rooms = nearest_first(world, tracker.room, _holds_tracks)
    for room, first_step in islice(rooms, MAX_TRACKED_ROOMS):
        if here := (player,) if player and player.room is room else room.mobs:
            for quarry in wanted.select(tracker, here):
                if Condition.NO_TRACK not in quarry.conditions:
                    yield quarry, first_step
        yield None


def _holds_tracks(way: Exit, beyond: RoomProto) -> bool:
    return _TRACKLESS.isdisjoint(beyond.flags)
