"""Whatever opens, shuts and locks: the door of an exit, a container's lid, a portal's gate."""

from typing import Final, Literal

from msgspec.structs import replace

from mudserv.engine.content.prototypes import Door, Exit
from mudserv.engine.content.terms import Direction, DoorState
from mudserv.engine.content.zone import Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import Value
from mudserv.engine.world import (
    STAFF,
    Act,
    Character,
    Item,
    Refused,
    Room,
    World,
    echo,
    everything_in,
)
from mudserv.game.characters import skills
from mudserv.game.characters.vitals import lag
from mudserv.game.rooms.exits import answers_to, door_phrase
from mudserv.game.targets import names, not_here, parse_selector, reachable

Action = Literal["open", "close", "lock", "unlock", "pick"]

_OPEN, _CLOSED, _LOCKED = DoorState.OPEN, DoorState.CLOSED, DoorState.LOCKED
_OUTCOMES: Final = {
    "open": _OPEN,
    "close": _CLOSED,
    "lock": _LOCKED,
    "unlock": _CLOSED,
    "pick": _CLOSED,
}
_OBSTACLES: Final = {
    ("open", _OPEN): "{what} is already open.",
    ("open", _LOCKED): "{what} is locked.",
    ("close", _CLOSED): "{what} is already closed.",
    ("close", _LOCKED): "{what} is already closed.",
    ("lock", _OPEN): "You must close {what} first.",
    ("lock", _LOCKED): "{what} is already locked.",
    ("unlock", _OPEN): "{what} is already open.",
    ("unlock", _CLOSED): "{what} is not locked.",
    ("pick", _OPEN): "{what} is already open.",
    ("pick", _CLOSED): "{what} is not locked.",
}
_WORDINGS: Final = {
    action: Wording(actor=f"You {action} {{what}}.", others=f"{{actor}} {action}s {{what}}.")
    for action in ("open", "close", "lock", "unlock")
} | {
    "pick": Wording(actor="The lock of {what} yields.", others="{actor} picks the lock of {what}.")
}
_FROM_BEYOND: Final = {"open": "{what} opens.", "close": "{what} closes."}


@dataclass(slots=True)
class Operated(Act):
    """On the door of an exit, which has a `direction`, or on an `item`."""

    action: Action
    what: Value
    direction: Direction | None = None
    item: Item | None = None

    @property
    def wording(self) -> Wording:  # type: ignore[override]
        return _WORDINGS[self.action]


def door_of(room: Room, subject: Direction | Item) -> Door | None:
    if isinstance(subject, Direction):
        way = room.exits.get(subject)
        return way.door if way else None
    container, portal = subject.proto.container, subject.proto.portal
    return container.lid if container else portal.door if portal else None


def _door_by_direction(world: World, room: Room, typed: str) -> Direction | None:
    """As in `north`, `gate north` or `north gate`."""
    before, _, last = typed.rpartition(" ")
    first, _, after = typed.partition(" ")
    for word, name in ((last, before), (first, after)):
        direction = world.terms.direction_named(word)
        way = room.exits.get(direction) if direction else None
        if way and way.door and names(f"door {way.keywords}", name):
            return direction
    return None


def _is_ready(door: Door | None, action: Action) -> bool:
    return door is not None and (action, door.state) not in _OBSTACLES


def find_door(world: World, actor: Character, typed: str, action: Action) -> Direction | Item:
    """Of several with the name, the first to which the action can be done."""
    room = actor.room
    if direction := _door_by_direction(world, room, typed):
        return direction
    wanted = parse_selector(typed)
    things = wanted.select_every(actor, reachable(actor))
    found: list[Direction | Item] = [item for item in things if door_of(room, item)]
    ways = room.exits.items() if wanted.id is None else ()
    found += [to for to, way in ways if way.door and answers_to(way, wanted.name)]
    if wanted.skip < len(found):
        ready = (one for one in found if _is_ready(door_of(room, one), action))
        return found[wanted.skip] if wanted.skip else next(ready, found[0])
    if things:
        raise Refused("You cannot {action} {item}.", action=action, item=things[0])
    if world.terms.direction_named(typed):
        raise Refused("There is nothing to {action} that way.", action=action)
    raise not_here(typed)


def operate(world: World, actor: Character, subject: Direction | Item, action: Action) -> None:
    room = actor.room
    door = door_of(room, subject)
    if door is None:
        raise Refused("There is nothing there to {action}.", action=action)
    if isinstance(subject, Direction):
        event = Operated(actor, action, door_phrase(world, room.exits[subject], subject), subject)
    else:
        event = Operated(actor, action, subject, item=subject)
    if obstacle := _OBSTACLES.get((action, door.state)):
        raise Refused(obstacle, what=event.what)
    if action in ("lock", "unlock"):
        _check_key(actor, door, event.what)
    world.propose(event)
    if action == "pick":
        _try_picking(world, actor, door)
    if isinstance(subject, Direction):
        _swing(world, room, subject, action)
    else:
        _set_item(world, subject, replace(door, state=_OUTCOMES[action]))
    world.emit(event)


def _check_key(actor: Character, door: Door, what: Value) -> None:
    if actor.rights & STAFF:
        return
    if door.key is None:
        raise Refused("{what} has no keyhole.", what=what)
    if not any(item.proto.id == door.key for item in everything_in(actor)):
        raise Refused("You have no key that fits {what}.", what=what)


def _try_picking(world: World, actor: Character, door: Door) -> None:
    skills.require(world, actor, "pick lock")
    if door.pickproof:
        raise Refused("This lock is beyond any pick.")
    lag(world, actor, 1)
    if not skills.check(world, actor, "pick lock"):
        raise Refused("The lock does not yield this time.")


def _set_item(world: World, item: Item, door: Door) -> None:
    proto = item.proto
    if proto.container:
        world.alter(item, durable=False, container=replace(proto.container, lid=door))
    elif proto.portal:
        world.alter(item, durable=False, portal=replace(proto.portal, door=door))


def _swing(world: World, room: Room, direction: Direction, action: Action) -> None:
    """Both sides, where the exit back is the same door."""
    way = _set_side(world, room, direction, _OUTCOMES[action])
    beyond = world.room(way.to) if way else None
    opposite = world.terms.opposite(direction)
    back = beyond.exits.get(opposite) if beyond else None
    if beyond and back and back.door and back.to == room.id:
        _set_side(world, beyond, opposite, _OUTCOMES[action])
        if action in _FROM_BEYOND or not back.door.hidden:
            words = _FROM_BEYOND.get(action, "{what} clicks.")
            echo(beyond, words, what=door_phrase(world, back, opposite))


def _set_side(world: World, room: Room, direction: Direction, state: DoorState) -> Exit | None:
    way = room.exits.get(direction)
    if way and way.door:
        world.set_exit(room, direction, replace(way, door=replace(way.door, state=state)))
    return way
