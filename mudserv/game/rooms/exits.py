"""Which of a room's exits can be seen and passed, and what they are called."""

from mudserv.engine.content.prototypes import Exit
from mudserv.engine.content.terms import Direction, DoorState
from mudserv.engine.text import PLAIN, Value
from mudserv.engine.world import Room, World
from mudserv.game.targets import names


def is_closed(way: Exit) -> bool:
    return way.door is not None and way.door.state != DoorState.OPEN


def is_secret(way: Exit) -> bool:
    return way.door is not None and way.door.hidden and is_closed(way)


def obvious_exits(world: World, room: Room) -> list[tuple[Direction, Exit]]:
    return [
        (direction, way)
        for direction in world.terms.directions
        if (way := room.exits.get(direction)) and way.to in world.rooms and not is_secret(way)
    ]


def door_name(way: Exit) -> str:
    return way.name or (way.keywords.split() or ["door"])[0].lower()


def door_phrase(world: World, way: Exit, direction: Direction) -> Value:
    return ((f"the {door_name(way)} {world.terms.toward(direction)}", PLAIN),)


def answers_to(way: Exit, typed: str) -> bool:
    """Any door is also `door`, unless it is a secret one that has a name."""
    plain = way.door is not None and not (way.keywords and is_secret(way))
    return names(f"door {way.keywords}" if plain else way.keywords, typed)
