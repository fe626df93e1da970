"""The primitives of zones and rooms, which are loaded when they are first asked for."""

from typing import Final

from mudserv.engine.content.lazy_table import LazyTable
from mudserv.engine.content.prototypes import Exit, RoomProto
from mudserv.engine.content.terms import Direction
from mudserv.engine.content.zone import Zone
from mudserv.engine.world import topics
from mudserv.engine.world.core import WorldCore
from mudserv.engine.world.entities import Room, Sky, ZoneState
from mudserv.engine.world.events import ZonesLoaded

NO_ID: Final = -1


class RoomPrimitives(WorldCore):
    def _lay_out(self) -> None:
        """Build the zones that are wanted from the start. They are stocked on `Started`."""
        catalog = self.catalog
        self.sky = Sky(id=NO_ID, terrains=self.terms.terrains)
        self.zones: LazyTable[ZoneState] = LazyTable(catalog.directory("zones"), self._load)
        self.rooms: LazyTable[Room] = LazyTable(catalog.directory("rooms"), self._load)
        """Asking for a zone or a room loads and stocks it, if that has not been done yet."""
        nowhere = ZoneState(id=NO_ID, proto=Zone(id=NO_ID, name="Nowhere"), sky=self.sky)
        self.void = Room(
            id=NO_ID, proto=RoomProto(id=NO_ID, name="Nowhere"), zone=nowhere, exits={}
        )
        """The room of whoever has no body here."""
        for zone_id in [*catalog.zones.loaded, *catalog.plan.at_start]:
            self._build(zone_id)

    def _load(self, zone_id: int, place: int) -> None:
        group = self.catalog.plan.groups.get(zone_id, [zone_id])
        zones = [self._build(each) for each in group if each in self.zones.absent]
        self.turns.run_aside(self.emit, ZonesLoaded(zones))

    def _build(self, zone_id: int) -> ZoneState:
        zone = self.add_zone(self.catalog.zones[zone_id])
        for proto in zone.proto.rooms:
            self.add_room(proto, zone)
        return zone

    def add_zone(self, proto: Zone) -> ZoneState:
        zone = ZoneState(id=proto.id, proto=proto, sky=self.sky)
        self.zones.fill(zone.id, {zone.id: zone})
        return zone

    def add_room(self, proto: RoomProto, zone: ZoneState) -> Room:
        room = Room(id=proto.id, proto=proto, zone=zone, exits=proto.exits)
        self.rooms.fill(zone.id, {room.id: room})
        zone.rooms[room] = None
        return room

    @property
    def start_room(self) -> Room:
        wanted = self.room(self.catalog.manifest.start_room)
        return wanted or next(iter(self.rooms.loaded.values()), self.void)

    def room(self, room_id: int | None) -> Room | None:
        if room_id is None:
            return None
        return self.rooms.loaded.get(room_id) or self.rooms.get(room_id)

    def set_exit(self, room: Room, direction: Direction, way: Exit | None) -> None:
        self.tracker.commit_to()
        room.exits = dict(room.exits)
        if way is None:
            room.exits.pop(direction, None)
        else:
            room.exits[direction] = way
        _show_anew(room)

    def set_shrouded(self, room: Room, shrouded: bool) -> None:
        room.shrouded = shrouded
        _show_anew(room)


def brighten(room: Room, more_lights: int) -> None:
    if room.lights and room.lights + more_lights:
        room.lights += more_lights
        return
    was_dark = room.dark
    room.lights += more_lights
    if room.dark != was_dark:
        _show_anew(room)


def _show_anew(room: Room) -> None:
    if room.feeds:
        for character in room.characters:
            if character.outbox is not None:
                character.outbox.mark_stale(topics.ROOM | topics.VITALS)
