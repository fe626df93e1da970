"""The order in which outboxes are flushed, when there are more than one slice has time for."""

from collections import deque
from collections.abc import Callable
from itertools import filterfalse
from typing import Final

from mudserv.engine.world.output import Outbox
from mudserv.server.sessions.write_queue import WriteQueue

_STEP: Final = 32
"""Outboxes, between looks at the clock."""
_MAX_OVERTAKERS: Final = 256


class FlushQueue:
    def __init__(self, writes: WriteQueue, on_fault: Callable[[Exception], None]) -> None:
        self._writes = writes
        self._on_fault = on_fault
        self.waiting: deque[Outbox] = deque()
        self._overtakers = 0
        """How many have been put at the front since the last flush."""

    def add(self, outboxes: list[Outbox]) -> None:
        waiting, count = self.waiting, len(outboxes)
        if not waiting:
            waiting += outboxes
        elif 4 * count < len(waiting) and self._overtakers + count <= _MAX_OVERTAKERS:
            # A few replies do not wait behind a line to thousands.
            waiting.extendleft(reversed(outboxes))
            self._overtakers += count
        else:
            # Once each, or the line would grow for as long as talk outran flushing.
            waiting += filterfalse(set(waiting).__contains__, outboxes)

    def add_last(self, outboxes: list[Outbox]) -> None:
        self.waiting += outboxes

    def flush(self, seconds: float, stopwatch: Callable[[], float]) -> None:
        waiting, deadline = self.waiting, stopwatch() + seconds
        # However late it is, so that a stream of overtakers cannot starve the rest.
        owed, self._overtakers = self._overtakers + _STEP, 0
        while waiting and (owed > 0 or stopwatch() < deadline):
            owed -= _STEP
            try:
                self._flush_some()
            except Exception as fault:
                self._on_fault(fault)

    def _flush_some(self) -> None:
        waiting = self.waiting
        self._writes.held = True
        try:
            for _ in range(min(len(waiting), _STEP)):
                waiting.popleft().reader.flush()
        finally:
            self._writes.release()
