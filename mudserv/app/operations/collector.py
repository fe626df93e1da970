"""Keeps the garbage collector from stopping the game.

Left alone, Python looks over every object whenever enough have come and gone, which with 10,000
players takes half a second. It also lets the young generations grow without bound while as many
objects die as are made. Here the young are collected little and often. The old are collected in
short steps, and only once memory has grown faster than the game.
"""

import gc
import sys
from collections.abc import Generator, Sized
from math import inf
from typing import Final

from twisted.application.service import Service
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.internet.task import LoopingCall
from twisted.logger import Logger

from mudserv.app.operations.full_collection import full_collection

YOUNG_SECONDS: Final = 0.5
"""Between collections of the young, in a quiet game. In a busy one they come sooner."""
REVIEW_SECONDS: Final = 60.0
STEP_SECONDS: Final = 0.01

_LEAST_YOUNG_SECONDS: Final = 0.01
_YOUNG_AT_ONCE: Final = 1500
"""Objects, which take under a millisecond to look over."""
_GROWTH: Final = 1.25
"""Listing the garbage is the one step that cannot be divided, so little may gather."""
_THRESHOLDS: Final = (100_000, 1, 2**31 - 1)
"""Python's own collections are a backstop: none in the middle of a broadcast, and no full one."""


class Collector(Service):
    """`living` is what memory is expected to grow with: the characters and items in the game."""

    _log = Logger()

    def __init__(self, reactor: IReactorTime, living: Sized) -> None:
        self._reactor = reactor
        self._living = living
        self._leanest = inf
        self._usual_thresholds = gc.get_threshold()
        self._young: IDelayedCall | None = None
        self._review = LoopingCall(self._collect_if_bloated)
        self._steps = LoopingCall(self._step)
        self._review.clock = self._steps.clock = reactor
        self._collection: Generator[None, None, int] | None = None

    def startService(self) -> None:
        gc.set_threshold(*_THRESHOLDS)
        self._schedule_young(YOUNG_SECONDS)
        self._review.start(REVIEW_SECONDS)

    def stopService(self) -> None:
        if self._collection is not None:
            self._collection.close()
        gc.set_threshold(*self._usual_thresholds)
        if self._young is not None and self._young.active():
            self._young.cancel()
        for call in (self._review, self._steps):
            if call.running:
                call.stop()

    def collect(self) -> None:
        """Begin a full collection, unless one is under way."""
        if not self._steps.running:
            self._collection = full_collection()
            self._steps.start(STEP_SECONDS, now=False)

    def _schedule_young(self, seconds: float) -> None:
        self._young = self._reactor.callLater(seconds, self._collect_young, seconds)

    def _collect_young(self, seconds: float) -> None:
        """`seconds` have passed since the last time."""
        if not self._steps.running:
            seconds *= _YOUNG_AT_ONCE / (len(gc.get_objects(0)) + 1)
            gc.collect(1)
        self._schedule_young(min(max(seconds, _LEAST_YOUNG_SECONDS), YOUNG_SECONDS))

    def _step(self) -> None:
        assert self._collection is not None
        try:
            next(self._collection)
        except StopIteration as end:
            self._steps.stop()
            self._leanest = self._blocks_each()
            self._log.info("A full collection freed {count} objects", count=end.value)

    def _collect_if_bloated(self) -> None:
        blocks = self._blocks_each()
        self._leanest = min(self._leanest, blocks)
        if blocks > _GROWTH * self._leanest:
            self.collect()

    def _blocks_each(self) -> float:
        return sys.getallocatedblocks() / (len(self._living) + 1)
