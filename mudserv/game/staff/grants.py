"""Which zones a builder has been given. Admins and owners have them all."""

from typing import ClassVar

from mudserv.engine.dispatch import Turn
from mudserv.engine.world import (
    CharacterRemoved,
    Facet,
    Refused,
    Rights,
    World,
    reaction,
)


class Grant(Facet):
    """A record by character id, so that it can be given to someone who is away."""

    key: ClassVar[str] = "grants"

    zones: list[int] = []


class Leash(Facet):
    """By trigger id. A script that a builder wrote reaches no further than they could."""

    key: ClassVar[str] = "leashes"

    zones: list[int] = []


def zones_of(world: World, name: str) -> list[int]:
    grant = world.records.get(Grant, str(world.roster.id_of(name)))
    return grant.zones if grant else []


def set_zones(world: World, name: str, zones: set[int]) -> None:
    """The name must be a character's."""
    _store(world, str(world.roster.id_of(name)), zones)


def _store(world: World, key: str, zones: set[int]) -> None:
    if zones:
        world.records.put(key, Grant(sorted(zones)))
    else:
        world.records.delete(Grant, key)


def all_grants(world: World) -> dict[str, list[int]]:
    """By the builder's name."""
    grants = {int(key): each for key, each in world.records.all(Grant).items() if key.isdecimal()}
    return {name: each.zones for key, each in grants.items() if (name := world.roster.name_of(key))}


def unassign_everyone(world: World, zone_id: int) -> None:
    for name, zones in all_grants(world).items():
        if zone_id in zones:
            set_zones(world, name, set(zones) - {zone_id})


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
    _store(world, str(removal.id), set())
