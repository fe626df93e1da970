"""Gives the game its turns, and the reactor its share of time.

Work is done in slices of about half a millisecond. A slice runs due timers and queued commands,
hands what they changed to the store, and flushes each outbox once.
"""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter
from typing import Final, Protocol, cast

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.internet.task import LoopingCall

from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Character, Refused, Started, World
from mudserv.engine.world.output import CROWD, Outbox
from mudserv.engine.world.timers import PULSE
from mudserv.engine.world.turns import LongJobs
from mudserv.server.limits import Limits
from mudserv.server.sessions.flush_queue import FlushQueue
from mudserv.server.sessions.write_queue import WriteQueue
from mudserv.server.storage import Storage

SLICE: Final = 0.0005
"""Seconds for turns. Flushing has twice as many, so that a full room seldom takes two passes."""

# Changes that are not durable are saved when this old or this many.
_RIDE_ALONG_SECONDS: Final = 1.0
_RIDE_ALONG_CHANGES: Final = 100


class Scheduled(Protocol):
    """What the scheduler needs of a session."""

    queue: deque[str] | None

    def ready(self, now: float) -> bool: ...

    def take_turn(self, line: str) -> None: ...

    def hold(self, batch: int) -> None: ...


@dataclass(slots=True)
class _AfterCommit:
    """Reads an outbox of its own, and so gets its turn when those ahead have been flushed."""

    flush: Callable[[], None]


def _drained(by_batch: dict[int, list[Outbox]]) -> list[Outbox]:
    """While saving fails, all wait for the latest batch, so that the lists do not mount up."""
    return [outbox for batch in list(by_batch) for outbox in by_batch.pop(batch)]


class Scheduler:
    def __init__(self, world: World, store: Storage, reactor: IReactorTime, limits: Limits) -> None:
        self.world = world
        self.store = store
        self.reactor = reactor
        self.limits = limits
        self.dispatcher = world.part(Dispatcher)
        self.committed = 0
        """The number of the latest batch that is on disk."""
        self.paused = False
        """While set, no timer or queued command runs. Saving and flushing go on."""
        self.crowded = False
        """Set while much input waits. It is cheaper to take all the turns, and then all flushes."""
        self.writes = WriteQueue()
        self.stopwatch: Callable[[], float] = perf_counter
        """Measures the slices."""
        self.on_pulse: set[Callable[[], object]] = set()
        """Periodic work, run as turns. It is not worth waking an idle process a second time."""
        self._lone_slices = 0
        """Since the last flush. Delayed calls and datagrams come in floods too, unannounced."""
        self._submitted = 0
        self._saved_at = 0.0
        self._queued: deque[Scheduled] = deque()
        self._blocked: list[Scheduled] = []
        """Queued, but lagged, paused or over their rate: tried again at the next pulse."""
        self._unflushed = FlushQueue(self.writes, world.turns.on_fault)
        self._holding: dict[int, list[Outbox]] = {}
        self._unstuck = False
        """Whether those held have been flushed since saving failed."""
        self._sequels: list[Outbox] = []
        self._held_sequels: dict[int, list[Outbox]] = {}
        self._gradual: deque[Iterator[object]] = deque()
        self._next_slice: IDelayedCall | None = None
        self._alarm: IDelayedCall | None = None
        self._pulse = LoopingCall(self.pulse)
        self._pulse.clock = reactor
        world.provide(LongJobs, self)

    def start(self, *, restarted: bool = False) -> None:
        self.run(self.world.emit, Started(restarted))
        self._pulse.start(PULSE, now=False)

    def stop(self) -> None:
        if self._pulse.running:
            self._pulse.stop()
        for call in (self._next_slice, self._alarm):
            if call is not None:
                call.cancel()
        self._next_slice = self._alarm = None

    @property
    def idle(self) -> bool:
        """Whether every turn that can run has run, and its output has gone."""
        return self._next_slice is None and not self._holding and not self.bystanders_wait

    @property
    def bystanders_wait(self) -> bool:
        post = self.world.pending_output
        return bool(post.new_waiting or post.waiting)

    def run(self, action: Callable[..., object], *arguments: object) -> None:
        """Run `action` as a turn, now. This is how anything outside the game gets into it."""
        world = self.world
        world.turns.run(action, *arguments)
        post = world.pending_output
        if self.crowded or self._sequels or (post.open_feeds and post.reaches_crowd):
            self.flush_soon()
        elif len(post.touched) == 1 and not (post.open_feeds or world.tracker.durable):
            # Nobody else need be told yet, so there is nothing to share by waiting.
            if post.new_waiting or post.waiting:
                post.catch_up()
            post.touched.popitem()[0].reader.flush()
        else:
            # A slice of its own, so that no turn's reply waits for the commit of another's change.
            self._lone_slices += 1
            if self._lone_slices < CROWD:
                self._end_slice()
            self.flush_soon()

    def attempt(self, action: Callable[[], object], refused: Callable[[Refused], object]) -> None:
        """Run `action` as a turn for someone who awaits an answer. A fault is a refusal to them."""

        def guarded() -> None:
            try:
                action()
            except Refused as refusal:
                refused(refusal)
            except Exception as fault:
                self.world.turns.on_fault(fault)
                refused(Refused("Something went wrong. It has been logged."))

        self.run(guarded)

    def run_for(self, asker: Character, action: Callable[[], object]) -> None:
        """Run a request that is not a typed line. It may be refused as a command may."""
        self.attempt(self.world.tracker.refusable()(action), lambda refusal: refusal.tell(asker))

    def run_in_slices(self, steps: Iterator[object], *, at_once: bool = True) -> None:
        """From inside a turn: take these steps, in as many turns as they need.

        One job follows another, so that all hear of a shutdown before they hear it called off.
        """
        self._gradual.append(steps)
        self.flush_soon()
        if at_once and len(self._gradual) == 1:
            self._take_steps()

    def _take_steps(self) -> None:
        jobs, deadline = self._gradual, self.stopwatch() + SLICE
        # Out of line while it runs, so that one which raises is dropped.
        steps = jobs.popleft()
        for _ in steps:
            if self.stopwatch() > deadline:
                jobs.appendleft(steps)
                return

    def run_afterward(self, action: Callable[..., object], *arguments: object) -> None:
        """Run `action` as a turn, once what has happened so far is safe on disk and has been told.

        This is how to vouch for something to the outside. Such turns keep their order.
        """
        sequel = _AfterCommit(partial(self._run_sequel, action, *arguments))
        self._sequels.append(Outbox(self.world.pending_output, sequel))
        self.flush_soon()

    def _run_sequel(self, action: Callable[..., object], *arguments: object) -> None:
        self.writes.release()
        world = self.world
        world.turns.run(action, *arguments)
        # A flush is under way, and may yet come to those whom this turn has told.
        if world.tracker.durable and (
            world.pending_output.touched or world.pending_output.open_feeds
        ):
            self._end_slice()

    def flush_soon(self) -> None:
        """After the reactor's current pass, so that all the input in it shares one flush."""
        if self._next_slice is None:
            self._next_slice = self.reactor.callLater(0, self._slice)

    def enqueue(self, session: Scheduled) -> None:
        self._queued.append(session)
        self.flush_soon()

    def unblock(self) -> None:
        self._queued += self._blocked
        self._blocked.clear()
        self.flush_soon()

    def pulse(self) -> None:
        failing = self.world.tracker.failure is not None
        if failing and not self._unstuck:
            # Lets through whatever waits behind output that cannot be confirmed yet. Once is
            # enough, since what is held from now on is flushed as it is held.
            for outboxes in self._holding.values():
                self._unflushed.add_last(outboxes)
        self._unstuck = failing
        for action in self.on_pulse:
            self.world.turns.run(action)
        self.world.pending_output.count_pulse()
        self.unblock()

    def _slice(self) -> None:
        post, self._lone_slices = self.world.pending_output, 0
        # `_next_slice` stays set meanwhile, so that nothing in here schedules another.
        try:
            unfinished = not self.paused and self._take_turns(self.stopwatch() + SLICE)
            if self._gradual:  # Even while paused, so that a restart leaves nothing half done.
                self.world.turns.run(self._take_steps)
            if post.overdue:
                post.release_overdue()
            self._end_slice()
            self._unflushed.flush(2 * SLICE, self.stopwatch)
        finally:
            self._next_slice = None
        unfinished = unfinished or (bool(self._queued) and not self.paused)
        # A sequel is a turn, and may have left anything to do.
        left = self._sequels or post.touched or post.open_feeds or self.world.tracker.durable
        if unfinished or self._unflushed.waiting or self._gradual or post.overdue or left:
            self.flush_soon()
        elif self._alarm is None and self._pulse.running and not self.paused:
            self._set_alarm()

    def _set_alarm(self) -> None:
        """For timers that are due before the next pulse."""
        due = self.world.timers.next_due
        if due is not None and (wait := due - self.world.clock()) < PULSE:
            self._alarm = self.reactor.callLater(max(0.0, wait), self._on_alarm)

    def _on_alarm(self) -> None:
        self._alarm = None
        self.flush_soon()

    def _take_turns(self, deadline: float) -> bool:
        """Timers and sessions alternate, so neither starves. Returns whether time ran out."""
        while True:
            ran_timer = self.world.turns.run_due_timer()
            if self._queued:
                self._run_queued(self._queued.popleft())
            elif not ran_timer:
                return False
            if self.stopwatch() > deadline:
                return True

    def _run_queued(self, session: Scheduled) -> None:
        queue = session.queue
        if not queue:
            session.queue = None
        elif not session.ready(self.world.clock()):
            self._blocked.append(session)
        else:
            self.world.turns.run(session.take_turn, queue.popleft())
            if queue:
                self._queued.append(session)
            elif session.queue is queue:
                session.queue = None

    def _end_slice(self) -> None:
        tracker, post = self.world.tracker, self.world.pending_output
        if tracker.durable or self._sequels:
            # What tells of a durable change must be held with it, and a sequel follows all telling.
            post.hurry(only_new=not self._sequels)
        outboxes = post.collect()
        sequels, self._sequels = self._sequels, []
        if tracker.durable:
            batch = self._submitted + 1
            for outbox in outboxes:
                cast("Scheduled", outbox.reader).hold(batch)
            if not tracker.working:
                self._unflushed.add(outboxes)  # So that they are told why they must wait.
                outboxes = list(dict.fromkeys(_drained(self._holding) + outboxes))
                sequels = _drained(self._held_sequels) + sequels
            self._holding[batch], self._held_sequels[batch] = outboxes, sequels
            self.save()
            return
        self._unflushed.add(outboxes)
        if self._holding and tracker.failure is None:
            self._held_sequels[max(self._holding)] += sequels
        else:
            self._unflushed.add_last(sequels)
        waiting = len(tracker.changes)
        overdue = abs(self.world.clock() - self._saved_at) >= _RIDE_ALONG_SECONDS
        if waiting and tracker.failure is None and (overdue or waiting >= _RIDE_ALONG_CHANGES):
            self.save()

    def checkpoint(self) -> Deferred[None]:
        """Fires once all that has changed so far is on disk. Call it between turns."""
        self.world.tracker.durable = True
        self.world.pending_output.hurry()
        self._end_slice()
        return self.store.flush()

    def save(self) -> None:
        self._submitted += 1
        self._saved_at = self.world.clock()
        changes = self.world.tracker.take()
        saving = self.store.save(changes)
        for player in changes.players:
            if not player.present:
                self.world.release(player)
        for item in changes.forwarded:
            self.world.release(item)
        saving.addCallback(self._on_commit, self._submitted)

    def _on_commit(self, _: None, batch: int) -> None:
        self.committed = batch
        self._unstuck = False
        if batch in self._holding:
            self._unflushed.add(self._holding.pop(batch))
            self._unflushed.add_last(self._held_sequels.pop(batch))
            self.flush_soon()
