"""Measures the server's lag and its memory."""

import resource
from collections import deque
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Final

from twisted.application.service import Service
from twisted.internet.interfaces import IDelayedCall, IReactorTime

_SAMPLE_SECONDS: Final = 0.25
_SAMPLES: Final = 240


class LagMeter(Service):
    """Measures how late the reactor runs a call."""

    def __init__(self, reactor: IReactorTime) -> None:
        self._reactor = reactor
        self._samples: deque[float] = deque([0], maxlen=_SAMPLES)
        self._call: IDelayedCall | None = None

    @property
    def worst(self) -> float:
        return max(self._samples)

    def startService(self) -> None:
        due = monotonic() + _SAMPLE_SECONDS
        self._call = self._reactor.callLater(_SAMPLE_SECONDS, self._sample, due)

    def stopService(self) -> None:
        if self._call is not None and self._call.active():
            self._call.cancel()

    def _sample(self, due: float) -> None:
        self._samples.append(max(0, monotonic() - due))
        self.startService()


def resident_memory() -> int:
    """In bytes. 0 where there is no /proc."""
    with suppress(OSError):
        return int(Path("/proc/self/statm").read_bytes().split()[1]) * resource.getpagesize()
    return 0
