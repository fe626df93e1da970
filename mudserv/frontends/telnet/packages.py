"""The GMCP messages that the game sends, in the shapes that existing client scripts expect."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final

from msgspec import defstruct

from mudserv.engine.content.terms import ItemKind, Slot
from mudserv.engine.text import Line
from mudserv.frontends.telnet.gmcp import gmcp_out
from mudserv.game.characters.figures import Gauges
from mudserv.game.display import views
from mudserv.game.display.views import Belongings, ItemView, Member, Party, RoomView, Status, Vitals
from mudserv.game.maps.coordinates import Location, location
from mudserv.server.sessions.results import Goodbye, LoginResult

_UNKNOWN_ROOM: Final = -1
_IN_GROUPS: Final = {"health": "hp", "mana": "mn", "moves": "mv"}


def exits_of(room: RoomView) -> dict[str, int]:
    return {way.short: way.to for way in room.exits if way.to is not None}


@gmcp_out("Core.Goodbye", Goodbye)
def goodbye(goodbye: Goodbye) -> object:
    return goodbye.reason


@gmcp_out("Char.Login.Result", LoginResult)
def login_result(result: LoginResult) -> object:
    return {"success": True} if result.ok else {"success": False, "message": result.message}


@lru_cache(maxsize=8)
def _vitals_shape(gauges: Gauges) -> Callable[..., object]:
    """A struct is quicker than a dict to make and to write, and every blow sends one."""
    keys = {f"f{index}": key for index, key in enumerate((*gauges.gmcp, "enemy", "enemypct"))}
    *always, last = keys
    return defstruct("CharVitals", [*always, (last, object, None)], rename=keys, omit_defaults=True)


@gmcp_out("Char.Vitals", Vitals, view=views.vitals)
def vitals(now: Vitals) -> object:
    # Mudlet shows an enemy's gauge for as long as there is an `enemypct`.
    percent = now.opponent_percent if now.opponent else None
    return _vitals_shape(now.gauges)(*now.amounts, now.opponent, percent)


@gmcp_out("Char.Status", Status, view=views.status)
def status(now: Status) -> object:
    facts = {fact.gmcp: fact.value for fact in now.facts}
    return {"name": now.name, **facts, "position": now.position}


def _item_changes(before: Belongings, now: Belongings) -> list[tuple[str, object]]:
    old, new = ({item.id: item for item in (*each.worn, *each.carried)} for each in (before, now))
    changes = [("Remove", item) for key, item in old.items() if key not in new]
    changes += [
        ("Update" if key in old else "Add", item)
        for key, item in new.items()
        if old.get(key) != item
    ]
    return [
        (f"Char.Items.{verb}", {"location": "inv", "item": item_body(item)})
        for verb, item in changes
    ]


@gmcp_out("Char.Items.List", Belongings, view=views.belongings, changes=_item_changes)
def items(held: Belongings) -> object:
    return {"location": "inv", "items": [item_body(item) for item in (*held.worn, *held.carried)]}


def item_body(item: ItemView) -> object:
    if item.slot is not None:
        attributes = "l" if item.slot == Slot.WIELD else "w"
    else:
        attributes = "W" if item.wearable else ""
    attributes += "c" if item.kind == ItemKind.CONTAINER else ""
    return {"id": str(item.id), "name": item.name, "icon": item.kind, "attrib": attributes}


@gmcp_out("Room.Info", Location, view=location)
def room_info(here: Location) -> object:
    room = here.room
    info = {
        "num": _UNKNOWN_ROOM if room.id is None else room.id,
        "name": room.name,
        "area": room.zone,
        "environment": room.terrain or "",
        "exits": exits_of(room),
        "doors": {way.short: way.door for way in room.exits if way.door},
    }
    return {**info, "coords": ",".join(map(str, here.place))} if here.place else info


@gmcp_out("Comm.Channel.Text", Line)
def channel_text(line: Line) -> object:
    return {"channel": line.channel, "talker": line.speaker, "text": str(line)}


def _member_info(member: Member) -> dict[str, object]:
    info: dict[str, object] = {} if member.level is None else {"lvl": member.level}
    for pool, percent in member.percents:
        name = _IN_GROUPS.get(pool, pool)
        info |= {name: percent, f"m{name}": 100}
    return info | {"room": member.room}


@gmcp_out("Group", Party, view=views.party)
def group(party: Party) -> object:
    members = [{"name": member.name, "info": _member_info(member)} for member in party.members]
    leader = party.members[0].name if party.members else ""
    return {"leader": leader, "count": len(members), "members": members}
