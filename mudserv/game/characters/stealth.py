"""What gives away those who hide, and finding those who are elsewhere."""

from collections import deque
from typing import Final

from mudserv.content.terms import Condition, Direction, RoomFlag
from mudserv.game.characters.affects import apply_affect, remove_condition
from mudserv.game.company.talk import Said
from mudserv.game.places.movement import Arrived
from mudserv.game.targets import parse_selector
from mudserv.world import Affect, Character, Room, World, reaction

MOST_TRACKED_ROOMS: Final = 500

_TRACKLESS: Final = frozenset({RoomFlag.NO_TRACK, RoomFlag.DEATH_TRAP})
_EXPOSED: Final = Affect(name="exposed", conditions=frozenset({Condition.OUTLINED}))
_EXPOSED_SECONDS: Final = 60


def reveal(world: World, character: Character) -> None:
    """Nobody fights unseen, unless they are invisible by nature or by what they wear."""
    if not character.conditions:
        return
    remove_condition(world, character, Condition.HIDDEN)
    remove_condition(world, character, Condition.INVISIBLE)
    if Condition.HIDDEN in character.conditions:
        expose(world, character)


def expose(world: World, character: Character) -> None:
    apply_affect(world, character, _EXPOSED, _EXPOSED_SECONDS)


@reaction(Arrived)
def walking_ends_hiding(world: World, arrived: Arrived) -> None:
    conditions = arrived.actor.conditions
    if Condition.HIDDEN in conditions and Condition.SNEAKING not in conditions:
        remove_condition(world, arrived.actor, Condition.HIDDEN)


@reaction(Said)
def speaking_ends_hiding(world: World, said: Said) -> None:
    if said.actor.affects:
        remove_condition(world, said.actor, Condition.HIDDEN)


def trail(world: World, tracker: Character, name: str) -> tuple[Character, Direction] | None:
    """The nearest one of that name elsewhere, and the first step toward them."""
    player = world.players.get(name.lower())
    wanted = parse_selector(name)
    seen = {tracker.room}
    frontier: deque[tuple[Room, Direction | None]] = deque([(tracker.room, None)])
    while frontier:
        room, first_step = frontier.popleft()
        if first_step is not None:
            here = (player,) if player and player.room is room else room.mobs
            for quarry in wanted.select(tracker, here) if here else ():
                if Condition.NO_TRACK not in quarry.conditions:
                    return quarry, first_step
        for direction, way in room.exits.items():
            beyond = world.room(way.to)
            if beyond is None or beyond in seen or len(seen) >= MOST_TRACKED_ROOMS:
                continue
            seen.add(beyond)
            if _TRACKLESS.isdisjoint(beyond.proto.flags):
                frontier.append((beyond, first_step or direction))
    return None
