"""Carries every entity by its fields, into a world that may have been edited meanwhile.

A new field, facet or kind of entity needs nothing here, unless it is derived from others.
"""

from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from functools import partial
from operator import attrgetter
from typing import Any, Final

import msgspec
from msgspec import Raw

from mudserv.app.restart.packing import TypeCodec, required_fields, unusual_fields
from mudserv.engine.content.prototypes import Exit, ItemProto, MobProto, RoomProto
from mudserv.engine.content.terms import Direction
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Character, Entity, Item, Mob, Player, Room, Sky, World, ZoneState
from mudserv.engine.world.world import belongs_to_players, everything_in
from mudserv.game.characters.presence import extract
from mudserv.game.houses.records import all_houses
from mudserv.game.items.litter import leave_lying
from mudserv.game.rooms.sight import show_room
from mudserv.server.store.lenient_rows import encoded
from mudserv.server.store.loading import revived_proto

_DERIVED: Final = frozenset({"moved_at", "scripts", "items", "load", "held"})
_DERIVED_FOR_ITEM: Final = _DERIVED | {"proto"}
_DERIVED_FOR_CHARACTER: Final = _DERIVED | {
    *("worn", "stats", "conditions", "senses", "concealment", "shines")
}
_DERIVED_FOR_ROOM: Final = _DERIVED | {"zone", "exits", "characters", "mobs", "lights", "feeds"}
_DERIVED_FOR_SKY: Final = _DERIVED | {"terrains"}
_DERIVED_FOR_ZONE: Final = _DERIVED | {"proto", "sky", "rooms", "players", "mobs"}

_FACETS: Final = msgspec.json.Decoder(dict[str, Raw])

Exits = dict[Direction, Exit]


@dataclass(slots=True, kw_only=True)
class EntitySnapshot:
    last_id: int
    places: list[Entity]
    """The sky, zones and rooms."""
    characters: list[Character]
    items: list[Item]
    """Each after its holder, and in its holder's order."""
    exits: list[tuple[Room, Exits, Exits]] = field(default_factory=list)
    """Where they differ, as they were written and as they are."""


def snapshot_entities(world: World) -> EntitySnapshot:
    rooms = [*world.rooms.loaded.values(), world.void]
    characters = [character for room in rooms for character in room.characters]
    holders: list[Room | Character] = [*rooms, *characters]
    return EntitySnapshot(
        last_id=world.last_id,
        places=[world.sky, *world.zones.loaded.values(), *rooms],
        characters=characters,
        items=[item for holder in holders for item in everything_in(holder)],
        exits=[(it, it.proto.exits, it.exits) for it in rooms if it.exits != it.proto.exits],
    )


class _Facets(bytes):
    """All of an entity's, as one JSON object."""


class EntityRestorer:
    """The old process uses only its `codecs`. The new one then calls `settle`."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._others: list[Entity] = []
        """The entities that were made anew. Places are looked up instead."""
        self._gone_mobs: set[int] = set()
        """The ids of prototypes that the world no longer has."""
        self._variants: dict[object, tuple[ItemProto, object]] = {}
        """Items that shared their overrides, as those of a kit do, share a prototype again."""

    def codecs(self) -> list[TypeCodec]:
        world, catalog = self._world, self._world.catalog
        return [
            TypeCodec(World, lambda _: (), lambda: world),
            TypeCodec(Sky, lambda _: (), lambda: world.sky, partial(_fields, _DERIVED_FOR_SKY)),
            TypeCodec(ZoneState, _by_id, self._zone, partial(_fields, _DERIVED_FOR_ZONE)),
            TypeCodec(Room, _by_id, self._room, partial(_fields, _DERIVED_FOR_ROOM)),
            TypeCodec(Item, _item_outline, self._item, partial(_fields, _DERIVED_FOR_ITEM)),
            TypeCodec(Character, _by_class, self._blank, partial(_fields, _DERIVED_FOR_CHARACTER)),
            TypeCodec(Entity, _by_class, self._blank, partial(_fields, frozenset({"moved_at"}))),
            TypeCodec(_Facets, lambda facets: (bytes(facets),), _FACETS.decode),
            TypeCodec(RoomProto, partial(_listed, catalog.rooms), self._room_proto),
            TypeCodec(MobProto, partial(_listed, catalog.mobs), self._mob_proto),
            TypeCodec(ItemProto, partial(_listed, catalog.items), partial(revived_proto, world)),
        ]

    def _zone(self, zone_id: int) -> ZoneState:
        nowhere = self._world.void.zone
        found = nowhere if zone_id == nowhere.id else self._world.zones.get(zone_id)
        return found or replace(nowhere, rooms={}, players={}, mobs={})

    def _room(self, room_id: int) -> Room:
        """One that is gone is stood in for, until whatever was in it has been moved."""
        void = self._world.void
        found = void if room_id == void.id else self._world.room(room_id)
        return found or Room(id=room_id, proto=void.proto, zone=void.zone, exits={})

    def _blank(self, kind: Any) -> Any:
        self._others.append(kind(**required_fields(kind)))
        return self._others[-1]

    def _item(
        self, kind: type[Item], proto_id: int, name: str, overrides: dict[str, Any], holds: bool
    ) -> Any:
        item = self._blank(kind)
        key = proto_id, name, id(overrides) if overrides else None, holds
        if key not in self._variants:
            known = {f: value for f, value in overrides.items() if f in ItemProto.__struct_fields__}
            proto = revived_proto(self._world, proto_id, name, known, holds=holds)
            self._variants[key] = proto, overrides  # Kept, so that no other takes their `id`.
        item.proto, _ = self._variants[key]
        return item

    def _room_proto(self, room_id: int, name: str) -> RoomProto:
        return self._world.catalog.rooms.get(room_id) or RoomProto(id=room_id, name=name)

    def _mob_proto(self, mob_id: int, name: str) -> MobProto:
        if mob_id not in self._world.catalog.mobs:
            self._gone_mobs.add(mob_id)
        return self._world.catalog.mobs.get(mob_id) or MobProto(id=mob_id, name=name, keywords="")

    def settle(self, saved: EntitySnapshot) -> None:
        """Put everything where it was, through the world's own primitives."""
        world = self._world
        world.last_id = max(world.last_id, saved.last_id)
        for room, written, current in saved.exits:
            room.exits = _merged(written, current, room.proto.exits)
        displaced = [each for each in saved.characters if self._is_gone(each.room)]
        items = self._without_lost_houses(saved.items)
        spilled = [each for each in items if self._is_gone(each.holder)]
        for character in saved.characters:
            character.present = False
        for character in displaced:
            character.room = world.start_room
        for item in spilled:
            item.holder = world.start_room
        for item in items:
            world.restore(item)
        for character in saved.characters:
            world.add_character(character)
        _oldest_first(world.mobs_of.values())
        _oldest_first(world.items_of.values())
        self._wind_timers([each for each in saved.places if not self._is_gone(each)])
        self._clear_away(saved.characters, displaced, spilled)

    def _without_lost_houses(self, items: list[Item]) -> list[Item]:
        """What lay in a house whose room has gone stays in the database, as at any other start."""
        lost = {each for each in all_houses(self._world) if each not in self._world.rooms}
        waiting = {each for each in items if isinstance(each.root, Room) and each.root.id in lost}
        for item in waiting:
            item.present = False
        return [each for each in items if each not in waiting]

    def _is_gone(self, place: Entity) -> bool:
        world = self._world
        if isinstance(place, ZoneState):
            return world.zones.get(place.id) is not place
        return isinstance(place, Room) and place is not world.void and not world.room(place.id)

    def _wind_timers(self, places: list[Entity]) -> None:
        owners = [each for each in (*places, *self._others) if each.timers and each.present]
        timers = [timer for each in owners for timer in (each.timers or {}).values()]
        for timer in sorted(timers, key=attrgetter("due")):
            self._world.timers.add(timer)

    def _clear_away(
        self, characters: list[Character], displaced: list[Character], spilled: list[Item]
    ) -> None:
        """What belongs to players outlasts its room and its keeper. Nothing else does."""
        world = self._world
        mobs = [each for each in characters if isinstance(each, Mob)]
        for mob in [mob for mob in mobs if self._is_gone(mob.home)]:
            mob.home = mob.room
            for item in everything_in(mob):
                world.save(item)
        doomed = [each for each in displaced if isinstance(each, Mob) and each.leader is None]
        for mob in doomed + [mob for mob in mobs if mob.proto.id in self._gone_mobs]:
            for item in filter(belongs_to_players, (*mob.worn, *mob.items)):
                world.move(item, mob.room)
                spilled.append(item)
            extract(world, mob)
        for item in spilled:
            if belongs_to_players(item):
                leave_lying(world, item)
                for each in (item, *everything_in(item)):
                    world.save(each)
            else:
                world.destroy(item)
        for player in [each for each in displaced if isinstance(each, Player)]:
            player.tell("The place where you stood is no more.")
            show_room(world, player)


def _by_id(entity: Entity) -> tuple[int]:
    return (entity.id,)


def _by_class(entity: Entity) -> tuple[type]:
    return (type(entity),)


def _item_outline(item: Item) -> tuple[Any, ...]:
    return type(item), item.proto.id, item.proto.name, item.overrides or {}, bool(item.items)


def _listed(table: Mapping[int, Any], proto: Any) -> tuple[int, str] | None:
    """A prototype from the files is read from them anew. One that play has made travels whole."""
    listed = table.get(proto.id)
    return (proto.id, proto.name) if listed is proto or listed == proto else None


def _fields(derived: frozenset[str], entity: Entity) -> dict[str, Any]:
    fields = unusual_fields(derived, entity)
    if entity.facets:  # As the database has them, so they need no code until they are asked for.
        facets = {key: Raw(encoded(each, entity)) for key, each in entity.facets.items()}
        fields["facets"] = _Facets(msgspec.json.encode(facets))
    return fields


def _oldest_first(indexes: Iterable[dict[Any, None]]) -> None:
    for copies in indexes:
        ordered = sorted(copies, key=attrgetter("id"))
        copies.clear()
        copies.update(dict.fromkeys(ordered))


def _merged(written: Exits, current: Exits, rewritten: Exits) -> Exits:
    """Play's changes stand where the files are as they were. An edited door keeps its state."""
    merged = dict(rewritten)
    for direction in [each for each in written | current if written.get(each) != current.get(each)]:
        now, edited = current.get(direction), rewritten.get(direction)
        if edited != written.get(direction):
            if now and now.door and edited and edited.door:
                door = msgspec.structs.replace(edited.door, state=now.door.state)
                merged[direction] = msgspec.structs.replace(edited, door=door)
        elif now is None:
            del merged[direction]
        else:
            merged[direction] = now
    return merged
