"""Which numbers new entries and zones get."""

from itertools import count
from typing import Final

from mudserv.building.edits import history
from mudserv.building.model.entries import Address, header_of
from mudserv.engine.content.fields import MAX_ID
from mudserv.engine.content.references import TABLES
from mudserv.engine.content.searching import numbered_between, zones_given
from mudserv.engine.content.zone import Zone
from mudserv.engine.world import Refused, World

BLOCK: Final = 100
"""The numbers that a new zone gets."""


def free_address(world: World, kind: str, number: int | None, zone: Zone) -> Address:
    """The number asked for, in whichever zone has it; or else the next one in `zone`."""
    if kind == "zone":
        return header_of(_free_zone(world, number))
    taken = world.catalog.known[kind]
    if number is not None:
        homes = [each.id for each in zones_given(world.catalog, number, number)]
        if not homes:
            raise Refused("No zone has the number {number}.", number=number)
        if number in taken:
            raise Refused("There is already {kind} {number}.", kind=kind, number=number)
        return Address(zone.id if zone.id in homes else homes[0], kind, number)
    first, last = zone.numbers or (1, 0)
    for number in range(first, last + 1):
        if number not in taken and not (kind == "item" and _was_used(world, number)):
            return Address(zone.id, kind, number)
    raise Refused(
        "Zone {zone} has no free {kind} number. An admin can set <command>zedit {zone} numbers</>.",
        zone=zone.id,
        kind=kind,
    )


def numbers_for(
    world: World, zone_id: int, blocks: int = 1, item_offsets: tuple[int, ...] = ()
) -> tuple[int, int]:
    """The first free run, from the hundred that goes with the zone's own number.

    `item_offsets` tell where in it items will stand from the start.
    """
    for first in range(zone_id * BLOCK, MAX_ID - blocks * BLOCK, BLOCK):
        last = first + blocks * BLOCK - 1
        items = (first + offset for offset in item_offsets)
        if _are_free(world, first, last) and not any(_was_used(world, each) for each in items):
            return first, last
    raise Refused("No numbers that high can be given to a zone.")


def _free_zone(world: World, wanted: int | None) -> int:
    zones = world.catalog.zones
    if wanted is None:
        unused = (number for number in count(1) if number not in zones)
        return next(n for n in unused if _are_free(world, n * BLOCK, (n + 1) * BLOCK - 1))
    if wanted in zones:
        raise Refused("There is already zone {number}.", number=wanted)
    return wanted


def _are_free(world: World, first: int, last: int) -> bool:
    used = (each for kind in TABLES for each in numbered_between(world.catalog, kind, first, last))
    return not (zones_given(world.catalog, first, last) or any(used))


def _was_used(world: World, item: int) -> bool:
    """A player may still have a deleted item, which would turn into the new one."""
    return history.has_edits(world, history.trail_of(Address(0, "item", item)))
