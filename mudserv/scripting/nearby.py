"""Which triggers are at hand, by type.

Every command, word and step asks, so the answer is kept on the room or character. `World` drops
it when a mob, or an item with triggers, comes or goes.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Final, NamedTuple

from mudserv.engine.content.terms import TriggerType
from mudserv.engine.content.zone import Trigger
from mudserv.engine.world import Character, Room, World
from mudserv.game.scripts import Scripted
from mudserv.scripting.habits import Memory
from mudserv.scripting.state import kind_of, trigger_ids

Listeners = dict[Scripted, list[Trigger]]
"""In the order in which they are tried."""

_FILED_WITH: Final = {
    TriggerType.GREET_ALL: TriggerType.GREET,
    TriggerType.LEAVE_ALL: TriggerType.LEAVE,
}


class _Index(NamedTuple):
    revision: int
    by_type: Mapping[TriggerType, Listeners]


def triggers_of(world: World, owner: Scripted, kind: TriggerType | None = None) -> list[Trigger]:
    ids = trigger_ids(owner)
    if not ids:
        return []
    return [
        trigger
        for trigger in map(world.catalog.triggers.get, ids)
        if trigger and (kind is None or kind in trigger.types) and trigger.owner == kind_of(owner)
    ]


def at_hand(world: World, holder: Room | Character) -> Mapping[TriggerType, Listeners]:
    """A room's own, its mobs' and its floor's; or those of what someone wears and carries."""
    index: _Index | None = holder.scripts
    if index is None or index.revision != world.catalog.revision:
        index = holder.scripts = _index(world, holder)
    return index.by_type


def _index(world: World, holder: Room | Character) -> _Index:
    if isinstance(holder, Room):
        owners: Iterable[Scripted] = (holder, *holder.mobs, *holder.items)
    else:
        owners = (*holder.worn, *holder.items)
    by_type: dict[TriggerType, Listeners] = {}
    for owner in owners:
        if owner.proto.triggers or owner.facets:
            for trigger in triggers_of(world, owner):
                for kind in {_FILED_WITH.get(each, each) for each in trigger.types}:
                    by_type.setdefault(kind, {}).setdefault(owner, []).append(trigger)
            if owner.has(Memory):
                by_type.setdefault(TriggerType.MEMORY, {}).setdefault(owner, [])
    return _Index(world.catalog.revision, by_type) if by_type else _empty(world.catalog.revision)


@lru_cache(maxsize=1)
def _empty(revision: int) -> _Index:
    """Most rooms and players have no triggers at hand, and share this."""
    return _Index(revision, {})
