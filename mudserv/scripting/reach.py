"""Keeps a trigger that a builder wrote online within their zones, and off what players own."""

from typing import Final

from mudserv.engine.content.references import TABLES
from mudserv.engine.world import Character, Item, Player, Room, ZoneState, everything_in
from mudserv.scripting.reports import Runaway, ScriptError
from mudserv.scripting.run import Run
from mudserv.scripting.state import room_of

_REMEDY: Final = "an admin can trust the trigger"


def reaches(run: Run, zone: ZoneState) -> bool:
    return run.leash is None or zone.id in run.leash.zones


def within_reach(run: Run, thing: Character | Item | Room) -> bool:
    return run.leash is None or room_of(thing) is run.room or reaches(run, room_of(thing).zone)


def check_reach(run: Run, kind: str, number: int) -> None:
    """Before it acts in this room, makes this mob or item, or attaches this trigger."""
    if run.leash is None:
        return
    zones = filter(None, map(run.world.catalog.zones.get, run.leash.zones))
    entries = [entry.id for zone in zones for entry in getattr(zone, TABLES[kind])]
    run.charge_listing(len(entries))
    if number not in entries:
        raise ScriptError(f"{kind} {number} is outside its builder's zones; {_REMEDY}")


def check_at_home(run: Run) -> None:
    """Or a builder could carry a script to wherever they wanted it to act."""
    if run.leash is not None and not reaches(run, run.room.zone):
        raise Runaway(f"room {run.room.id} is outside its builder's zones; {_REMEDY}")


def check_harmless(run: Run, who: Character, deed: str) -> None:
    if run.leash is not None and isinstance(who, Player):
        raise ScriptError(f"a builder's trigger cannot {deed}; {_REMEDY}")


def check_not_players(run: Run, item: Item) -> None:
    """Of what players have owned, it may have only what its builder's zones gave them."""
    if run.leash is not None:
        for number in {each.proto.id for each in (item, *everything_in(item)) if each.durable}:
            check_reach(run, "item", number)
