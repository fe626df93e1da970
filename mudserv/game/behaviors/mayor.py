"""A mob that walks to its town's gates at dawn and at dusk.

It has a timer of its own, since its way may lead through zones that are asleep, and the gates
that it locked must open again.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import ClassVar, Final

from mudserv.engine.content.prototypes import Exit, RoomProto
from mudserv.engine.content.terms import Direction, Position, Terrain
from mudserv.engine.world import Facet, Mob, Refused, Room, World, reaction, timer
from mudserv.game.behavior import Behavior, uses
from mudserv.game.behaviors.chores import keep_door
from mudserv.game.characters.positions import take_position
from mudserv.game.movement.moving import may_enter, walk
from mudserv.game.movement.tracking import nearest_first
from mudserv.game.rooms.exits import is_closed
from mudserv.game.sky.calendar import calendar, seconds_until
from mudserv.game.spawning import MobSpawned

_STEP_SECONDS: Final = 2
_MAX_ROOMS: Final = 150
_IN_TOWN: Final = (Terrain.CITY, Terrain.INSIDE)

MAYOR: Final = Behavior(
    "mayor", "Walks to the town's gates, to open them at dawn and shut them at dusk."
)


class Round(Facet):
    key: ClassVar[str] = "gate round"

    stops: list[int] = []
    """The rooms that it has still to visit."""


def _is_gate(way: Exit) -> bool:
    return way.door is not None and "gate" in way.keywords.split()


def _gates(room: Room) -> list[Direction]:
    return [direction for direction, way in room.exits.items() if _is_gate(way)]


def _streets(world: World, mob: Mob, most: int) -> Iterator[tuple[Room, Direction]]:
    """The other rooms within the gates, each with the first step toward it."""

    def passable(way: Exit, beyond: RoomProto) -> bool:
        in_town = beyond.terrain in _IN_TOWN and not _is_gate(way)
        return in_town and not is_closed(way) and may_enter(world, mob, world.rooms[beyond.id])

    return islice(nearest_first(world, mob.room, passable), most)


def _await_the_hour(world: World, mob: Mob) -> None:
    seconds = min(
        seconds_until(world, hour) for hour in (calendar(world).dawn, calendar(world).dusk)
    )
    world.timers.start(set_out, mob, seconds)


@reaction(MobSpawned)
def take_office(world: World, spawned: MobSpawned) -> None:
    if uses(spawned.mob.proto, MAYOR):
        _await_the_hour(world, spawned.mob)


@timer("gate_round_due")
def set_out(world: World, mob: Mob, tag: str) -> None:
    _await_the_hour(world, mob)
    if world.players:
        town = [mob.room, *[room for room, _ in _streets(world, mob, _MAX_ROOMS)]]
        mob.facet(Round).stops = [room.id for room in town if _gates(room)] + [mob.home.id]
        world.timers.start(go_on, mob, _STEP_SECONDS)


@timer("gate_round")
def go_on(world: World, mob: Mob, tag: str) -> None:
    stops = mob.facet(Round).stops
    if stops and mob.opponent is None and mob.leader is None:
        try:
            _advance(world, mob, stops)
        except Refused:
            del stops[0]
    if stops:
        world.timers.start(go_on, mob, _STEP_SECONDS)
    else:
        with suppress(Refused):
            take_position(world, mob, mob.proto.position)


def _advance(world: World, mob: Mob, stops: list[int]) -> None:
    if mob.position != Position.STANDING:
        take_position(world, mob, Position.STANDING)
    elif step := _step_toward(world, mob, stops[0]):
        walk(world, mob, step)
    elif not any(keep_door(world, mob, gate) for gate in _gates(mob.room)):
        del stops[0]


def _step_toward(world: World, mob: Mob, room_id: int) -> Direction | None:
    if mob.room.id == room_id:
        return None
    streets = _streets(world, mob, 2 * _MAX_ROOMS)  # It may be at the far end of town by now.
    return next((step for room, step in streets if room.id == room_id), None)
