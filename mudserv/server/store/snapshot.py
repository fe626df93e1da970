"""Turns live entities into rows. This runs on the reactor, once for each step a player takes."""

from operator import attrgetter
from typing import Any, Final

from mudserv.engine.text import printable
from mudserv.engine.world import Entity, Item, Mob, Player, World, everything_in
from mudserv.engine.world.changes import Changes
from mudserv.engine.world.world import player_behind
from mudserv.game.characters.kennel import note_pets
from mudserv.server.store.batch import Batch
from mudserv.server.store.lenient_rows import encoded
from mudserv.server.store.rows import (
    PLAIN_PLAYER_FIELDS,
    HeldBy,
    ItemRow,
    Keeper,
    PlayerRow,
    StoredTimer,
)

_plain_fields: Final = attrgetter(*PLAIN_PLAYER_FIELDS)


def snapshot(world: World, changes: Changes, born_at: float) -> Batch:
    """`born_at` is when the game would have first started, had it never been down."""
    now = world.clock()
    batch = Batch(
        facts={"last_id": world.last_id, "age": now - born_at}, absentees=changes.absentees
    )
    items = list(changes.items)
    for item in items:
        if (owner := player_behind(item.root)) and owner.pets:
            changes.players[owner] = None  # Their kennel says which items the pets hold.
    for player in changes.players:
        batch.players[player.id] = _player_row(world, player, now)
        if not player.present:
            # Their timers stand still from now on.
            items += [item for item in everything_in(player) if item.timers]
    for item in items:
        batch.items[item.id] = _item_row(world, item, changes.forwarded.get(item), now, born_at)
    batch.players.update(dict.fromkeys(changes.destroyed_players))
    batch.items.update(dict.fromkeys(changes.destroyed_items))
    for (table, key), record in changes.records.items():
        batch.records[table, printable(key)] = None if record is None else encoded(record, key)
    batch.entries = [(printable(log), encoded(entry, log)) for log, entry in changes.entries]
    return batch


def _player_row(world: World, player: Player, now: float) -> bytes:
    if player.pets:
        note_pets(world, player)
    facets: Any = player.facets
    timers = _timers(world, player, now)
    row = PlayerRow(player.id, player.name, player.room.id, timers, facets, *_plain_fields(player))
    if player.pets:
        row.gold += player.pets_gold
    return encoded(row, player)


def _item_row(world: World, item: Item, sent_to: int | None, now: float, born_at: float) -> bytes:
    held_by, holder, keeper = _holder(item) if sent_to is None else (HeldBy.PLAYER, sent_to, None)
    facets: Any = item.facets
    row = ItemRow(
        id=item.id,
        held_by=held_by,
        holder=holder,
        proto=item.proto.id,
        name=item.proto.name,
        slot=item.slot if isinstance(item.holder, Player) else None,
        keeper=keeper,
        overrides=item.overrides,
        timers=_timers(world, item, born_at if held_by is HeldBy.ROOM else now),
        facets=facets,
    )
    return encoded(row, item)


def _holder(item: Item) -> tuple[HeldBy, int, Keeper | None]:
    holder, root = item.holder, item.root
    if isinstance(holder, Item) and holder.durable:
        return HeldBy.ITEM, holder.id, None
    if owner := player_behind(root):
        return HeldBy.PLAYER, owner.id, None
    if isinstance(root, Mob):
        return HeldBy.ROOM, root.home.id, Keeper(mob=root.proto.id)
    keeper = Keeper(container=holder.proto.id) if isinstance(holder, Item) else None
    return HeldBy.ROOM, item.room.id, keeper


def _timers(world: World, entity: Entity, origin: float) -> tuple[StoredTimer, ...]:
    if not entity.timers:
        return ()
    kinds = world.timers.kinds
    # One of an unknown kind was stored by a plugin that may come back.
    return tuple(
        [
            (timer.kind, timer.tag, round(timer.due - origin, 1))
            for timer in entity.timers.values()
            if timer.kind not in kinds or kinds[timer.kind].stored
        ]
    )
