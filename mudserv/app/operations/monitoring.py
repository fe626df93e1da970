"""Measures the server's lag and its memory."""

import resource
from collections import deque
from contextlib import suppress
from math import inf
from pathlib import Path
from time import monotonic
from typing import Final

from mudserv.engine.world.timers import PULSE

_SAMPLES: Final = round(60 / PULSE)


class LagMeter:
    """Measures how late the pulses of the last minute came."""

    def __init__(self) -> None:
        self._samples: deque[float] = deque([0], maxlen=_SAMPLES)
        self._due = inf

    @property
    def worst(self) -> float:
        return max(self._samples)

    def note_pulse(self) -> None:
        now = monotonic()
        self._samples.append(max(0, now - self._due))
        self._due = now + PULSE


def resident_memory() -> int:
    """In bytes. 0 where there is no /proc."""
    with suppress(OSError):
        return int(Path("/proc/self/statm").read_bytes().split()[1]) * resource.getpagesize()
    return 0
