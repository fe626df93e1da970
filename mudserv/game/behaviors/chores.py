"""Mobs that tidy, scavenge and keep hours."""

from contextlib import suppress
from itertools import islice
from typing import Final

from mudserv.engine.content.terms import Direction, DoorState, ItemFlag, ItemKind
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Item, Mob, Refused, World, act
from mudserv.game.behavior import behavior
from mudserv.game.combat.corpses import carrion_among, consume
from mudserv.game.followers.pets import purge
from mudserv.game.items.handling import take_all
from mudserv.game.odds import chance
from mudserv.game.rooms import doors

_MAX_HOARDED: Final = 30
_MAX_LOOKED_AT: Final = 50
_LEFT_ALONE: Final = frozenset({ItemFlag.FIXED, ItemFlag.QUEST})
_LITTER_COST: Final = 15
_LITTER_KINDS: Final = (ItemKind.TRASH, ItemKind.DRINK_CONTAINER)
_DEVOURS: Final = Wording(others="{actor} makes a noisy meal of {corpse}.")
_FADES: Final = Wording(others="{actor} slips away from the daylight.")


def _loose(mob: Mob) -> list[Item]:
    if len(mob.items) >= _MAX_HOARDED:
        return []
    return [
        item
        for item in islice(mob.room.items, _MAX_LOOKED_AT)
        if _LEFT_ALONE.isdisjoint(item.proto.flags) and mob.can_see(item)
    ]


@behavior("scavenger")
def scavenger(world: World, mob: Mob) -> None:
    """Now and then picks up the most valuable thing in sight."""
    if mob.room.items and chance(world, 25) and (items := _loose(mob)):
        take_all(world, mob, [max(items, key=lambda item: item.proto.cost + item.proto.coins)])


@behavior("janitor")
def janitor(world: World, mob: Mob) -> None:
    """Picks up trash and things of little worth."""
    for item in _loose(mob):
        proto = item.proto
        cheap = proto.cost + proto.coins < _LITTER_COST and proto.kind != ItemKind.KEY
        if (cheap or proto.kind in _LITTER_KINDS) and not item.items:
            take_all(world, mob, [item])
            return


@behavior("corpse_eater")
def corpse_eater(world: World, mob: Mob) -> None:
    """Eats the corpses of mobs, and leaves what they held."""
    if corpse := carrion_among(islice(mob.room.items, _MAX_LOOKED_AT)):
        act(_DEVOURS, mob, corpse=corpse)
        consume(world, corpse, spill=True)


@behavior("nocturnal")
def nocturnal(world: World, mob: Mob) -> None:
    """Leaves the world by day. A later reset brings it back."""
    if not world.sky.night:
        act(_FADES, mob)
        purge(world, mob)


@behavior("gatekeeper")
def gatekeeper(world: World, mob: Mob) -> None:
    """Opens the doors of its room by day. At night it shuts them, and locks what it can."""
    for direction in mob.room.exits:
        keep_door(world, mob, direction)


def keep_door(world: World, mob: Mob, direction: Direction) -> bool:
    """Take the next step toward how the hour wants it, if there is one that can be taken."""
    steps: dict[DoorState, doors.Action] = (
        {DoorState.OPEN: "close", DoorState.CLOSED: "lock"}
        if world.sky.night
        else {DoorState.LOCKED: "unlock", DoorState.CLOSED: "open"}
    )
    door = mob.room.exits[direction].door
    if door and not door.hidden and door.state in steps:
        with suppress(Refused):
            doors.operate(world, mob, direction, steps[door.state])
            return True
    return False
