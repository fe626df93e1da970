"""Steps through a program.

Between two instructions, all that a run is lies in its `Progress`. So it can stop anywhere: for
a `wait`, to give a loop a breath, or because this turn's steps are spent.
"""

from collections import OrderedDict
from typing import Final

from mudserv.engine.content.zone import Trigger
from mudserv.engine.world import Refused, World, timer
from mudserv.engine.world.timers import PULSE
from mudserv.game.scripts import Scripted
from mudserv.scripting.actions.line import perform
from mudserv.scripting.expansion import expand, value_of
from mudserv.scripting.language.compiler import program_of
from mudserv.scripting.language.expressions import equal
from mudserv.scripting.language.program import Do, Instruction, Jump, Program, Switch, Unless
from mudserv.scripting.language.values import truth
from mudserv.scripting.reach import check_at_home
from mudserv.scripting.reports import Runaway, ScriptError, report
from mudserv.scripting.run import (
    LOOPS_PER_PAUSE,
    MAX_DEPTH,
    MAX_LOOPS,
    MAX_WAITS,
    RESERVE_STEPS,
    STEPS_PER_TURN,
    Meter,
    Run,
)
from mudserv.scripting.state import Progress, Waiting, end_wait, trigger_ids

_START_STEPS: Final = 5
_URGENT: Final = frozenset(
    {
        *("cast", "command", "consume", "damage", "death", "door", "drop", "enter", "get"),
        *("give", "leave", "leave_all", "receive", "remove", "wear"),
    }
)
"""Types whose answer is awaited. They get steps in reserve, when others have spent the turn's."""


class _Waits:
    """The runs that wait. It is not told when an owner goes, so it checks a few at each use."""

    def __init__(self, world: World) -> None:
        self._timers = world.timers
        self.pending: OrderedDict[tuple[Scripted, int], None] = OrderedDict()

    def add(self, owner: Scripted, trigger_id: int) -> None:
        for _ in range(min(2, len(self.pending))):
            (other, number), _ = self.pending.popitem(last=False)
            if other.present and self._timers.remaining(resume, other, str(number)) is not None:
                self.pending[other, number] = None
        if len(self.pending) >= MAX_WAITS:
            raise Runaway(f"{MAX_WAITS:,} scripts are already waiting")
        self.pending[owner, trigger_id] = None


def waiting_run(world: World, owner: Scripted, trigger: Trigger) -> Progress | None:
    """One that began before the trigger was last edited will never go on, and does not count."""
    if world.timers.remaining(resume, owner, str(trigger.id)) is None or not owner.has(Waiting):
        return None
    progress = owner.facet(Waiting).runs.get(trigger.id)
    return progress if progress and _is_current(progress, trigger) else None


def _is_current(progress: Progress, trigger: Trigger) -> bool:
    return progress.fingerprint == program_of(trigger).fingerprint


def is_busy(world: World, owner: Scripted, trigger: Trigger) -> bool:
    """A trigger that is running or waiting does not start again."""
    running = world.part(Meter).is_running((owner, trigger.id))
    return running or waiting_run(world, owner, trigger) is not None


def start(
    world: World,
    owner: Scripted,
    trigger: Trigger,
    variables: dict[str, str],
    result: int = 1,
    *,
    called: bool = False,
) -> int:
    """Run until its end or its first pause. Returns `result`, unless the script sets another."""
    meter, program = world.part(Meter), program_of(trigger)
    meter.renew()
    meter.started += 1
    progress = Progress(variables, program.fingerprint, depth=meter.depth, called=called)
    if progress.depth >= MAX_DEPTH:
        report(world, trigger, owner, 0, f"not started: triggers nest only {MAX_DEPTH} deep")
        return result
    run = Run(world, meter, owner, trigger, progress, result)
    run.charge(_START_STEPS)
    _advance(run, program)
    return run.result


@timer("script", stored=True)
def resume(world: World, owner: Scripted, tag: str) -> None:
    trigger_id = int(tag)
    progress, trigger = end_wait(owner, trigger_id), world.catalog.triggers.get(trigger_id)
    world.part(_Waits).pending.pop((owner, trigger_id), None)
    world.save(owner)
    if progress is None or trigger is None or not _is_current(progress, trigger):
        return
    if progress.called or trigger_id in trigger_ids(owner):
        meter = world.part(Meter)
        meter.renew()
        meter.inherited_depth = progress.depth
        _advance(Run(world, meter, owner, trigger, progress), program_of(trigger))


def _advance(run: Run, program: Program) -> None:
    instructions, progress = program.instructions, run.progress
    key, line = (run.owner, run.trigger.id), 0
    budget = STEPS_PER_TURN + (0 if _URGENT.isdisjoint(run.trigger.types) else RESERVE_STEPS)
    run.meter.enter(key)
    try:
        while progress.position < len(instructions) and run.owner.present:
            if run.pause is not None:
                break
            if run.meter.steps >= budget and run.meter.has_spent(budget):
                _check_can_carry_on(run, f"the turn's {budget:,} steps were spent")
                break
            instruction = instructions[progress.position]
            line = instruction.line
            check_at_home(run)
            progress.position += 1
            _attempt(run, instruction)
        # A wait on the last line still counts: it keeps the trigger from starting again.
        if run.owner.present and (run.pause or progress.position < len(instructions)):
            _suspend(run)
    except Runaway as runaway:
        report(run.world, run.trigger, run.owner, line, f"stopped: {runaway}")
    finally:
        run.meter.running.discard(key)


def _check_can_carry_on(run: Run, why: str) -> None:
    """Before a pause that the script did not ask for."""
    if run.owner in run.meter.dying:
        raise Runaway(f"{why}, and a dying mob cannot carry on later")


def _suspend(run: Run) -> None:
    run.world.part(_Waits).add(run.owner, run.trigger.id)
    if run.pause is not None:
        run.progress.depth = 0
    run.owner.facet(Waiting).runs[run.trigger.id] = run.progress
    run.world.timers.start(resume, run.owner, run.pause or PULSE, str(run.trigger.id))
    run.world.save(run.owner)


def _attempt(run: Run, instruction: Instruction) -> None:
    run.charge(1)
    try:
        _execute(run, instruction)
    except Refused:
        pass  # The rules would not have it, which is no fault of the script's.
    except ScriptError as mistake:
        report(run.world, run.trigger, run.owner, instruction.line, str(mistake))


def _execute(run: Run, instruction: Instruction) -> None:
    progress = run.progress
    if isinstance(instruction, Do):
        perform(run, expand(run, instruction.text))
        if run.callee is not None:
            (trigger, variables), run.callee = run.callee, None
            if not is_busy(run.world, run.owner, trigger):
                start(run.world, run.owner, trigger, variables, called=True)
    elif isinstance(instruction, Unless | Switch):
        # Past the block first, so that a test which is refused counts as failed.
        following, progress.position = progress.position, instruction.to
        if isinstance(instruction, Switch):
            progress.position = _case(run, instruction)
        elif truth(value_of(run, instruction.condition)):
            progress.position = following
    elif isinstance(instruction, Jump):
        progress.position = instruction.to
    else:
        progress.position = instruction.to
        _count_loop(run)


def _count_loop(run: Run) -> None:
    run.progress.loops += 1
    if run.progress.loops > MAX_LOOPS:
        raise Runaway(f"it looped more than {MAX_LOOPS:,} times")
    if run.progress.loops % LOOPS_PER_PAUSE == 0:
        _check_can_carry_on(run, f"it looped {LOOPS_PER_PAUSE} times")
        run.pause = PULSE


def _case(run: Run, switch: Switch) -> int:
    subject = value_of(run, switch.subject)
    for label, position in switch.cases:
        run.charge(1)
        if label is None or equal(subject, expand(run, label)):
            return position
    return switch.to
