"""Counts what outsiders do, so that none can take more than their share."""

from collections import Counter, OrderedDict
from collections.abc import Callable
from typing import Final

_MAX_KEYS: Final = 50_000


class LeakyBucket:
    """Allows a burst, and after it a steady rate."""

    __slots__ = ("_at", "_burst", "_per_second", "level")

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._at = self.level = 0.0

    def take(self, now: float, cost: float = 1) -> bool:
        """Returns False, and counts nothing, if `cost` does not fit."""
        level = self.level - (now - self._at) * self._per_second
        self._at = now
        if level < 0:
            level = 0.0
        fits = level + cost <= self._burst
        self.level = level + cost if fits else level
        return fits


class Throttle:
    """A leaky bucket for each address or name. Empty buckets are forgotten."""

    def __init__(self, burst: int, per_second: float, clock: Callable[[], float]) -> None:
        self._burst = burst
        self._per_second = per_second
        self._clock = clock
        self._buckets: OrderedDict[str, LeakyBucket] = OrderedDict()
        """The key that was counted longest ago is first."""

    def count(self, key: str) -> float:
        """How much of what the key has done is not yet forgotten."""
        if (bucket := self._buckets.get(key)) is None:
            return 0.0
        bucket.take(self._clock(), 0)
        return bucket.level

    def exceeded(self, key: str) -> bool:
        return self.count(key) + 1 > self._burst

    def take(self, key: str = "", cost: int = 1) -> bool:
        """Returns False, and counts nothing, if the key is over its rate."""
        buckets = self._buckets
        bucket = buckets.setdefault(key, LeakyBucket(self._burst, self._per_second))
        buckets.move_to_end(key)
        taken = bucket.take(self._clock(), cost)
        while len(buckets) > _MAX_KEYS or (buckets and not self.count(next(iter(buckets)))):
            buckets.popitem(last=False)
        return taken


class Occupancy:
    """How many places each address holds, such as connections, and how many are held in all."""

    def __init__(self) -> None:
        self.total = 0
        self._held: Counter[str] = Counter()

    def __getitem__(self, key: str) -> int:
        return self._held[key]

    def enter(self, key: str) -> None:
        self.total += 1
        self._held[key] += 1

    def leave(self, key: str) -> None:
        self.total -= 1
        self._held[key] -= 1
        if not self._held[key]:
            del self._held[key]
