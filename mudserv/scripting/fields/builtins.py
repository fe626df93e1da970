"""The names that every script has, unless it sets a variable of the same name."""

from collections.abc import Callable
from typing import Final

from mudserv.engine.world import Character, Item, Mob, Player, everything_in
from mudserv.game.rooms.finding import items_numbered, mobs_numbered
from mudserv.game.sky.calendar import calendar, date_of
from mudserv.scripting.fields.answer import Answer
from mudserv.scripting.finding import commons, find, matching, people_in, unnoticed
from mudserv.scripting.language.values import folded, is_number, number
from mudserv.scripting.run import Run
from mudserv.scripting.state import get_variable

COMMAND_NAMES: Final = frozenset(
    {
        *("asound", "at", "damage", "door", "echo", "echoaround", "force", "load", "log", "move"),
        *("purge", "recho", "send", "teleport", "transform", "zoneecho"),
    }
)
"""`%echo%` and its kind stand for a command."""


def _random(run: Run, field: str, argument: str) -> Answer:
    rng, owner = run.world.rng, run.owner
    if field == "dir":
        return str(rng.choice(list(run.room.exits))) if run.room.exits else None
    if field in ("char", "pc"):
        run.charge_search(len(run.room.characters))
        choices = [
            each
            for each in run.room.characters
            if each is not owner
            and not unnoticed(each)
            and (field == "char" or isinstance(each, Player))
            and (not isinstance(owner, Mob) or owner.can_see(each))
        ]
        return rng.choice(choices) if choices else None
    return rng.randint(1, number(field)) if number(field) > 0 else 0


def _time(run: Run, field: str, argument: str) -> Answer:
    date = date_of(run.world)
    month = calendar(run.world).months.index(date.month) + 1
    return {"hour": date.hour, "day": date.day, "month": month, "year": date.year}.get(field)


def _people(run: Run, field: str, argument: str) -> int:
    room = run.world.room(number(field))
    return len(people_in(run, room)) if room else 0


def _count_mobs(run: Run, field: str, argument: str) -> int:
    room = run.world.room(number(field))
    return len(list(matching(run, argument, people_in(run, room)))) if room else 0


def _count_items(run: Run, field: str, argument: str) -> int:
    room = run.world.room(number(field))
    return len(list(matching(run, argument, everything_in(room)))) if room else 0


def _exists(run: Run, field: str, argument: str) -> bool:
    if not is_number(folded(argument)):
        return isinstance(find(run, argument), Character if field == "mob" else Item)
    world, wanted = run.world, number(argument)
    if field == "mob":
        return bool(world.mobs_of.get(wanted)) or any(mobs_numbered(world, [wanted]))
    return bool(world.items_of.get(wanted)) or any(items_numbered(world, [wanted]))


BUILT_IN: Final[dict[str, Callable[[Run, str, str], Answer]]] = {
    "exists": _exists,
    "findmob": _count_mobs,
    "findobj": _count_items,
    "global": lambda run, field, _: get_variable(commons(run.world), field, run.progress.context),
    "people": _people,
    "random": _random,
    "time": _time,
}
"""Each is given the name of the field that follows it, and that field's argument."""
