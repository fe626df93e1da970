"""The fields of an item."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Final

from msgspec.structs import replace

from mudserv.engine.content.terms import ItemKind
from mudserv.engine.world import Character, Holder, Item, Room, everything_in
from mudserv.game.items.litter import perish
from mudserv.game.items.wearing import slots_for
from mudserv.game.sky.calendar import hour_seconds
from mudserv.scripting import vocabulary
from mudserv.scripting.fields.answer import Fields, after
from mudserv.scripting.finding import matching
from mudserv.scripting.language.values import first_words, folded, inert, number, within
from mudserv.scripting.reach import check_not_players
from mudserv.scripting.run import Run

VALUES: Final = 5
_MAX: Final = 10**9

_CHARGES: Final = {0: "magic.level", 1: "magic.max_charges", 2: "magic.charges"}
_LIQUID: Final = {0: "drink.capacity", 1: "drink.amount", 3: "drink.poisoned"}
# Where Diku's numbered values live on in our fields. The rest are as the importer kept them.
_LIVE_VALUES: Final[dict[ItemKind, dict[int, str]]] = {
    ItemKind.LIGHT: {2: "light_hours"},
    ItemKind.WAND: _CHARGES,
    ItemKind.STAFF: _CHARGES,
    ItemKind.SCROLL: {0: "magic.level"},
    ItemKind.POTION: {0: "magic.level"},
    ItemKind.CONTAINER: {0: "container.capacity"},
    ItemKind.DRINK_CONTAINER: _LIQUID,
    ItemKind.FOUNTAIN: _LIQUID,
    ItemKind.FOOD: {0: "food.hours", 3: "food.poisoned"},
    ItemKind.MONEY: {0: "coins"},
}


def _alter(run: Run, item: Item, **changes: Any) -> None:
    check_not_players(run, item)
    run.world.alter(item, **changes)


def _live_value(item: Item, index: int) -> tuple[str, Any, str]:
    """The name of the part that holds it, that part if the item has it, and the field."""
    part, _, field = _LIVE_VALUES.get(item.proto.kind, {}).get(index, "").rpartition(".")
    if not field:
        return "", None, ""
    return part, getattr(item.proto, part) if part else item.proto, field


def _kept_values(item: Item) -> list[int]:
    return [number(word) for word in first_words(item.proto.foreign.get("values", ""), VALUES)]


def _value(index: int, run: Run, item: Item, argument: str) -> int:
    _, holder, field = _live_value(item, index)
    if holder is None:
        return _kept_values(item)[index]
    return -1 if (value := getattr(holder, field)) is None else int(value)


def set_value(run: Run, item: Item, index: int, value: int) -> None:
    part, holder, field = _live_value(item, index)
    if holder is None:
        values = _kept_values(item)
        values[index] = within(-_MAX, value, _MAX)
        kept = item.proto.foreign | {"values": " ".join(map(str, values))}
        _alter(run, item, foreign=kept)
        return
    change: dict[str, Any] = {field: bool(value) if field == "poisoned" else within(0, value, _MAX)}
    if field == "light_hours" and value < 0:
        change[field] = None
    _alter(run, item, **({part: replace(holder, **change)} if part else change))


def _cost(run: Run, item: Item, argument: str) -> int:
    if change := number(argument):
        _alter(run, item, cost=within(0, item.proto.cost + change, _MAX))
    return item.proto.cost


def _weight(run: Run, item: Item, argument: str) -> int:
    if change := number(argument):
        _alter(run, item, weight=float(within(1, round(item.proto.weight) + change, _MAX)))
    return round(item.weight)


def _bearer(item: Item, *, worn: bool) -> Character | None:
    holder = item.holder
    return holder if isinstance(holder, Character) and bool(item.slot) == worn else None


def _listed(holder: Holder) -> Iterable[Item]:
    """As in tbaMUD, a floor lists its oldest item first, and any other holder its newest."""
    return holder.items if isinstance(holder, Room) else reversed(holder.items)


def _can_be_worn(run: Run, item: Item, place: str) -> bool:
    return vocabulary.place_named(run.world, place)[0] in slots_for(item)


def _affects(run: Run, item: Item, name: str) -> bool:
    return vocabulary.condition_named(run.world, name) in item.proto.conditions


ITEM_FIELDS: Final[Fields[Item]] = {
    **{f"val{index}": partial(_value, index) for index in range(VALUES)},
    "affects": _affects,
    "carried_by": lambda run, item, _: _bearer(item, worn=False),
    "contents": lambda run, item, _: next(reversed(item.items), None),
    "cost": _cost,
    "cost_per_day": lambda run, item, _: 0,
    "count": lambda run, item, name: len(list(matching(run, name, everything_in(item)))),
    "extra": lambda run, item, flag: folded(flag) in item.proto.flags,
    "has_in": lambda run, item, name: any(matching(run, name, everything_in(item))),
    "is_inroom": lambda run, item, _: item.holder if isinstance(item.holder, Room) else None,
    "is_pc": lambda run, item, _: -1,
    "name": lambda run, item, _: inert(item.keywords),
    "next_in_list": lambda run, item, _: after(run, item, _listed(item.holder)),
    "room": lambda run, item, _: item.room,
    "shortdesc": lambda run, item, _: inert(item.name),
    "timer": lambda run, item, _: round(
        (run.world.timers.remaining(perish, item) or 0) / hour_seconds(run.world)
    ),
    "type": lambda run, item, _: vocabulary.ITEM_TYPES[item.proto.kind],
    "wearflag": _can_be_worn,
    "weight": _weight,
    "worn_by": lambda run, item, _: _bearer(item, worn=True),
}
