"""Getting about."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from mudserv.engine.content.terms import Direction, Position
from mudserv.engine.dispatch import Command, Dispatcher, Turn, command_source, commands_under
from mudserv.engine.world import Refused, Rights, World
from mudserv.game.movement.moving import walk
from mudserv.game.rooms import doors
from mudserv.game.rooms.exits import is_closed, obvious_exits
from mudserv.game.targets import find, names, reachable
from mudserv.game.travel import shortcuts

command = commands_under("moving")

_STANDING: Final = Position.STANDING
_DOOR_HELP: Final[dict[doors.Action, str]] = {
    "open": "Open a door or a container.",
    "close": "Close a door or a container.",
    "lock": "Lock a door or a container. You need its key with you.",
    "unlock": "Unlock a door or a container. You need its key with you.",
    "pick": "Try to unlock a door or a container without its key. Thieves learn this.",
}


def _go(direction: Direction, turn: Turn) -> None:
    walk(turn.world, turn.actor, direction)


@command_source
def direction_commands(world: World) -> Iterator[Command]:
    for direction, entry in world.terms.directions.items():
        yield Command(
            verb=direction.value,
            handler=partial(_go, direction),
            help=f"Walk {direction}. See also <command>help movement</>.",
            topic="moving",
            aliases=(entry.short,) if entry.short not in ("", direction) else (),
            position=_STANDING,
            in_fight=False,
        )


def _operate(action: doors.Action, turn: Turn, what: str) -> None:
    if action == "pick" and what.lower().startswith("up "):
        turn.world.part(Dispatcher).perform(turn.actor, f"get {what[3:]}", turn.rights)
        return
    doors.operate(
        turn.world, turn.actor, doors.find_door(turn.world, turn.actor, what, action), action
    )


DOORS = tuple(
    Command(
        verb=action,
        pattern="<what:text>",
        handler=partial(_operate, action),
        help=f"{summary}\n\nName it, or give its direction: <command>{action} gate</>, "
        f"<command>{action} down</>.",
        topic="moving",
        aliases={"open": ("o",), "close": ("cl",)}.get(action, ()),
        position=Position.RESTING,
        in_fight=action != "pick",
    )
    for action, summary in _DOOR_HELP.items()
)


@command(
    "run <route:text>", aliases=("go", "walk", "speedwalk"), position=_STANDING, in_fight=False
)
def run(turn: Turn, route: str) -> None:
    """Walk a whole route: <command>run 3n2e</>, or just <command>3n2e</>.

    Put spaces between the legs to use diagonals: <command>run 3n ne up</>. You stop at the first
    thing in your way.
    """
    shortcuts.run(
        turn.world,
        turn.actor,
        [way.value for way in shortcuts.parse_route(turn.world.terms, route)],
    )


def _cross_threshold(turn: Turn, *, outdoors: bool) -> None:
    world, room = turn.world, turn.actor.room
    if room.outdoors == outdoors:
        raise Refused("You are already outdoors." if outdoors else "What do you want to enter?")
    for direction, way in sorted(obvious_exits(world, room), key=lambda pair: is_closed(pair[1])):
        if (beyond := world.room(way.to)) and beyond.outdoors == outdoors:
            return walk(world, turn.actor, direction)
    raise Refused("You see no way out from here." if outdoors else "You see no way in from here.")


@command("enter [<what:text>]", position=_STANDING, in_fight=False)
def enter(turn: Turn, what: str = "") -> None:
    """Go through a portal or a door. Alone, it takes the nearest way indoors."""
    world, actor = turn.world, turn.actor
    if not what:
        return _cross_threshold(turn, outdoors=False)
    if portal := find(actor, what, [item for item in reachable(actor) if item.proto.portal]):
        return shortcuts.enter_portal(world, actor, portal)
    for direction, way in obvious_exits(world, actor.room):
        if names(f"{way.keywords} {direction}", what):
            return walk(world, actor, direction)
    if item := find(actor, what, reachable(actor)):
        return shortcuts.enter_portal(world, actor, item)
    raise Refused("You see no '{what}' to enter.", what=what)


@command("leave", position=_STANDING, in_fight=False)
def leave(turn: Turn) -> None:
    """Take the nearest way outdoors."""
    _cross_threshold(turn, outdoors=True)


@command("recall", aliases=("rec", "/"), users=Rights.PLAYER, position=_STANDING)
def recall(turn: Turn) -> None:
    """Return to a safe place, with your pets. It tires all but newcomers, and a curse stops it."""
    shortcuts.recall(turn.world, turn.actor)
