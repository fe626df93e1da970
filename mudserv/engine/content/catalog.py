"""A world's prototypes, by id."""

from collections.abc import Callable, Iterable
from typing import Any

from mudserv.engine.content.index import K, ZoneIndex
from mudserv.engine.content.prototypes import ItemProto, MobProto, RoomProto
from mudserv.engine.content.references import TABLES, Known
from mudserv.engine.content.zone import Quest, Recipe, Shop, Trigger, WorldSource, Zone


class Catalog:
    def __init__(self, source: WorldSource) -> None:
        self.manifest = source.manifest
        self.zones: dict[int, Zone] = {}
        self.rooms: dict[int, RoomProto] = {}
        self.mobs: dict[int, MobProto] = {}
        self.items: dict[int, ItemProto] = {}
        self.shops: dict[int, Shop] = {}
        self.quests: dict[int, Quest] = {}
        self.recipes: dict[int, Recipe] = {}
        self.triggers: dict[int, Trigger] = {}
        self.revision = 0
        """Goes up with each change, so that whatever is derived from the catalog can tell."""
        self._indexes: dict[object, ZoneIndex[Any]] = {}
        for zone in source.zones:
            self.put(zone)

    def put(self, zone: Zone) -> None:
        """Add a zone, in place of any earlier one with its id."""
        self.remove(zone.id)
        self.zones[zone.id] = zone
        for table in TABLES.values():
            getattr(self, table).update({entry.id: entry for entry in getattr(zone, table)})

    def remove(self, zone_id: int) -> None:
        self.revision += 1
        for index in self._indexes.values():
            index.invalidate(zone_id)
        if zone := self.zones.pop(zone_id, None):
            for table in TABLES.values():
                for entry in getattr(zone, table):
                    getattr(self, table).pop(entry.id, None)

    def index(self, keys_of: Callable[[Zone], Iterable[K]]) -> ZoneIndex[K]:
        """The same one for the same function. It costs nothing until it is asked for."""
        if keys_of not in self._indexes:
            self._indexes[keys_of] = ZoneIndex(self.zones, keys_of)
        return self._indexes[keys_of]

    @property
    def known(self) -> Known:
        """For checking references."""
        return {kind: getattr(self, table) for kind, table in TABLES.items()}
