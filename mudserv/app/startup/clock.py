"""A clock for the reactor that runs on evenly when the machine's date is set."""

import time
from typing import Any


def use_steady_clock(reactor: Any, offset: float | None) -> None:
    """Twisted schedules by the wall clock, so a step of it would stall or rush every timer.

    This clock starts at the date, since times that are read from it get stored. A hot restart
    passes on the old process's `clock_offset`, and so the same clock.
    """
    monotonic = time.monotonic
    start = time.time() - monotonic() if offset is None else offset
    reactor.seconds = lambda: start + monotonic()


def clock_offset(reactor: Any) -> float:
    """How far the reactor's clock is ahead of the system's monotonic one."""
    return float(reactor.seconds()) - time.monotonic()
