"""Having a character give one of the game's commands."""

import re
from collections.abc import Iterable
from typing import Final

from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.world import Character, Item, Mob, Player, World
from mudserv.game.followers.groups import companions
from mudserv.game.rooms.finding import mobs_numbered
from mudserv.game.targets import handle, pinned
from mudserv.scripting.finding import by_id, command_called, need_character, need_characters
from mudserv.scripting.language.values import REFERENCE, first_word, number, plain
from mudserv.scripting.reach import check_harmless, within_reach
from mudserv.scripting.run import ACTION_STEPS, Action, Run

_REFERENCE = re.compile(f"{REFERENCE}[0-9]*")
_FREE_TEXT = re.compile(":(text|word)>")


def typed_form(world: World, line: str) -> str:
    """A line as a player would type it, with a name for each reference.

    The name picks out that very mob or item, unless the line may be spoken.
    """
    command = command_called(world, first_word(line)[0])
    exact = command is not None and not _FREE_TEXT.search(command.pattern)

    def name(found: re.Match[str]) -> str:
        thing = by_id(world, found[0])
        if isinstance(thing, Mob | Item):
            return pinned(thing) if exact else handle(thing.keywords)
        return thing.name if isinstance(thing, Player) else "it"

    return _REFERENCE.sub(name, plain(line)).strip()


def force(run: Run, who: Character, typed: str) -> bool:
    """Returns whether it was carried out. It may deal with all that is at hand, as `look` does."""
    run.charge_listing(len(who.room.characters))
    run.charge_search(len(who.room.items) + len(who.items))
    moves = run.world.moves
    carried_out = run.world.part(Dispatcher).force(who, typed)
    run.charge(ACTION_STEPS * (run.world.moves - moves))  # One `get all` may move a thousand.
    return carried_out


def _force_each(run: Run, everyone: Iterable[Character], line: str) -> None:
    typed = typed_form(run.world, line)
    for each in everyone:
        if each.present:
            check_harmless(run, each, "force a player")
            run.charge(ACTION_STEPS)
            force(run, each, typed)


def _force_named(run: Run, rest: str) -> None:
    target, line = first_word(rest)
    _force_each(run, need_characters(run, target), line)


def _force_group(run: Run, rest: str) -> None:
    target, line = first_word(rest)
    _force_each(run, companions(need_character(run, target)), line)


def _force_copies(run: Run, rest: str) -> None:
    which, line = first_word(rest)
    copies = filter(None, mobs_numbered(run.world, [number(which)]))
    idle = [mob for mob in copies if mob is not run.owner and not mob.opponent]
    _force_each(run, [mob for mob in idle if within_reach(run, mob)], line)


COMMANDING: Final[dict[str, Action]] = {
    "force": _force_named,
    "gforce": _force_group,
    "vforce": _force_copies,
}
