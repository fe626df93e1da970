"""Going from room to room."""

from dataclasses import dataclass
from typing import ClassVar

from mudserv.content.terms import Direction, DoorState
from mudserv.content.zone import Wording
from mudserv.game.sight import show_room
from mudserv.world import Act, Character, Refused, Room, World


@dataclass(slots=True)
class Departed(Act):
    """Proposed before each step, so that any rule can bar the way."""

    wording: ClassVar[Wording] = Wording(others="{actor} leaves {direction}.")
    visual: ClassVar[bool] = True

    direction: Direction
    origin: Room
    destination: Room


@dataclass(slots=True)
class Arrived(Act):
    """By any means. There is no `direction` unless they walked."""

    wording: ClassVar[Wording] = Wording(others="{actor} arrives.")
    visual: ClassVar[bool] = True

    origin: Room
    direction: Direction | None = None


def walk(world: World, walker: Character, direction: Direction) -> None:
    origin = walker.room
    way = origin.exits.get(direction)
    destination = world.room(way.to) if way else None
    if way is None or destination is None:
        raise Refused("You cannot go that way.")
    if way.door and way.door.state != DoorState.OPEN:
        raise Refused("The way is closed.")
    departure = Departed(walker, direction, origin, destination)
    world.propose(departure)
    world.emit(departure)
    transport(world, walker, destination, direction)


def transport(
    world: World, traveller: Character, destination: Room, direction: Direction | None = None
) -> None:
    """Put someone in a room and show it to them, with no questions asked."""
    origin = traveller.room
    world.place(traveller, destination)
    show_room(world, traveller, arriving=True)
    world.emit(Arrived(traveller, origin, direction))
