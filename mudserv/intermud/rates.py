"""Bounds on what outsiders can make this server do, say and log."""

from collections.abc import Callable, Hashable
from typing import Final

from twisted.logger import Logger

_MOST_KEYS: Final = 8192


class Rate:
    """A token bucket for each key."""

    def __init__(self, burst: float, per_second: float, clock: Callable[[], float]) -> None:
        self.burst = burst
        self._per_second = per_second
        self._clock = clock
        self._buckets: dict[Hashable, tuple[float, float]] = {}

    def left(self, key: Hashable = None) -> float:
        if key not in self._buckets:
            return self.burst
        tokens, then = self._buckets[key]
        return min(self.burst, tokens + max(self._clock() - then, 0) * self._per_second)

    def take(self, key: Hashable = None, cost: float = 1) -> bool:
        left = self.left(key)
        if left < cost:
            return False
        if len(self._buckets) >= _MOST_KEYS:
            self._buckets.clear()  # Only forged addresses get here, and a total bounds those.
        self._buckets[key] = (left - cost, self._clock())
        return True


class Journal:
    """The log, held to a rate. What it leaves out is counted in the next line."""

    _log = Logger(namespace="intermud")

    def __init__(self, clock: Callable[[], float]) -> None:
        self.debugging = False
        # Apart, so that a flood of refusals cannot hide who came and went.
        self._rates = {
            "news": Rate(100, 1 / 10, clock),
            "refusals": Rate(20, 1 / 60, clock),
            "traffic": Rate(200, 10, clock),
        }
        self._left_out = dict.fromkeys(self._rates, 0)

    def news(self, text: str) -> bool:
        """Returns whether it was logged."""
        return self._write("news", text)

    def refusal(self, source: object, reason: object) -> None:
        self._write("refusals", f"Refused a message from {_named(source)}: {reason}")

    def traffic(self, way: str, party: object, message: object) -> None:
        if self.debugging:
            self._write("traffic", f"{way} {_named(party)}: {message!r}")

    def _write(self, kind: str, text: str) -> bool:
        if not self._rates[kind].take():
            self._left_out[kind] += 1
            return False
        skipped, self._left_out[kind] = self._left_out[kind], 0
        note = f" ({skipped:,} earlier lines of {kind} were left out)" if skipped else ""
        self._log.info("{text}{note}", text=text[:1200], note=note)
        return True


def _named(party: object) -> str:
    return f"{party[0]}:{party[1]}" if isinstance(party, tuple) else str(party)
