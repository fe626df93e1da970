"""What only a mob's script can do, and what ROM lets its other programs share."""

from typing import Final

from mudserv.game.combat.fleeing import flee, open_ways
from mudserv.game.combat.rounds import attack
from mudserv.game.followers import groups
from mudserv.game.movement.moving import walk
from mudserv.scripting import habits
from mudserv.scripting.actions.commanding import force, typed_form
from mudserv.scripting.actions.people import teleport
from mudserv.scripting.finding import command_called, find, need_character, need_room, reference
from mudserv.scripting.language.mobprog import TARGET
from mudserv.scripting.language.values import first_word, number, within
from mudserv.scripting.reach import check_reach
from mudserv.scripting.reports import ScriptError
from mudserv.scripting.run import Action, Run
from mudserv.scripting.state import set_variable

_MAX_BEATS: Final = 20_000


def obey(run: Run, line: str) -> None:
    """Have the mob give a command of the game's, as a player would."""
    world, mob = run.world, run.mob
    line = typed_form(world, line)
    started = run.meter.started
    carried_out = _force_elsewhere(run, line) if run.elsewhere else force(run, mob, line)
    word = first_word(line)[0].lower()
    known = not word[:1].isalpha() or command_called(world, word) is not None
    # A word of the builder's own is no mistake if some command trigger answered to it.
    if not (carried_out or known or run.meter.started != started):
        raise ScriptError(f"there is no command {word!r}")


def _force_elsewhere(run: Run, line: str) -> bool:
    world, mob, there = run.world, run.mob, run.room
    home, moved_at = mob.room, mob.moved_at
    world.place(mob, there)
    try:
        return force(run, mob, line)
    finally:
        if mob.present:
            world.place(mob, home)
            # It is where it was, so whatever it is in the middle of may go on.
            mob.moved_at = moved_at


def _flee(run: Run, rest: str) -> None:
    if run.mob.opponent is not None:
        flee(run.world, run.mob)
    elif ways := open_ways(run.world, run.mob):
        walk(run.world, run.mob, run.world.rng.choice(list(ways)))


def _follow(run: Run, target: str) -> None:
    leader = need_character(run, target)
    if leader is run.mob:
        groups.stop_following(run.world, leader)
    else:
        groups.follow(run.world, run.mob, leader)


def _remember(run: Run, rest: str) -> None:
    target, command = first_word(rest)
    habits.remember(run.mob, need_character(run, target), typed_form(run.world, command))


def _forget(run: Run, target: str) -> None:
    run.mob.facet(habits.Memory).people.pop(need_character(run, target).id, None)


def _delay(run: Run, beats: str) -> None:
    if count := within(0, number(beats), _MAX_BEATS):
        run.world.timers.start(habits.delay, run.owner, count * habits.BEAT_SECONDS)
    else:
        run.world.timers.cancel(habits.delay, run.owner)


def _call(run: Run, rest: str) -> None:
    if run.delegated:  # The program would run after this line, on the wrong mob.
        raise ScriptError("another mob cannot be made to call a program")
    which, *named = rest.split() or [""]
    trigger = run.world.catalog.triggers.get(number(which))
    if trigger is None:
        raise ScriptError(f"there is no program {number(which)}")
    check_reach(run, "trigger", trigger.id)
    names = zip(("actor", "object", "target"), named, strict=False)
    run.callee = (trigger, {name: reference(find(run, value)) for name, value in names})


MOBS: Final[dict[str, Action]] = {
    "call": _call,
    "delay": _delay,
    "do": obey,
    "flee": _flee,
    "follow": _follow,
    "forget": _forget,
    "goto": lambda run, place: teleport(run, [run.mob], need_room(run, place)),
    "hunt": lambda run, target: habits.begin_hunt(run.world, run.mob, need_character(run, target)),
    "kill": lambda run, target: attack(run.world, run.mob, need_character(run, target)),
    "remember": _remember,
    "target": lambda run, who: set_variable(
        run.world, run.owner, TARGET, reference(find(run, who))
    ),
}
