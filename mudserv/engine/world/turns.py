"""Runs the game one turn at a time, and keeps a fault in one turn from reaching the next."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, Final, Protocol

from mudserv.engine.world.changes import ChangeTracker
from mudserv.engine.world.entities import Entity
from mudserv.engine.world.events import Event, Hook, Reaction, Veto
from mudserv.engine.world.refusal import Refused
from mudserv.engine.world.rulebook import Rulebook
from mudserv.engine.world.timers import Timers

MAX_GENERATIONS: Final = 50
"""How far reactions may go on causing reactions in one turn."""


class LongJobs(Protocol):
    """A port: the scheduler, for work that is too much for one turn."""

    def run_in_slices(self, steps: Iterator[object], *, at_once: bool = True) -> None: ...


class _World(Protocol):
    """What a turn needs of the world, besides handing it to each hook."""

    rulebook: Rulebook
    timers: Timers
    tracker: ChangeTracker
    moves: int


class Turns:
    def __init__(self, world: _World, on_fault: Callable[[Exception], None]) -> None:
        self._world = world
        self.on_fault = on_fault
        self._vetoes = _by_event(world.rulebook.all(Veto))
        self._reactions = _by_event(world.rulebook.all(Reaction))
        self._queue: deque[Event] = deque()
        self.number = 0
        self.generation = 0
        """How many reactions lie between this turn's own action and what is running now."""

    def run(self, action: Callable[..., object], *arguments: object) -> None:
        """Run `action` and then every reaction to it. Never call this from inside a turn."""
        self.number += 1
        self.generation = 0
        try:
            action(*arguments)
        except Exception as fault:
            self._note(fault)
        if self._queue:
            self._react()

    def run_aside(self, action: Callable[..., object], *arguments: object) -> None:
        """Run a whole turn in the middle of another, as though it had been run long before."""
        tracker = self._world.tracker
        interrupted = self._queue, self.generation, tracker.may_refuse
        self._queue, tracker.may_refuse = deque(), False
        try:
            self.run(action, *arguments)
        finally:
            self._queue, self.generation, tracker.may_refuse = interrupted
            self.number += 1  # What it has spent of a turn's budgets is not the other's loss.

    def run_due_timer(self) -> bool:
        """Returns False if none was due."""
        timers = self._world.timers
        due = timers.pop_due()
        if due is None:
            return False
        # A stored timer may outlive the plugin that started it.
        if kind := timers.kinds.get(due.kind):
            self.run(kind.handler, self._world, due.entity, due.tag)
        return True

    def propose(self, event: Event) -> None:
        """Raises `Refused` if a veto does, or if one has moved anything that takes part."""
        world = self._world
        moves = world.moves
        for handler in self._vetoes.get(type(event), ()):
            try:
                handler(world, event)
            except Refused:
                raise
            except Exception as fault:
                self.on_fault(fault)
        if world.moves != moves:
            for name in event.__dataclass_fields__:
                if isinstance(part := event[name], Entity) and part.moved_at > moves:
                    raise Refused

    def emit(self, event: Event) -> None:
        event.narrate()
        if type(event) in self._reactions:
            self._queue.append(event)

    def _react(self) -> None:
        world, queue = self._world, self._queue
        while queue and self.generation < MAX_GENERATIONS:
            self.generation += 1
            for _ in range(len(queue)):
                event = queue.popleft()
                for handler in self._reactions[type(event)]:
                    try:
                        handler(world, event)
                    except Exception as fault:
                        self._note(fault)
        if queue:
            self.on_fault(RecursionError(f"reactions to {type(queue[0]).__name__} never end"))
            queue.clear()

    def _note(self, fault: Exception) -> None:
        """A refusal is no fault: a mob or a timer tried something, and there is nobody to tell."""
        if not isinstance(fault, Refused):
            self.on_fault(fault)


def _by_event(hooks: "list[Veto] | list[Reaction]") -> dict[type, list[Callable[..., Any]]]:
    handlers: dict[type, list[Callable[..., Any]]] = {}
    hook: Hook
    for hook in hooks:
        handlers.setdefault(hook.event, []).append(hook.handler)
    return handlers
