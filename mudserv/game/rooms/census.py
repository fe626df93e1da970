"""Counts the copies of a prototype for a reset's limit, as though every zone had been stocked.

A zone is stocked only when it is first needed. Until then the catalog's plan says how many copies
it holds, and those count against every limit.
"""

from collections import Counter
from typing import ClassVar

from mudserv.engine.world import Facet, World


class FirstStocking(Facet):
    """The sky's: the game as it was at its start, which is when all zones count as stocked."""

    key: ClassVar[str] = "first_stocking"

    at: float = 0
    lying: dict[int, int] = {}
    """How many of each item players had left on floors and in houses."""


def suppliers(world: World, kind: str, number: int) -> list[tuple[int, int]]:
    """The zones that may be stocked with it, in order, each with the copies that it is sure of."""
    directory = world.catalog.plan.suppliers.get(kind)
    return directory.rows(number) if directory else []


class Census:
    """For a reset of a zone that has been stocked before."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.lucky = False
        """Set once the reset has won a roll of the dice, and so may load more than was planned."""

    def copies(self, kind: str, number: int) -> int:
        world = self._world
        present = len((world.mobs_of if kind == "mob" else world.items_of).get(number, ()))
        if not (unstocked := world.zones.absent):
            return present
        return present + sum([n for zone, n in suppliers(world, kind, number) if zone in unstocked])

    def note(self, kind: str, number: int, change: int) -> None:
        """The reset has made a copy, or taken one away."""


class FirstCensus(Census):
    """For a zone's first reset. What players have done since the start does not bear on it."""

    def __init__(self, world: World, zone_id: int) -> None:
        super().__init__(world)
        self._zone_id = zone_id
        self._lying = world.sky.facet(FirstStocking).lying
        self._made = Counter[tuple[str, int]]()

    def copies(self, kind: str, number: int) -> int:
        made = self._made[kind, number]
        count = made + (self._lying.get(number, 0) if kind == "item" else 0)
        for zone_id, share in suppliers(self._world, kind, number):
            if zone_id == self._zone_id:
                # A copy beyond the zone's share may have gone to any other zone, also a later one.
                unplanned = self.lucky and made >= share
                return max(count, super().copies(kind, number)) if unplanned else count
            count += share
        return super().copies(kind, number)

    def note(self, kind: str, number: int, change: int) -> None:
        self._made[kind, number] += change
