"""Luck."""

from mudserv.engine.world import World


def chance(world: World, percent: float) -> bool:
    return world.rng.random() * 100 < percent
