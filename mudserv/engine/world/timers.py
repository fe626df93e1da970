"""Things that happen later.

A timer is data: a kind, an entity and a time. It can be carried over a restart. Timers wait in
buckets of one beat, so an idle world costs nothing.
"""

import heapq
from collections import deque
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, Final, Generic, TypeVar

from msgspec import Struct

from mudserv.engine.world.entities import Entity, Mob, Timer
from mudserv.engine.world.rulebook import Declaration

PULSE: Final = 0.1
"""Seconds: the shortest wait, without which a timer that restarts itself could run for ever."""
BEAT: Final = PULSE / 5
"""Timers are due to the nearest beat. A whole pulse's at once would keep replies waiting."""
_SPARE_BEATS: Final = 1000
_NOBODY: Final = Entity(id=-1, present=False)

E_contra = TypeVar("E_contra", bound=Entity, contravariant=True)
E = TypeVar("E", bound=Entity)


@lru_cache(maxsize=1024)
def _names(kind: str, tag: str) -> tuple[str, str, str]:
    """The kind, the tag and the key, as strings that thousands of timers can share."""
    return kind, tag, f"{kind}:{tag}" if tag else kind


class TimerKind(Declaration, Struct, Generic[E_contra], frozen=True):
    name: str
    handler: Callable[[Any, E_contra, str], None]
    """Given the world, the entity and the tag."""
    stored: bool


class Timers:
    def __init__(self, kinds: Iterable[TimerKind[Any]], clock: Callable[[], float]) -> None:
        self.kinds: dict[str, TimerKind[Any]] = {}
        for kind in kinds:
            if self.kinds.setdefault(kind.name, kind) is not kind:
                raise ValueError(f"two kinds of timer are called {kind.name!r}")
        self._clock = clock
        self._buckets: dict[int, dict[Timer, None]] = {}
        self._beats: list[int] = []
        """A heap of the buckets' keys, and of some whose buckets have been emptied."""
        self._due: deque[Timer] = deque()

    def start(self, kind: TimerKind[E], entity: E, seconds: float, tag: str = "") -> None:
        """Replaces any timer that the entity has of this kind and tag."""
        if not entity.present and isinstance(entity, Mob):
            return  # It never comes back, and the timer would only keep it in memory.
        self.add(Timer(kind.name, entity, self._clock() + max(seconds, PULSE), tag))

    def add(self, new: Timer) -> None:
        new.kind, new.tag, new.key = _names(new.kind, new.tag)
        if new.entity.timers is None:
            new.entity.timers = {}
        if old := new.entity.timers.get(new.key):
            self._unschedule(old)
        new.entity.timers[new.key] = new
        beat = new.beat = round(new.due / BEAT)
        if beat not in self._buckets:
            if len(self._beats) > 2 * len(self._buckets) + _SPARE_BEATS:
                self._beats = sorted(self._buckets)
            self._buckets[beat] = {}
            heapq.heappush(self._beats, beat)
        self._buckets[beat][new] = None

    def cancel(self, kind: TimerKind[E], entity: E, tag: str = "") -> None:
        if entity.timers and (old := entity.timers.pop(_names(kind.name, tag)[2], None)):
            self._unschedule(old)

    def cancel_all(self, entity: Entity) -> None:
        for old in (entity.timers or {}).values():
            self._unschedule(old)
        entity.timers = None

    def stand_still(self, entity: Entity) -> None:
        """They will never fire, and keep no hold on the entity, but can still be saved with it."""
        for old in (entity.timers or {}).values():
            self._unschedule(old)
            old.entity = _NOBODY

    def _unschedule(self, old: Timer) -> None:
        """At once: each drop starts a timer of a day, and those that are replaced would pile up."""
        if (bucket := self._buckets.get(old.beat)) is not None:
            bucket.pop(old, None)
            if not bucket:
                del self._buckets[old.beat]

    def remaining(self, kind: TimerKind[E], entity: E, tag: str = "") -> float | None:
        """Seconds to go, or None if it is not running."""
        found = entity.timers.get(_names(kind.name, tag)[2]) if entity.timers else None
        return None if found is None else max(0.0, found.due - self._clock())

    @property
    def next_due(self) -> float | None:
        """No timer is due sooner."""
        if self._due:
            return self._clock()
        return self._beats[0] * BEAT if self._beats else None

    def pop_due(self) -> Timer | None:
        now = round(self._clock() / BEAT)
        while self._beats and self._beats[0] <= now:
            self._due += self._buckets.pop(heapq.heappop(self._beats), ())
        while self._due:
            due = self._due.popleft()
            running = due.entity.timers
            if due.entity.present and running and running.get(due.key) is due:
                del running[due.key]
                return due
        return None
