"""Tells builders of scripts that go wrong, without flooding them."""

from typing import Final

from twisted.logger import Logger

from mudserv.engine.content.zone import Trigger
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import markup, printable
from mudserv.engine.world import Event, World, reaction
from mudserv.game.communication.channels import announce
from mudserv.game.scripts import Scripted, ScriptProblem
from mudserv.scripting.state import kind_of

QUIET_SECONDS: Final = 300
"""After one report of a trigger, before its next."""
MAX_A_MINUTE: Final = 10
_MAX_LENGTH: Final = 200

_log = Logger()


class ScriptError(Exception):
    """A line that cannot be carried out. It is reported, and the script goes on."""


class Runaway(Exception):
    """A limit has been passed. It is reported, and the script is stopped."""


@dataclass(slots=True)
class ScriptFailed(Event):
    trigger: Trigger
    owner: Scripted
    problem: ScriptProblem


def report(world: World, trigger: Trigger, owner: Scripted, line: int, message: str) -> None:
    problem = ScriptProblem(line, printable(message)[:_MAX_LENGTH])
    world.emit(ScriptFailed(trigger, owner, problem))


class Reports:
    def __init__(self, world: World) -> None:
        self.latest: dict[int, ScriptProblem] = {}
        """By trigger, whether it was announced or not."""
        self._quiet_until: dict[int, float] = {}
        self._minute = self._count = 0

    def admit(self, trigger_id: int, now: float) -> bool:
        if (minute := int(now // 60)) != self._minute:
            self._minute, self._count = minute, 0
        if self._count >= MAX_A_MINUTE or now < self._quiet_until.get(trigger_id, now):
            return False
        self._count += 1
        self._quiet_until[trigger_id] = now + QUIET_SECONDS
        return True


@reaction(ScriptFailed)
def tell_builders(world: World, failed: ScriptFailed) -> None:
    trigger, owner, problem = failed.trigger, failed.owner, failed.problem
    reports = world.part(Reports)
    reports.latest[trigger.id] = problem
    if reports.admit(trigger.id, world.clock()):
        text = (
            f"Trigger {trigger.id} ({markup.strip(trigger.name)}) on {kind_of(owner)} "
            f"{owner.proto.id}, line {problem.line}: {problem.message}"
        )
        announce(world, "wiznet", "{text}", text=text)
        _log.warn("{text}", text=text)
