"""Commits batches in order, and keeps trying when it cannot.

One commit is under way at a time. Whatever arrives meanwhile is merged into the next, so a burst
of changes shares one wait for the disk.
"""

from collections.abc import Callable
from dataclasses import field
from typing import Any, Final

from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.python.failure import Failure

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.server.store.batch import Batch

LINGER: Final = 1.0
"""Seconds for which changes that nobody waits for are gathered."""
LINGERING_ROWS: Final = 2_000
"""More would keep the next durable change waiting."""
RETRY: Final = 1.0
STALLED: Final = 10.0
"""Seconds after which a commit that has not returned counts as trouble."""
MAX_ROWS: Final = 100_000
"""A longer backlog counts as trouble."""


@dataclass(slots=True)
class _Pending:
    batch: Batch = field(default_factory=Batch)
    waiters: list[Deferred[None]] = field(default_factory=list)
    urgent: bool = False

    def wait(self) -> Deferred[None]:
        self.waiters.append(Deferred())
        return self.waiters[-1]


class Writer:
    """`report` is given the reason why saving does not work, or None when it does."""

    def __init__(
        self,
        commit: Callable[[Batch], Deferred[Any]],
        clock: IReactorTime,
        report: Callable[[str | None], None],
    ) -> None:
        self._commit = commit
        self._clock = clock
        self._report = report
        self._next = _Pending()
        self._current: _Pending | None = None
        self._failed = False
        self._call: IDelayedCall | None = None
        self.commits = 0
        self.seconds = 0.0
        """Spent on them."""

    @property
    def unsaved(self) -> list[Batch]:
        """Oldest first."""
        return [pending.batch for pending in (self._current, self._next) if pending]

    def add(self, batch: Batch, *, urgent: bool) -> Deferred[None]:
        pending = self._next
        pending.batch.add(batch)
        pending.urgent |= urgent or len(pending.batch) >= LINGERING_ROWS
        saved = pending.wait()
        if self._current is not None and len(pending.batch) > MAX_ROWS:
            self._report("the disk cannot keep up")
        self._proceed()
        return saved

    def flush(self) -> Deferred[None]:
        if self._next.waiters:
            return self.add(Batch(), urgent=True)
        return succeed(None) if self._current is None else self._current.wait()

    def stop(self) -> None:
        self._schedule(None)

    def _proceed(self) -> None:
        if self._current is not None or self._failed:
            return
        if self._next.urgent:
            self._begin()
        elif self._next.waiters and self._call is None:
            self._schedule(LINGER, self._begin)

    def _begin(self) -> None:
        current, self._next = self._next, _Pending()
        self._current = current
        self._schedule(STALLED, lambda: self._report("the disk does not answer"))
        self._commit(current.batch).addBoth(self._end, current, self._clock.seconds())

    def _end(self, result: object, ended: _Pending, began_at: float) -> None:
        self._current = None
        self._failed = isinstance(result, Failure)
        if isinstance(result, Failure):
            ended.batch.add(self._next.batch)
            ended.waiters += self._next.waiters
            self._next = ended
            self._schedule(RETRY, self._begin)
            self._report(result.getErrorMessage() or repr(result.value))
            return
        self._schedule(None)
        self.commits += 1
        self.seconds += self._clock.seconds() - began_at
        self._report(None)
        for waiter in ended.waiters:
            waiter.callback(None)
        self._proceed()

    def _schedule(self, seconds: float | None, action: Callable[[], None] = lambda: None) -> None:
        if self._call is not None and self._call.active():
            self._call.cancel()
        self._call = None if seconds is None else self._clock.callLater(seconds, action)
