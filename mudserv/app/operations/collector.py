"""Keeps the garbage collector from stopping the game.

Left alone, Python looks over every object whenever enough have come and gone, which with 10,000
players takes half a second. It also lets the young generations grow without bound while as many
objects die as are made. Here the young are collected little and often, and the old only once
there is a sign that half of memory is garbage.
"""

import gc
import sys
from collections.abc import Sized
from math import inf
from typing import Final

from twisted.application.service import Service
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall
from twisted.logger import Logger

YOUNG_SECONDS: Final = 0.1
REVIEW_SECONDS: Final = 60.0

_THRESHOLDS: Final = (100_000, 1, 2**31 - 1)
"""Python's own collections are a backstop: none in the middle of a broadcast, and no full one."""


class Collector(Service):
    """`living` is what memory is expected to grow with: the characters and items in the game."""

    _log = Logger()

    def __init__(self, reactor: IReactorTime, living: Sized) -> None:
        self._living = living
        self._leanest = inf
        self._usual_thresholds = gc.get_threshold()
        self._young = LoopingCall(gc.collect, 1)
        self._review = LoopingCall(self._collect_if_bloated)
        self._young.clock = self._review.clock = reactor

    def startService(self) -> None:
        gc.set_threshold(*_THRESHOLDS)
        self._young.start(YOUNG_SECONDS, now=False)
        self._review.start(REVIEW_SECONDS)

    def stopService(self) -> None:
        gc.set_threshold(*self._usual_thresholds)
        for call in (self._young, self._review):
            if call.running:
                call.stop()

    def _collect_if_bloated(self) -> None:
        if self._blocks_each() > 2 * self._leanest:
            self._log.info("A full collection freed {count} objects", count=gc.collect())
            self._leanest = inf
        self._leanest = min(self._leanest, self._blocks_each())

    def _blocks_each(self) -> float:
        return sys.getallocatedblocks() / (len(self._living) + 1)
