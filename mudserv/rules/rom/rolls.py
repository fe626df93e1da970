"""Chance and arithmetic as ROM has them, which its figures depend on."""

from mudserv.engine.world import World


def percent(world: World) -> int:
    """From 1 to 100."""
    return int(world.rng.random() * 100) + 1


def between(world: World, least: int, most: int) -> int:
    """Returns `least` if the bounds are the wrong way round."""
    return least + int(world.rng.random() * max(1, most - least + 1))


def over(dividend: int, divisor: int) -> int:
    """Division that rounds toward zero, as C's does."""
    return int(dividend / divisor)


def within(least: int, value: int, most: int) -> int:
    return least if value < least else most if value > most else value


def at_level(level: int, at_0: int, at_32: int) -> int:
    return at_0 + over(level * (at_32 - at_0), 32)
