"""Counts what each address or name has done lately."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Final

_MAX_KEYS: Final = 50_000


class Throttle:
    """Allows a burst of `most`, and forgets one every `seconds`."""

    def __init__(self, most: int, seconds: float, clock: Callable[[], float]) -> None:
        self._most = most
        self._seconds = seconds
        self._clock = clock
        self._clean_at: OrderedDict[str, float] = OrderedDict()
        """When all will have been forgotten. The key counted longest ago is first."""

    def count(self, key: str) -> float:
        return max(0.0, self._clean_at.get(key, 0.0) - self._clock()) / self._seconds

    def exceeded(self, key: str) -> bool:
        return self.count(key) > self._most - 1

    def add(self, key: str) -> None:
        clean_at = self._clean_at
        clean_at[key] = self._clock() + min(self.count(key) + 1, self._most) * self._seconds
        clean_at.move_to_end(key)
        while len(clean_at) > _MAX_KEYS or (clean_at and not self.count(next(iter(clean_at)))):
            clean_at.popitem(last=False)
