"""What a script can leave a mob doing: remembering someone, hunting them, or counting down."""

from typing import ClassVar, Final

from mudserv.engine.content.terms import Position
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Character, Event, Facet, Item, Mob, Room, World, timer
from mudserv.game.fights.engagement import start_fight
from mudserv.game.movement.moving import walk
from mudserv.game.movement.tracking import trail

MAX_REMEMBERED: Final = 100
BEAT_SECONDS: Final = 4
"""Between a hunter's steps, and the unit of ROM's `mob delay`."""


class Memory(Facet):
    key: ClassVar[str] = "script memory"

    people: dict[int, str] = {}
    """By id, oldest first: what to do on meeting them, in place of the memory trigger."""
    quarry: int | None = None


@dataclass(slots=True)
class DelayEnded(Event):
    owner: Character | Item | Room


def remember(mob: Mob, someone: Character, command: str) -> None:
    people = mob.facet(Memory).people
    people[someone.id] = command
    mob.room.scripts = None
    if len(people) > MAX_REMEMBERED:
        del people[next(iter(people))]


def begin_hunt(world: World, hunter: Mob, quarry: Character) -> None:
    hunter.facet(Memory).quarry = quarry.id
    world.timers.start(hunt, hunter, BEAT_SECONDS)


@timer("script_hunt")
def hunt(world: World, hunter: Mob, tag: str) -> None:
    """It ends in a fight, or when the trail is lost or barred."""
    quarry = world.entities.get(hunter.facet(Memory).quarry or 0)
    if not isinstance(quarry, Character) or hunter.opponent is not None:
        return
    if quarry.room is not hunter.room and hunter.position == Position.STANDING:
        found = next(filter(None, trail(world, hunter, quarry.keywords)), None)
        if found is None:
            return
        walk(world, hunter, found[1])
    if quarry.room is hunter.room:
        start_fight(world, hunter, quarry)
    else:
        world.timers.start(hunt, hunter, BEAT_SECONDS)


@timer("script_delay")
def delay(world: World, owner: Character | Item | Room, tag: str) -> None:
    world.emit(DelayEnded(owner))
