"""Going from room to room."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from mudserv.engine.content.prototypes import Door, Exit
from mudserv.engine.content.terms import (
    Condition,
    Direction,
    DoorState,
    ItemKind,
    Position,
    RoomFlag,
)
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import PLAIN, Line, capitalized
from mudserv.engine.world import (
    STAFF,
    Act,
    Character,
    Event,
    Mob,
    Player,
    Refused,
    Role,
    Room,
    World,
)
from mudserv.engine.world.senses import SEE_HIDDEN
from mudserv.game.characters.vitals import adjust, check_reserves
from mudserv.game.clients.preferences import Preferences
from mudserv.game.everyday import everyday
from mudserv.game.rooms.doors import operate
from mudserv.game.rooms.exits import door_phrase, is_closed, is_secret
from mudserv.game.rooms.sight import show_room
from mudserv.game.ruleset import formulas

_MAX_PLAYERS: Final = {RoomFlag.SOLITARY: 1, RoomFlag.PRIVATE: 2}
_RESTRICTING: Final = frozenset({*_MAX_PLAYERS, RoomFlag.STAFF_ONLY, RoomFlag.NEWCOMERS_ONLY})


@dataclass(slots=True)
class Departed(Act):
    """Proposed before each step, so that any rule can bar the way."""

    direction: Direction
    origin: Room
    destination: Room

    def narrate(self) -> None:
        _tell_of_passing(self.actor, f" leaves {self.direction}.")


@dataclass(slots=True)
class Crossed(Event):
    """Proposed when a step has put a mob in a room, or anyone in a room that has triggers.

    Nothing has been shown yet.
    """

    actor: Character
    direction: Direction
    turned_back: bool = False


@dataclass(slots=True)
class Arrived(Act):
    """By any means. There is no `direction` unless they walked."""

    origin: Room
    direction: Direction | None = None
    quiet: bool = False
    """A script moved them, and tells of it in its own words."""
    words: str = " appears."
    """What follows their name."""

    def narrate(self) -> None:
        if not self.quiet:
            _tell_of_passing(self.actor, self.words)


def _tell_of_passing(actor: Character, words: str) -> None:
    """To those who can see them go."""
    if actor.room.feeds and len(actor.room.characters) > 1:
        sneaking = actor.conditions and Condition.SNEAKING in actor.conditions
        line = Line((*capitalized(actor.styled_name()), (words, PLAIN)))
        for senses, feed in actor.room.feeds.items():
            if actor.visible_to(senses) and (senses & SEE_HIDDEN or not sneaking):
                feed.send(line, (actor.outbox,), can_wait=True)


class GuardedRooms:
    """Rooms, such as houses, that another feature decides who may enter."""

    def __init__(self, world: World) -> None:
        self.barriers: dict[int, Callable[[World, Character, Room], str]] = {}
        """By room id. Each returns why the room will not have someone, or nothing."""


def _barrier(world: World, traveler: Character, room: Room) -> str:
    """Why the room will not have them."""
    if guard := world.part(GuardedRooms).barriers.get(room.id):
        return guard(world, traveler, room)
    flags = room.proto.flags
    restricted = room.proto.guild or room.zone.proto.closed or not flags.isdisjoint(_RESTRICTING)
    if not restricted or traveler.rights & STAFF:
        return ""
    if not isinstance(traveler, Player):
        return "That is not for you." if RoomFlag.STAFF_ONLY in flags else ""
    if room.zone.proto.closed and traveler.room.zone is not room.zone:
        return "That part of the world is not open yet."
    if RoomFlag.STAFF_ONLY in flags:
        return "Only staff may go there."
    if room.proto.guild not in ("", traveler.class_name):
        return "Only members of that guild may go in."
    if RoomFlag.NEWCOMERS_ONLY in flags and traveler.level > everyday(world).travel.newcomer_level:
        return "That place is for newcomers only."
    players = len(room.characters) - len(room.mobs)
    if any(flag in flags and players >= most for flag, most in _MAX_PLAYERS.items()):
        return "There is no room for you there just now."
    return ""


def may_enter(world: World, traveler: Character, room: Room) -> bool:
    return not _barrier(world, traveler, room)


def check_may_enter(world: World, traveler: Character, room: Room) -> None:
    if barrier := _barrier(world, traveler, room):
        raise Refused(barrier)
    if isinstance(traveler, Mob) and RoomFlag.DEATH_TRAP in room.proto.flags:
        raise Refused("You know better than to go there.")


def _check_footing(walker: Character, room: Room) -> None:
    terrain = room.terrain
    native = isinstance(walker, Mob) and walker.home.proto.terrain == room.proto.terrain
    afloat = terrain.boats and any(
        item.proto.kind == ItemKind.BOAT for item in (*walker.items, *walker.worn)
    )
    if not (native or afloat or terrain.needs & walker.conditions or walker.rights & STAFF):
        raise Refused("{refusal}", refusal=terrain.refusal)


def _check_door(world: World, walker: Character, way: Exit, direction: Direction) -> None:
    assert way.door is not None
    if is_closed(way) and (Condition.PASS_DOOR not in walker.conditions or way.door.passproof):
        if is_secret(way):
            raise Refused("You cannot go that way.")
        if not _opens_in_passing(world, walker, way.door, direction):
            raise Refused("{door} is closed.", door=door_phrase(world, way, direction))


def _opens_in_passing(world: World, walker: Character, door: Door, direction: Direction) -> bool:
    if not isinstance(walker, Player):
        return False
    wishes, locked = walker.facet(Preferences), door.state == DoorState.LOCKED
    if not (wishes.autokey if locked else wishes.autodoor):
        return False
    if locked:
        operate(world, walker, direction, "unlock")
    operate(world, walker, direction, "open")
    return True


def _step(world: World, walker: Character, direction: Direction) -> None:
    origin = walker.room
    way = origin.exits.get(direction)
    destination = world.room(way.to) if way else None
    if way is None or destination is None:
        raise Refused("You cannot go that way.")
    if way.door is not None:
        _check_door(world, walker, way, direction)
    check_may_enter(world, walker, destination)
    if destination.terrain.needs:
        _check_footing(walker, destination)
    tires = isinstance(walker, Player) and walker.role is Role.PLAYER
    if effort := formulas(world).step_cost(walker, destination) if tires else 0:
        check_reserves(walker, moves=effort)
    departure = Departed(walker, direction, origin, destination)
    world.propose(departure)
    if effort:
        adjust(world, walker, moves=-effort)
    world.emit(departure)
    world.place(walker, destination)
    scripted = destination.proto.triggers or destination.facets or isinstance(walker, Mob)
    if not scripted or _let_in(world, walker, origin, direction):
        _arrive(world, walker, origin, direction)


def _let_in(world: World, walker: Character, origin: Room, direction: Direction) -> bool:
    """Returns False if a script has sent them on elsewhere, and refuses if it turns them back."""
    room, crossing = walker.room, Crossed(walker, direction)
    with suppress(Refused):
        world.propose(crossing)
    if walker.present and walker.room is room:
        if not crossing.turned_back:
            return True
        world.place(walker, origin)
        raise Refused
    if walker.present:
        show_room(world, walker, arriving=True)
    return False


def walk(world: World, walker: Character, direction: Direction) -> None:
    """Whether they are on their feet, or in a fight, is the caller's affair.

    Followers come too, unless it is to their death.
    """
    origin = walker.room
    _step(world, walker, direction)
    if walker.followers and RoomFlag.DEATH_TRAP not in walker.room.proto.flags:
        bring_followers(walker, origin, lambda follower: _step(world, follower, direction))


def bring_followers(leader: Character, origin: Room, go: Callable[[Character], None]) -> None:
    """Those who follow the leader, those who follow them, and so on."""
    leaders, gone = deque([leader]), {leader}
    while leaders:
        leader = leaders.popleft()
        for follower in leader.followers:
            able = follower.position == Position.STANDING and follower.opponent is None
            if able and follower.present and follower.room is origin and follower not in gone:
                gone.add(follower)
                follower.tell("You follow {leader:voice}.", leader=leader)
                try:
                    go(follower)
                except Refused as refusal:
                    refusal.tell(follower)
                else:
                    leaders.append(follower)


def _arrivals(world: World) -> dict[Direction | None, str]:
    return {
        entry.opposite: f" arrives from {entry.source or f'the {source}'}."
        for source, entry in world.terms.directions.items()
    }


def transport(
    world: World, traveler: Character, destination: Room, direction: Direction | None = None
) -> None:
    """Put someone in a room and show it to them, with no questions asked."""
    origin = traveler.room
    world.place(traveler, destination)
    _arrive(world, traveler, origin, direction)


def _arrive(world: World, traveler: Character, origin: Room, direction: Direction | None) -> None:
    show_room(world, traveler, arriving=True)
    words = world.part(_arrivals).get(direction, " appears.")
    world.emit(Arrived(traveler, origin, direction, words=words))


def recall_room(world: World, character: Character) -> Room:
    """Where `recall` and death lead from where they are."""
    return (
        world.room(character.room.zone.proto.recall_room)
        or world.room(world.catalog.manifest.recall_room)
        or world.start_room
    )
