"""Turns rows back into entities, in a world that may have been edited since they were saved."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable
from sys import intern
from typing import Any, Final

import msgspec
from msgspec.structs import replace
from twisted.logger import Logger

from mudserv.engine.content.prototypes import Container, ItemProto
from mudserv.engine.content.terms import ItemFlag, ItemKind
from mudserv.engine.text import markup
from mudserv.engine.world import Entity, Holder, Item, Player, Room, World
from mudserv.engine.world.entities import Timer
from mudserv.engine.world.facets import SET_ASIDE, Facets
from mudserv.engine.world.world import MADE_IN_PLAY
from mudserv.game.houses.records import all_houses
from mudserv.server.store import lenient_rows
from mudserv.server.store.database import StoredItem
from mudserv.server.store.orphaned_items import OrphanedItems
from mudserv.server.store.rows import PLAIN_PLAYER_FIELDS, HeldBy, ItemRow, PlayerRow, StoredTimer

_MAX_VARIANTS: Final = 1000
_NO_PROTO: Final = -2
"""No world has an item of this number, so it always yields a placeholder."""

_log = Logger()

_Variant = tuple[ItemProto, dict[str, Any] | None]
"""What an item is like, and the overrides that make it so."""


def revive_player(
    world: World, data: str, belongings: Iterable[StoredItem], records: dict[str, str]
) -> Player:
    row = lenient_rows.decoded(data, PlayerRow)
    fields: dict[str, Any] = {name: getattr(row, name) for name in PLAIN_PLAYER_FIELDS}
    player = Player(
        id=row.id,
        name=row.name,
        rights=row.role.rights,
        room=_room(world, row.room),
        facets=_facets(row),
        records={key: msgspec.Raw(record) for key, record in records.items()} or None,
        **fields,
    )
    _resume(world, player, row.timers, world.clock())
    rows = _Rows(world, belongings)
    for held in rows.held[HeldBy.PLAYER, player.id]:
        rows.revive(held, player, world.clock())
    return player


def revive_floors(world: World, lying: Iterable[StoredItem], born_at: float) -> None:
    """What is in a house whose room has gone stays in the database until the room is back."""
    rows = _Rows(world, lying)
    lost = {each for each in all_houses(world) if each not in world.rooms}
    for row in rows.all:
        if row.held_by is HeldBy.ROOM and row.holder not in lost:
            item = rows.revive(row, _room(world, row.holder), born_at)
            if row.keeper is not None:
                world.part(OrphanedItems).waiting.append((item, row.keeper))


class _Rows:
    def __init__(self, world: World, stored: Iterable[StoredItem]) -> None:
        self._world = world
        self.all = [_item_row(world, each) for each in stored]
        self.held: dict[tuple[HeldBy, int], list[ItemRow]] = defaultdict(list)
        for row in self.all:
            self.held[row.held_by, row.holder].append(row)

    def revive(self, row: ItemRow, holder: Holder, timer_origin: float) -> Item:
        world = self._world
        contents = self.held[HeldBy.ITEM, row.id]
        proto, overrides = world.part(_Variants).of(row, holds=bool(contents))
        item = Item(
            id=row.id,
            proto=proto,
            overrides=overrides,
            holder=holder,
            slot=row.slot if isinstance(holder, Player) else None,
            durable=True,
            facets=_facets(row),
        )
        world.restore(item)
        _resume(world, item, row.timers, timer_origin)
        for inner in contents:
            self.revive(inner, item, world.clock())
        return item


def _item_row(world: World, stored: StoredItem) -> ItemRow:
    """An unreadable row is set aside. A placeholder takes its place, and keeps what it held."""
    try:
        return lenient_rows.decoded(stored.data, ItemRow)
    except msgspec.DecodeError as fault:
        key = f"{SET_ASIDE}:item:{stored.id}"
        _log.error(
            "Item {item}, held by {holder}, cannot be read ({fault}), "
            "and its row is kept as the record {key}",
            item=stored.id,
            holder=f"{stored.held_by} {stored.holder}",
            fault=str(fault),
            key=key,
        )
    world.records.set_aside(key, msgspec.Raw(msgspec.json.encode(stored.data)))
    return ItemRow(stored.id, HeldBy(stored.held_by), stored.holder, _NO_PROTO, "a ruined thing")


class _Variants:
    """Stored items that differ from their prototype in the same way share what they are like.

    A kit makes thousands of such, and each would otherwise take over a kilobyte.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._known: dict[object, _Variant] = {}

    def of(self, row: ItemRow, *, holds: bool) -> _Variant:
        world = self._world
        if not row.overrides:
            return revived_proto(world, row.proto, row.name, holds=holds), None
        key = world.catalog.revision, row.proto, row.name, holds, msgspec.json.encode(row.overrides)
        if key not in self._known:
            if len(self._known) >= _MAX_VARIANTS:
                self._known.clear()
            overrides = lenient_rows.readable(row.overrides, ItemProto, f"item {row.id}")
            proto = revived_proto(world, row.proto, row.name, overrides, holds=holds)
            self._known[key] = proto, overrides or None
        return self._known[key]


def revived_proto(
    world: World,
    proto_id: int,
    name: str,
    overrides: dict[str, Any] | None = None,
    *,
    holds: bool = False,
) -> ItemProto:
    proto = MADE_IN_PLAY if proto_id == MADE_IN_PLAY.id else world.catalog.items.get(proto_id)
    proto = proto or _placeholder(proto_id, name or MADE_IN_PLAY.name, holds=holds)
    return replace(proto, **overrides) if overrides else proto


def _placeholder(proto_id: int, name: str, *, holds: bool) -> ItemProto:
    """It keeps the prototype's id, and so is itself again once that is back."""
    return ItemProto(
        id=proto_id,
        name=name,
        keywords=f"faded {markup.strip(name).lower()}",
        presence=f"The faded outline of {name} lies here.",
        description="It has faded from this world, and is of no use unless it returns.",
        kind=ItemKind.CONTAINER if holds else ItemKind.OTHER,
        container=Container(capacity=0) if holds else None,
        flags=frozenset({ItemFlag.NO_SELL}),
        weight=0,
    )


def _facets(row: PlayerRow | ItemRow) -> Facets | None:
    """Copied, since each would otherwise keep the whole row's text alive."""
    return {intern(key): data.copy() for key, data in row.facets.items()} if row.facets else None


def _room(world: World, room_id: int | None) -> Room:
    if not world.rooms and room_id is not None:
        # A stopped game is amended without its world, and nobody must be moved by that.
        return dataclasses.replace(world.void, id=room_id)
    return world.room(room_id) or world.start_room


def _resume(world: World, entity: Entity, timers: Iterable[StoredTimer], origin: float) -> None:
    for kind, tag, seconds in timers:
        world.timers.add(Timer(intern(kind), entity, origin + seconds, intern(tag)))
