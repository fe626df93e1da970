"""Carries out one expanded line."""

from typing import Final

from mudserv.engine.world import Mob
from mudserv.game.characters.pvp import master_of
from mudserv.scripting.actions.commanding import COMMANDING
from mudserv.scripting.actions.doors import change_door
from mudserv.scripting.actions.keywords import KEYWORDS
from mudserv.scripting.actions.magic import MAGIC
from mudserv.scripting.actions.making import MAKING
from mudserv.scripting.actions.mobs import MOBS, obey
from mudserv.scripting.actions.mudprog import MUDPROG
from mudserv.scripting.actions.people import PEOPLE
from mudserv.scripting.actions.telling import TELLING
from mudserv.scripting.finding import need_characters, need_room
from mudserv.scripting.language.values import first_word, folded
from mudserv.scripting.reports import ScriptError
from mudserv.scripting.run import ACTION_STEPS, Action, Run


def _at(run: Run, rest: str) -> None:
    if run.elsewhere:
        raise ScriptError("one line can be at only one place")
    place, line = first_word(rest)
    run.elsewhere = need_room(run, place)
    try:
        perform(run, line)
    finally:
        run.elsewhere = None


def _as(run: Run, rest: str) -> None:
    """Another mob carries out a script command, as MOBprograms have it do with `mpforce`.

    A pet does not, as in SMAUG. Otherwise a builder's trigger could transform it.
    """
    if run.delegated:
        raise ScriptError("one line can be handed to only one other mob")
    target, line = first_word(rest)
    owner, elsewhere = run.owner, run.elsewhere
    for mob in need_characters(run, target):
        if isinstance(mob, Mob) and mob.present and not master_of(mob):
            run.owner, run.elsewhere, run.delegated = mob, None, True
            try:
                perform(run, line)
            finally:
                run.owner, run.elsewhere, run.delegated = owner, elsewhere, False


_FOR_ANY: Final = TELLING | MAKING | PEOPLE | COMMANDING | {"at": _at, "door": change_door}
ACTIONS: Final[dict[str, Action]] = (
    # tbaMUD spells each for mobs, for objects and for the world. Here any owner may use any.
    {prefix + name: action for name, action in _FOR_ANY.items() for prefix in "mow"}
    | {f"m{name}": action for name, action in MOBS.items()}
    | {"mas": _as}
    | MAGIC
    | MUDPROG
)


def perform(run: Run, line: str) -> None:
    """The mark on an inert word keeps it out of both tables."""
    word, rest = first_word(line)
    word = word.lower()
    if keyword := KEYWORDS.get(word):
        keyword(run, rest)
    elif word:
        run.charge(ACTION_STEPS)
        if action := ACTIONS.get(word):
            action(run, rest)
        elif isinstance(run.owner, Mob):
            obey(run, line)
        else:
            raise ScriptError(f"there is no script command {folded(word)!r}")
