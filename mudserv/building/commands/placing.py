"""The editors' words for placing mobs and items and for arranging resets, such as `medit place`."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Final

from mudserv.building.edits import placing
from mudserv.building.edits.plans import Plan
from mudserv.building.model.describing import name_in, root_of
from mudserv.building.model.entries import Address, current
from mudserv.building.model.entry_lookup import is_number, numbered
from mudserv.building.model.paths import find
from mudserv.building.model.values import one_of, split_word
from mudserv.engine.content.terms import Slot
from mudserv.engine.dispatch import Turn
from mudserv.engine.world import Refused


def _numbered(turn: Turn, kind: str, word: str) -> tuple[Address, str]:
    """The entry, and its name."""
    if kind == "room" and word.lower() in ("", "here"):
        word = str(turn.actor.room.id)
    if not is_number(word):
        raise Refused("Give the number of the {kind}.", kind=kind)
    return numbered(turn, kind, int(word)), name_in(turn.world.catalog, kind, int(word))


def _place(turn: Turn, entry: Address, typed: str) -> Plan:
    room, name = _numbered(turn, "room", typed)
    plan = Plan(turn.world, f"placed {entry} in {room}, {name}", entry)
    placing.place(plan, entry, room)
    return plan


def _unplace(turn: Turn, entry: Address, typed: str) -> Plan:
    room, name = _numbered(turn, "room", typed)
    plan = Plan(turn.world, f"took {entry} out of {room}, {name}", entry)
    placing.unplace(plan, entry, room)
    return plan


def _gear(turn: Turn, typed: str) -> tuple[int, str, Slot | None]:
    """`ITEM [SLOT]`, as the item's number, its name and the slot."""
    word, rest = split_word(typed)
    item, name = _numbered(turn, "item", word)
    return int(item.id), name, Slot(one_of(rest, list(Slot), "a slot")) if rest else None


def _give(turn: Turn, mob: Address, typed: str, *, worn: bool = False) -> Plan:
    item, name, slot = _gear(turn, typed)
    if worn and slot is None:
        if not (slots := turn.world.catalog.items[item].slots):
            raise Refused("Item {item}, {name}, has no slot to be worn in.", item=item, name=name)
        slot = slots[0]
    plan = Plan(turn.world, f"gave {mob} {name} to {'wear' if slot else 'carry'}", mob)
    placing.give(plan, mob, item, slot)
    return plan


def _take(turn: Turn, mob: Address, typed: str) -> Plan:
    item, name, slot = _gear(turn, typed)
    plan = Plan(turn.world, f"took {name} from {mob}", mob)
    placing.take(plan, mob, item, slot)
    return plan


def _arrange(turn: Turn, zone: Address, typed: str, *, by: int) -> Plan:
    """Moves a reset one place, or with `by` 0 drops it."""
    catalog = turn.world.catalog
    if not (is_number(typed) or typed == "last"):
        raise Refused("Give the number of one of the zone's resets.")
    index = int(find(root_of("zone", current(catalog, zone)), f"resets.{typed}").path[-1])
    plan = Plan(turn.world, f"{'moved' if by else 'dropped'} reset {index + 1} of {zone}", zone)
    proto = catalog.zones[zone.part]
    if by:
        placing.move_step(plan, proto, index, by)
    else:
        placing.drop_step(plan, proto, proto.resets[index])
    return plan


Planner = Callable[[Turn, Address, str], Plan]

_IN_ROOMS: Final[dict[str, Planner]] = {"place": _place, "unplace": _unplace}
PLANNERS: Final[Mapping[str, Mapping[str, Planner]]] = {
    "mob": {**_IN_ROOMS, "give": _give, "equip": partial(_give, worn=True), "take": _take},
    "item": _IN_ROOMS,
    "zone": {word: partial(_arrange, by=by) for word, by in (("up", -1), ("down", 1), ("drop", 0))},
}
"""By the kind of entry, and then by the word."""
