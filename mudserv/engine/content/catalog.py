"""A world's prototypes, by id.

Given packed zones, it reads each entry or zone when that is first asked for, and keeps it from then
on. A search goes through `entries` or `peek`, which keep nothing.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from mudserv.engine.content.index import K, ZoneIndex
from mudserv.engine.content.lazy_table import Directory, LazyTable
from mudserv.engine.content.packed import BULKY, Contents, PackedZones
from mudserv.engine.content.prototypes import ItemProto, MobProto, RoomProto
from mudserv.engine.content.references import TABLES, Known
from mudserv.engine.content.zone import Quest, Recipe, Shop, Trigger, WorldSource, Zone


class Catalog:
    def __init__(self, source: WorldSource) -> None:
        self._packed = source.zones if isinstance(source.zones, PackedZones) else None
        self._contents = Contents() if self._packed is None else self._packed.contents
        self.manifest = source.manifest
        self.plan = self._contents.plan
        self.outlines: dict[int, Zone] = {}
        """Every zone, but perhaps without its rooms, mobs, items, shops, triggers and resets."""
        self.zones: LazyTable[Zone] = LazyTable(self.directory("zones"), self._load_zone)
        self.rooms: LazyTable[RoomProto] = self._new_table("rooms")
        self.mobs: LazyTable[MobProto] = self._new_table("mobs")
        self.items: LazyTable[ItemProto] = self._new_table("items")
        self.shops: LazyTable[Shop] = self._new_table("shops")
        self.quests: LazyTable[Quest] = self._new_table("quests")
        self.recipes: LazyTable[Recipe] = self._new_table("recipes")
        self.triggers: LazyTable[Trigger] = self._new_table("triggers")
        self.revision = 0
        """Goes up with each change, so that whatever is derived from the catalog can tell."""
        self.reads = 0
        """Goes up whenever packed zones are read, so that a long search can tell when to pause."""
        self._indexes: dict[object, ZoneIndex[Any]] = {}
        self._changed: set[int] = set()
        """The zones that are no longer as they were packed."""
        for outline in self._contents.outlines:
            self._enter(outline, [table for table in TABLES.values() if table not in BULKY])
        for zone in source.zones if self._packed is None else ():
            self.put(zone)

    def put(self, zone: Zone) -> None:
        """Add a zone, in place of any earlier one with its id."""
        self.remove(zone.id)
        self.zones[zone.id] = zone
        self._enter(zone, TABLES.values())

    def remove(self, zone_id: int) -> None:
        self.revision += 1
        self._changed.add(zone_id)
        for index in self._indexes.values():
            index.invalidate(zone_id)
        if zone := self.zones.get(zone_id):
            del self.outlines[zone_id], self.zones.loaded[zone_id]
            for table in TABLES.values():
                for entry in getattr(zone, table):
                    getattr(self, table).loaded.pop(entry.id, None)

    def table(self, kind: str) -> LazyTable[Any]:
        found: LazyTable[Any] = getattr(self, TABLES[kind])
        return found

    @property
    def known(self) -> Known:
        """For checking references."""
        return {kind: self.table(kind) for kind in TABLES}

    def directory(self, table: str) -> Directory:
        """Of the entries as they were packed, which holds for as long as a zone is not loaded."""
        return self._contents.directories.get(table) or Directory()

    def entries(self, zone_id: int, table: str) -> tuple[Any, ...]:
        """One table of a zone, which is not kept in memory unless it already was."""
        if self._packed is None or zone_id not in self.zones.absent or table not in BULKY:
            return getattr(self.outlines.get(zone_id), table, ())
        self.reads += 1
        read = self._packed.table(table, zone_id)
        if table not in TABLES.values():
            return read
        loaded = getattr(self, table).loaded  # No entry is in memory twice.
        return tuple([loaded.get(entry.id, entry) for entry in read])

    def peek(self, zone_id: int) -> Zone | None:
        """A whole zone, which is not kept in memory unless it already was."""
        if zone_id not in self.zones.absent:
            return self.outlines.get(zone_id)
        bulk = {table: self.entries(zone_id, table) for table in BULKY}
        return replace(self.outlines[zone_id], **bulk)

    def with_rooms(self) -> list[Zone]:
        """The outlines of the zones that have any."""
        absent, rooms = self.zones.absent, self.directory("rooms").sizes
        return [z for z in self.outlines.values() if z.rooms or (z.id in absent and z.id in rooms)]

    def index(self, keys_of: Callable[[Zone], Iterable[K]], packed_as: str = "") -> ZoneIndex[K]:
        """The same one for the same function. It costs nothing until it is asked for."""
        if keys_of not in self._indexes:
            if self._packed is not None and packed_as:
                made = ZoneIndex(self.peek, keys_of, self._changed, self._packed.digest(packed_as))
            else:
                made = ZoneIndex(self.peek, keys_of, self.outlines, {})
            self._indexes[keys_of] = made
        return self._indexes[keys_of]

    def _new_table(self, table: str) -> LazyTable[Any]:
        return LazyTable(self.directory(table), partial(self._load_entry, table))

    def _load_entry(self, table: str, zone_id: int, place: int) -> None:
        assert self._packed is not None
        entry = self._packed.entry(table, zone_id, place)
        getattr(self, table).fill(zone_id, {entry.id: entry})

    def _load_zone(self, zone_id: int, place: int) -> None:
        zone = self.peek(zone_id)
        assert zone is not None
        self.zones.fill(zone_id, {zone_id: zone})
        self._enter(zone, TABLES.values())

    def _enter(self, zone: Zone, tables: Iterable[str]) -> None:
        self.outlines[zone.id] = zone
        for table in tables:
            if entries := getattr(zone, table):
                getattr(self, table).fill(zone.id, {entry.id: entry for entry in entries})
