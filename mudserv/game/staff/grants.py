"""Which zones a builder has been given. Admins and owners have them all."""

from typing import ClassVar

from mudserv.engine.dispatch import Turn
from mudserv.engine.world import (
    CharacterRemoved,
    CharacterRenamed,
    Facet,
    Refused,
    Rights,
    World,
    reaction,
)


class Grant(Facet):
    """Kept by lower-case name, so that it can be given to someone who is away."""

    key: ClassVar[str] = "grants"

    zones: list[int] = []


class Leash(Facet):
    """By trigger id. A script that a builder wrote reaches no further than they could."""

    key: ClassVar[str] = "leashes"

    zones: list[int] = []


def zones_of(world: World, name: str) -> list[int]:
    grant = world.records.get(Grant, name.lower())
    return grant.zones if grant else []


def set_zones(world: World, name: str, zones: set[int]) -> None:
    if zones:
        world.records.put(name.lower(), Grant(sorted(zones)))
    else:
        world.records.delete(Grant, name.lower())


def unassign_everyone(world: World, zone_id: int) -> None:
    for name, grant in world.records.all(Grant).items():
        if zone_id in grant.zones:
            set_zones(world, name, set(grant.zones) - {zone_id})


def may_build(turn: Turn, zone_id: int) -> bool:
    if turn.rights & Rights.ADMIN:
        return True
    return bool(turn.rights & Rights.BUILDER) and zone_id in zones_of(turn.world, turn.actor.name)


def check_may_build(turn: Turn, zone_id: int) -> None:
    """For resolvers."""
    if not may_build(turn, zone_id):
        raise Refused("Zone {zone} is not assigned to you.", zone=zone_id)


@reaction(CharacterRemoved)
def revoke(world: World, removal: CharacterRemoved) -> None:
    set_zones(world, removal.name, set())


@reaction(CharacterRenamed)
def carry_over(world: World, renaming: CharacterRenamed) -> None:
    zones = set(zones_of(world, renaming.old))
    set_zones(world, renaming.old, set())
    set_zones(world, renaming.new, zones)
