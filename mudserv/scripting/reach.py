"""Keeps a trigger that a builder wrote online within their zones, and off what players own."""

from typing import Final

from mudserv.game.staff.grants import Leash, script_may_reach
from mudserv.scripting.reports import Mistake, Runaway
from mudserv.scripting.run import Run
from mudserv.world import Character, Item, Player, Room, everything_in

_REMEDY: Final = "an admin can trust the trigger"


def is_leashed(run: Run) -> bool:
    return run.world.records.get(Leash, str(run.trigger.id)) is not None


def may_reach(run: Run, kind: str, number: int) -> bool:
    return script_may_reach(run.world, run.trigger.id, kind, number)


def check_reach(run: Run, kind: str, number: int) -> None:
    if not may_reach(run, kind, number):
        raise Mistake(f"{kind} {number} is outside its builder's zones; {_REMEDY}")


def check_at_home(run: Run) -> None:
    """Or a builder could carry a script to wherever they wanted it to act."""
    if not may_reach(run, "room", run.room.id):
        raise Runaway(f"room {run.room.id} is outside its builder's zones; {_REMEDY}")


def check_harmless(run: Run, who: Character, deed: str) -> None:
    if isinstance(who, Player) and is_leashed(run):
        raise Mistake(f"a builder's trigger cannot {deed}; {_REMEDY}")


def check_not_players(run: Run, item: Item) -> None:
    """Of what players have owned, it may have only what its builder's zones gave them."""
    for each in (item, *everything_in(item)) if is_leashed(run) else ():
        if each.durable:
            check_reach(run, "item", each.proto.id)


def within_reach(run: Run, thing: Character | Item | Room) -> bool:
    room = thing if isinstance(thing, Room) else thing.room
    return room is run.room or may_reach(run, "room", room.id)
