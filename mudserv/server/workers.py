"""Threads for work that would hold the reactor.

Twisted's own pool leaves a reference cycle for each call. One that is under way at a collection
of the young becomes old, and at ten a second those add up.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from twisted.internet.defer import Deferred

T = TypeVar("T")


class Workers:
    def __init__(
        self, reactor: Any, count: int, name: str, prepare: Callable[[], object] | None = None
    ) -> None:
        self._reactor = reactor
        self._new_pool = partial(ThreadPoolExecutor, count, name, prepare)
        self._pool = self._new_pool()

    def run(self, work: Callable[..., T], *arguments: object) -> Deferred[T]:
        outcome: Deferred[T] = Deferred()
        # Not sooner: twistd forks to become a daemon, and a thread would be left behind.
        self._reactor.callWhenRunning(self._submit, partial(work, *arguments), outcome)
        return outcome

    def stop(self) -> None:
        """Once the work in hand is done."""
        self._pool.shutdown()

    def end_threads(self) -> None:
        """As `stop`, but further work starts new ones."""
        self.stop()
        self._pool = self._new_pool()

    def _submit(self, work: Callable[[], T], outcome: Deferred[T]) -> None:
        report = partial(self._reactor.callFromThread, _settle, outcome)
        self._pool.submit(work).add_done_callback(report)


def _settle(outcome: Deferred[T], done: Future[T]) -> None:
    if (error := done.exception()) is None:
        outcome.callback(done.result())
    else:
        outcome.errback(error)
