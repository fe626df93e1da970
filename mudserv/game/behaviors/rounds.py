"""A mob that walks to its town's gates at dawn and at dusk.

It has a timer of its own, since its way may lead through areas that are asleep, and the gates
that it locked must open again.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Final

from mudserv.content.terms import Direction, DoorState, Position, Terrain
from mudserv.game.behaviors.chores import keep_door
from mudserv.game.behaviors.declaration import Behavior, uses
from mudserv.game.characters.positions import take_position
from mudserv.game.places.calendar import CALENDAR, seconds_until
from mudserv.game.places.movement import may_enter, walk
from mudserv.game.places.spawning import MobSpawned
from mudserv.world import Facet, Mob, Refused, Room, World, reaction, timer

_STEP_SECONDS: Final = 2
_MOST_ROOMS: Final = 150
_IN_TOWN: Final = (Terrain.CITY, Terrain.INSIDE)

mayor: Final = Behavior(
    "mayor", "Walks to the town's gates, to open them at dawn and shut them at dusk."
)


class Round(Facet):
    key = "gate round"

    stops: list[int] = []
    """The rooms that it has still to visit."""


def _gates(room: Room) -> list[Direction]:
    return [name for name, way in room.exits.items() if way.door and "gate" in way.keywords.split()]


def _streets(world: World, mob: Mob) -> Iterator[tuple[Room, Direction | None]]:
    """The rooms within the gates, nearest first, each with the first step toward it."""
    pending, seen = deque[tuple[Room, Direction | None]]([(mob.room, None)]), {mob.room}
    while pending:
        room, first = pending.popleft()
        yield room, first
        for direction, way in room.exits.items():
            beyond = world.room(way.to)
            if way.door and (way.door.state != DoorState.OPEN or direction in _gates(room)):
                continue
            if beyond is None or beyond in seen:
                continue
            if beyond.proto.terrain in _IN_TOWN and may_enter(mob, beyond):
                seen.add(beyond)
                pending.append((beyond, first or direction))


def _await_the_hour(world: World, mob: Mob) -> None:
    seconds = min(seconds_until(world, hour) for hour in (CALENDAR.dawn, CALENDAR.dusk))
    world.timers.start(set_out, mob, seconds)


@reaction(MobSpawned)
def take_office(world: World, spawned: MobSpawned) -> None:
    if spawned.mob.proto.behaviors and uses(spawned.mob.proto, mayor):
        _await_the_hour(world, spawned.mob)


@timer("gate_round_due")
def set_out(world: World, mob: Mob, tag: str) -> None:
    _await_the_hour(world, mob)
    if world.players:
        streets = islice(_streets(world, mob), _MOST_ROOMS)
        stops = [room for room, _ in streets if _gates(room)] + [mob.home or mob.room]
        mob.facet(Round).stops = [room.id for room in stops]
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
    streets = islice(_streets(world, mob), 2 * _MOST_ROOMS)
    step = next((first for room, first in streets if room.id == stops[0]), None)
    if mob.position != Position.STANDING:
        take_position(world, mob, Position.STANDING)
    elif step:
        walk(world, mob, step)
    elif not any(keep_door(world, mob, gate) for gate in _gates(mob.room)):
        del stops[0]
