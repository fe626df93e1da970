"""Writes the items of a character or a house as rows."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from mudserv.app.migration.destination import Destination
from mudserv.app.migration.report import CHANGED
from mudserv.engine.content.terms import Slot, Stat
from mudserv.engine.world.world import MAX_NESTING
from mudserv.game.items.litter import perish
from mudserv.game.magic.effects.marking import Mark, Marks, fade
from mudserv.game.sky.calendar import hour_seconds
from mudserv.importers.players.records import OldItem, every_item
from mudserv.importers.players.translation import NewItem
from mudserv.server.store.lenient_rows import encoded
from mudserv.server.store.rows import HeldBy, ItemRow, StoredTimer


@dataclass(slots=True)
class WrittenItems:
    ids: list[int] = field(default_factory=list)
    bonuses: Counter[Stat] = field(default_factory=Counter)
    """Of what is worn."""
    slots: list[Slot] = field(default_factory=list)
    outermost: dict[int, Slot | None] = field(default_factory=dict)
    """By id: where each item that is in no other was worn."""


def count_items(items: list[OldItem]) -> int:
    return sum(1 for _ in every_item(items))


def write_items(
    to: Destination,
    items: list[OldItem],
    held_by: HeldBy,
    holder: int,
    whose: str,
    *,
    of_pet: bool = False,
) -> WrittenItems:
    """What is in no container here, or too deep in them, is put beside the item that held it."""
    written, hour = WrittenItems(), hour_seconds(to.world)
    waiting = [(item, held_by, holder, 0) for item in reversed(items)]
    while waiting:
        old, held_by, holder, depth = waiting.pop()
        new = to.translator.item(old.changes)
        slot = new.slot if held_by is HeldBy.PLAYER and not (depth or of_pet) else None
        row = ItemRow(to.world.new_id(), held_by, holder, new.proto.id, new.proto.name, slot)
        row.overrides = new.overrides or None
        if new.hours or new.spells:
            _start_timers(row, new, hour, to.age if held_by is HeldBy.ROOM else 0)
        to.items.items[row.id] = encoded(row, whose)
        written.ids.append(row.id)
        if held_by is not HeldBy.ITEM:
            written.outermost[row.id] = None if depth else new.slot
        if slot:
            written.bonuses.update(new.proto.modifiers)
            written.slots.append(slot)
        for key, _ in old.changes.unused:
            to.report.inert("Keys of items", key)
        if new.missing:
            lack = f"{whose}: the world has no item {new.proto.id}, so it is a faded outline"
            to.report.add(CHANGED, lack)
        if (new.proto.container or new.missing) and depth < MAX_NESTING:
            held_by, holder = HeldBy.ITEM, row.id
        waiting += [(inner, held_by, holder, depth + 1) for inner in reversed(old.contents)]
    to.report.brought("items", len(written.ids))
    return written


def _start_timers(row: ItemRow, new: NewItem, hour: int, origin: float) -> None:
    timers: list[StoredTimer] = [(perish.name, "", origin + new.hours * hour)] * bool(new.hours)
    timers += [(fade.name, name, origin + each.hours * hour) for name, each in new.spells.items()]
    row.timers = tuple(timers)
    marks = {
        name: Mark(level=each.level, flags=each.flags, modifiers=each.modifiers, brands=each.brands)
        for name, each in new.spells.items()
    }
    facets: Any = {Marks.key: Marks(marks)} if marks else None
    row.facets = facets
