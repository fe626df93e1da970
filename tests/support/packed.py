"""Worlds as a server has them: packed, so that each zone is loaded only when it is needed."""

from collections import Counter
from tempfile import TemporaryFile

from msgspec.structs import replace

from mudserv.engine.content.packed import PackedZones
from mudserv.engine.content.packing import pack
from mudserv.engine.world import everything_in


def packed(source):
    file = TemporaryFile()  # noqa: SIM115
    file.write(pack(source))
    file.seek(0)
    return replace(source, zones=PackedZones(file))


def stock_of(world):
    """Every mob, item and door, by where it is. It loads all the zones."""
    found = Counter()
    for room in [*world.rooms.values(), world.void]:
        found.update((room.id, "mob", mob.proto.id) for mob in room.mobs)
        for item in (item for holder in (room, *room.mobs) for item in everything_in(holder)):
            holder = item.holder
            found[room.id, "item", item.proto.id, type(holder).__name__, holder.proto.id] += 1
        found.update((room.id, way.to, way.door.state) for way in room.exits.values() if way.door)
    return found
