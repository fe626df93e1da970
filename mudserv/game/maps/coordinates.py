"""A room's place in its zone, for clients that draw a map of their own."""

from msgspec import Struct

from mudserv.engine.world import Player, World, topics
from mudserv.game.derived import derived
from mudserv.game.display.views import RoomView, body_of, surroundings, view
from mudserv.game.maps.layout import GridPlace, lay_out_rooms


class Location(Struct, frozen=True):
    room: RoomView
    place: tuple[int, ...]
    """The zone's id, x, y and z. Empty in the dark."""


def _layouts(world: World) -> dict[int, dict[int, GridPlace]]:
    """By zone. Each is made when somebody first stands there."""
    return {}


@view(topics.ROOM)
def location(world: World, player: Player) -> Location:
    seen = surroundings.look(world, player)
    assert isinstance(seen, RoomView)
    zone, layouts = body_of(player).room.zone.proto, derived(world, _layouts)
    if zone.id not in layouts:
        layouts[zone.id] = lay_out_rooms(zone.rooms, world.terms)
    place = None if seen.id is None else layouts[zone.id].get(seen.id)
    return Location(seen, (zone.id, *place) if place else ())
