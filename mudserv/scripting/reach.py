"""Keeps a trigger that a builder wrote online within that builder's zones."""

from mudserv.game.grants import script_may_reach
from mudserv.scripting.reports import Mistake
from mudserv.scripting.run import Run
from mudserv.world import Character, Item, Room


def may_reach(run: Run, kind: str, number: int) -> bool:
    return script_may_reach(run.world, run.trigger.id, kind, number)


def check_reach(run: Run, kind: str, number: int) -> None:
    if not may_reach(run, kind, number):
        raise Mistake(
            f"{kind} {number} is outside its builder's zones; an admin can trust the trigger"
        )


def within_reach(run: Run, thing: Character | Item | Room) -> bool:
    """Whatever is beside the owner is, wherever the owner has been taken."""
    room = thing if isinstance(thing, Room) else thing.room
    return room is run.room or may_reach(run, "room", room.id)
