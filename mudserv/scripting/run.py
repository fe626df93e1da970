"""One run of a trigger, as its commands and fields see it, and the meter that all runs share."""

from collections.abc import Callable
from dataclasses import field
from typing import Final

from mudserv.engine.content.zone import Trigger
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Item, Mob, Room, World
from mudserv.game.scripts import Scripted
from mudserv.game.staff.grants import Leash
from mudserv.scripting.language.values import MAX_TEXT
from mudserv.scripting.reports import Runaway, ScriptError
from mudserv.scripting.state import MAX_VARIABLES, Progress, get_variable, room_of

STEPS_PER_TURN: Final = 2000
"""For all scripts together. Past it, they carry on in later turns."""
RESERVE_STEPS: Final = 2000
"""More, for triggers whose answer is awaited."""
MAX_STEPS: Final = 200_000
"""In one run, waits and all."""
MAX_DEPTH: Final = 12
"""Triggers that set off triggers."""
MAX_LOOPS: Final = 1000
LOOPS_PER_PAUSE: Final = 30
MAX_SPAWNS: Final = 200
MAX_WAITS: Final = 50_000
"""In the whole game."""
ACTION_STEPS: Final = 10
"""What it costs to act on the world, where a line of arithmetic costs 1."""


class Meter:
    """Spans a turn and its reactions, so that scripts cannot escape it by answering each other."""

    def __init__(self, world: World) -> None:
        self._turns = world.turns
        self._turn = -1
        self.steps = 0
        self.started = 0
        """Runs, in all turns together."""
        self.inherited_depth = 0
        """That of the run which this turn resumes."""
        self.running: set[tuple[Scripted, int]] = set()
        self.dying: set[Scripted] = set()
        """Mobs whose death triggers are running. They have no later turn to carry on in."""
        self._ran_in: dict[tuple[Scripted, int], int] = {}

    def renew(self) -> None:
        if self._turn != self._turns.number:
            self._turn = self._turns.number
            self.steps = self.inherited_depth = 0
            self._ran_in.clear()

    def has_spent(self, budget: int) -> bool:
        """In this turn. A run's last line may have loaded a zone, which is a turn of its own."""
        self.renew()
        return self.steps >= budget

    def enter(self, key: tuple[Scripted, int]) -> None:
        self.running.add(key)
        self._ran_in[key] = self._turns.generation

    def is_running(self, key: tuple[Scripted, int]) -> bool:
        """It counts as running while the reactions to what it did are.

        In tbaMUD those happen inside it, and so cannot set it off again.
        """
        self.renew()
        generation = self._turns.generation
        return key in self.running or self._ran_in.get(key, generation) < generation

    @property
    def depth(self) -> int:
        return self.inherited_depth + self._turns.generation + len(self.running)


@dataclass(slots=True)
class Run:
    world: World
    meter: Meter
    owner: Scripted
    trigger: Trigger
    progress: Progress
    result: int = 1
    pause: float | None = None
    """Set by `wait`: the seconds until it goes on."""
    callee: tuple[Trigger, dict[str, str]] | None = None
    """Set by `mcall`: what to run, and with which variables, before the next line."""
    elsewhere: Room | None = None
    """Set during `%at%`."""
    delegated: bool = False
    """Set during `mas`, while another mob is the owner."""
    leash: Leash | None = field(init=False)
    """The zones of the builder who wrote the trigger, unless it is trusted."""

    def __post_init__(self) -> None:
        self.leash = self.world.records.get(Leash, str(self.trigger.id))

    @property
    def room(self) -> Room:
        return self.elsewhere or room_of(self.owner)

    @property
    def mob(self) -> Mob:
        if not isinstance(self.owner, Mob):
            raise ScriptError("only a mob can do that")
        return self.owner

    @property
    def item(self) -> Item:
        if not isinstance(self.owner, Item):
            raise ScriptError("only an item can do that")
        return self.owner

    def charge(self, steps: int) -> None:
        self.meter.steps += steps
        self.progress.steps += steps
        if self.progress.steps > MAX_STEPS:
            raise Runaway(f"it took more than {MAX_STEPS:,} steps")

    def charge_listing(self, things: int) -> None:
        self.charge(things // 16)

    def charge_search(self, things: int) -> None:
        """For looking at each of them, where a listing only passes over them."""
        self.charge(things // 4)

    def get(self, name: str) -> str | None:
        """A variable of this run, or else of its owner."""
        value = self.progress.variables.get(name)
        return get_variable(self.owner, name, self.progress.context) if value is None else value

    def set(self, name: str, value: str) -> None:
        variables = self.progress.variables
        if name not in variables and len(variables) >= MAX_VARIABLES:
            raise Runaway(f"it set more than {MAX_VARIABLES:,} variables")
        variables[name] = bounded(value)


def bounded(text: str) -> str:
    # Twice, since the marks on what a player typed take room.
    if len(text) > 2 * MAX_TEXT:
        raise Runaway(f"it made a text of more than {2 * MAX_TEXT:,} characters")
    return text


Action = Callable[[Run, str], None]
