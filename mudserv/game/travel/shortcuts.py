"""Ways of getting about other than a step at a time: running, portals and recall."""

import re
from typing import ClassVar, Final

from msgspec.structs import replace

from mudserv.engine.content.terms import Condition, Direction, DoorState, RoomFlag
from mudserv.engine.content.vocabulary import Terms
from mudserv.engine.content.zone import Wording
from mudserv.engine.dispatch import Dispatcher, Turn, Typed
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Act, Character, Item, Refused, Room, World, echo, timer, veto
from mudserv.engine.world.timers import PULSE
from mudserv.game.characters.vitals import spend
from mudserv.game.derived import derived
from mudserv.game.everyday import everyday
from mudserv.game.followers.pets import transport_with_pets
from mudserv.game.movement.moving import (
    bring_followers,
    check_may_enter,
    may_enter,
    recall_room,
    transport,
)
from mudserv.game.rooms.sight import passing_through
from mudserv.game.ruleset import formulas

MAX_STEPS: Final = 100

_LEG = re.compile(r"([0-9]{0,3})([a-z]+)")
_LETTER = re.compile(r"([0-9]{0,3})([a-z])")
_SPEEDWALK = re.compile(r"(?:[0-9]{0,3}[neswud])+")
_NOT_AT_RANDOM: Final = frozenset({RoomFlag.DEATH_TRAP, RoomFlag.NO_TELEPORT, RoomFlag.PRIVATE})


def parse_route(terms: Terms, typed: str) -> list[Direction]:
    """`3n2e` goes letter by letter. With spaces between its legs, `ne` is northeast."""
    words = typed.lower().replace(",", " ").split()
    route: list[Direction] = []
    for word in words:
        whole = _LEG.fullmatch(word)
        if whole and terms.direction_named(whole[2]) and (len(words) > 1 or len(whole[2]) > 2):
            legs = [(whole[1], whole[2])]
        else:
            legs = _LETTER.findall(word)
            shorts = {each.short for each in terms.directions.values()}
            if "".join(count + letter for count, letter in legs if letter in shorts) != word:
                raise Refused("A route looks like <command>3n2e</> or <command>3n ne up</>.")
        for count, name in legs:
            direction = terms.direction_named(name)
            assert direction is not None
            route += [direction] * int(count or 1)
            if len(route) > MAX_STEPS:
                raise Refused("You can run only {most} steps at a time.", most=MAX_STEPS)
    return route


@timer("stride")
def stride(world: World, runner: Character, route: str) -> None:
    """`route` is the room that they reached, and the steps to go. Being moved ends it."""
    room_id, *steps = route.split()
    if runner.room.id == int(room_id):
        run(world, runner, steps)


def run(world: World, runner: Character, route: list[str]) -> None:
    """Each step is a turn of its own, so that whatever waits along the way can react."""
    # A screen reader would still be reading the first room aloud when they reached the last.
    listening = Turn(world, runner, runner.rights).screen_reader
    with passing_through(world, runner if listening and route[1:] else None):
        moved = route and world.part(Dispatcher).perform(runner, route[0])
    if moved and route[1:]:
        world.timers.start(stride, runner, PULSE, " ".join([str(runner.room.id), *route[1:]]))
        runner.busy_until = max(runner.busy_until, world.clock() + 2 * PULSE)


@veto(Typed)
def take_route_for_run(world: World, typed: Typed) -> None:
    """`3n2e` needs no verb. It needs a digit, or `news` would be a walk in a circle."""
    if typed.command is None and not typed.word.isalpha() and _SPEEDWALK.fullmatch(typed.word):
        world.part(Dispatcher).perform(typed.actor, f"run {typed.word} {typed.rest}")
        raise Refused


@dataclass(slots=True)
class EnteredPortal(Act):
    wording: ClassVar[Wording] = Wording(
        actor="You step into {item}.", others="{actor} steps into {item} and is gone."
    )

    item: Item
    destination: Room


def _all_rooms(world: World) -> list[int]:
    return list(world.rooms)


def somewhere(world: World, traveler: Character) -> Room | None:
    rooms = derived(world, _all_rooms)
    picks = map(world.catalog.rooms.__getitem__, world.rng.sample(rooms, min(len(rooms), 50)))
    fit = (world.rooms[each.id] for each in picks if each.flags.isdisjoint(_NOT_AT_RANDOM))
    return next((room for room in fit if room.exits and may_enter(world, traveler, room)), None)


def enter_portal(world: World, traveler: Character, item: Item) -> None:
    portal, origin = item.proto.portal, traveler.room
    if portal is None:
        raise Refused("You cannot enter {item}.", item=item)
    if portal.door and portal.door.state != DoorState.OPEN:
        raise Refused("{item} is closed.", item=item)
    destination = somewhere(world, traveler) if portal.to is None else world.room(portal.to)
    if destination is None or portal.uses == 0:
        raise Refused("{item} leads nowhere.", item=item)

    def cross(one: Character) -> None:
        check_may_enter(world, one, destination)
        crossing = EnteredPortal(one, item, destination)
        world.propose(crossing)
        world.emit(crossing)
        transport(world, one, destination)

    cross(traveler)
    # A party counts as one use, so that none of it is stranded.
    if RoomFlag.DEATH_TRAP not in destination.proto.flags:
        bring_followers(traveler, origin, cross)
    world.tracker.commit_to()
    if portal.uses == 1 and item.present:
        echo(item.room, "{item} fades away.", item=item)
        world.destroy(item)
    elif portal.uses and item.present:
        world.alter(item, portal=replace(portal, uses=portal.uses - 1))


@dataclass(slots=True)
class Recalled(Act):
    wording: ClassVar[Wording] = Wording(
        actor="<magic>You think of home, and the world folds around you.</>",
        others="{actor} fades from sight.",
    )
    visual: ClassVar[bool] = True


def _has_way_out(world: World, room: Room) -> bool:
    exits = any(way.to in world.rooms and way.to != room.id for way in room.exits.values())
    return exits or any(item.proto.portal for item in room.items)


def recall(world: World, traveler: Character, home: Room | None = None) -> None:
    """Nothing holds them in a room that has no other way out, or they would be there for good."""
    origin, home = traveler.room, home or recall_room(world, traveler)
    if origin is home:
        raise Refused("You are already there.")
    held = RoomFlag.NO_RECALL in origin.proto.flags or Condition.CURSED in traveler.conditions
    if held and _has_way_out(world, origin):
        raise Refused("You think of home, but something holds you here.")
    recalling = Recalled(traveler)
    world.propose(recalling)
    if traveler.opponent is not None and not formulas(world).recalls_from_fight(traveler):
        raise Refused("You cannot get away from the fight like that.")
    if traveler.level > everyday(world).travel.free_recall_level:
        spend(
            world,
            traveler,
            moves=traveler.moves * everyday(world).travel.recall_cost_percent // 100,
        )
    world.emit(recalling)
    transport_with_pets(world, traveler, home)
