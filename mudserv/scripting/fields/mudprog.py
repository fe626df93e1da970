"""The fields that SMAUG's programs need, and those of ROM's whose owner is an item or a room."""

from collections.abc import Sequence
from typing import Any, Final

from mudserv.engine.text import markup
from mudserv.engine.world import Character, Item, Mob, Player, Room
from mudserv.game.rooms.finding import mobs_numbered
from mudserv.scripting.fields.answer import Fields
from mudserv.scripting.fields.mobprog import MOBPROG_FIELDS, kind_named
from mudserv.scripting.finding import vnum
from mudserv.scripting.language.values import first_words, folded, inert, number
from mudserv.scripting.run import Run


def _count(run: Run, owner: Character | Item | Room, argument: str) -> int:
    """Takes `mobs PLACE VNUM`, `vnum PLACE VNUM` or `type PLACE TYPE`."""
    by, place, wanted = first_words(folded(argument), 3)
    if by == "mobs":
        return _count_mobs(run, place, number(wanted))
    items = _items_in(run, owner, place)
    run.charge_search(len(items))
    if by == "type":
        return sum(item.proto.kind == kind_named(wanted) for item in items)
    return sum(vnum(item) == number(wanted) for item in items)


def _count_mobs(run: Run, place: str, wanted: int) -> int:
    if place == "world":
        copies = list(filter(None, mobs_numbered(run.world, [wanted])))
        run.charge_listing(len(copies))
        return len(copies)
    mobs = run.room.zone.mobs if place == "zone" else run.room.mobs
    run.charge_search(len(mobs))
    return sum(vnum(mob) == wanted for mob in mobs)


def _items_in(run: Run, owner: Character | Item | Room, place: str) -> Sequence[Item]:
    carried, worn = (owner.items, owner.worn) if isinstance(owner, Character) else ((), ())
    places: dict[str, list[Item]] = {
        "inv": [*carried],
        "wear": [*worn],
        "carry": [*carried, *worn],
        "room": [*run.room.items],
    }
    return places[place] if place in places else [*places["carry"], *places["room"]]


def _present(run: Run, owner: Item | Room, kind: str) -> int:
    people, mobs = len(run.room.characters), len(run.room.mobs)
    return {"people": people, "players": people - mobs, "mobs": mobs}.get(folded(kind), 0)


_OWN: Final[dict[type, Fields[Any]]] = {
    Item: {"others": _present},
    Room: {
        "others": _present,
        "called": lambda run, room, _: inert(markup.strip(room.proto.name)),
        "room": lambda run, room, _: room,
    },
}
MUDPROG_FIELDS: Final[dict[type, Fields[Any]]] = {
    kind: {**MOBPROG_FIELDS[kind], **_OWN.get(kind, {}), "count_near": _count}
    for kind in (Player, Mob, Item, Room)
}
