"""The game's clock, as scripts wait for it."""

from mudserv.game.calendar import HOUR, hour_of, strike
from mudserv.world import World


def seconds_until(world: World, hour: float) -> float:
    """Until the clock next shows it, and a moment more, so that the hour has been struck."""
    now = hour_of(world) + 1 - (world.timers.remaining(strike, world.sky) or HOUR) / HOUR
    return (hour - now) % 24 * HOUR + 0.5
