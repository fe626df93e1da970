"""The decorators that declare a veto, a reaction or a kind of timer."""

from collections.abc import Callable
from typing import TypeVar

from mudserv.engine.world.entities import Entity
from mudserv.engine.world.events import Event, Reaction, Veto
from mudserv.engine.world.timers import TimerKind
from mudserv.engine.world.world import World

V = TypeVar("V", bound=Event)
E = TypeVar("E", bound=Entity)


def veto(event: type[V]) -> Callable[[Callable[[World, V], None]], Veto]:
    """Runs before each event of exactly this type, and may raise `Refused`."""
    return lambda handler: Veto(event, handler)


def reaction(event: type[V]) -> Callable[[Callable[[World, V], None]], Reaction]:
    """Runs after each event of exactly this type. Those in it may have moved or gone since."""
    return lambda handler: Reaction(event, handler)


def timer(
    name: str, *, stored: bool = False
) -> Callable[[Callable[[World, E, str], None]], TimerKind[E]]:
    """Declare a kind of timer. Its handler gets the world, the entity and the tag.

    A `stored` timer is saved with its player or durable item, and stands still while they are
    out of the game.
    """
    return lambda handler: TimerKind(name, handler, stored)
