"""What the files leave unsaid about their rooms, and only the rooms together can tell."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from mudserv.engine.content.prototypes import RoomProto
from mudserv.engine.content.resets import SetDoor
from mudserv.engine.content.terms import Direction, RoomFlag, Terrain
from mudserv.importers.assembly import Assembly

Rooms = dict[int, RoomProto]

_SWAP: Final = {Direction.NORTHEAST: Direction.NORTHWEST, Direction.NORTHWEST: Direction.NORTHEAST}
_HOSTILE_FLAGS: Final = frozenset(
    {RoomFlag.DARK, RoomFlag.DEATH_TRAP, RoomFlag.STAFF_ONLY, RoomFlag.PRIVATE, RoomFlag.SOLITARY}
)
_HOSTILE_TERRAINS: Final = frozenset({Terrain.DEEP_WATER, Terrain.UNDERWATER, Terrain.AIR})


def settle_diagonals(assembly: Assembly, *, northwest_first: bool) -> None:
    """Directions 6 and 7 were read as northeast and northwest, which some games swap.

    The files do not say which is meant, but the ways back do: 8 is always southeast.
    `northwest_first` breaks a tie.
    """
    rooms: Rooms = assembly.tables["room"]
    slanted = [room for room in rooms.values() if not _SWAP.keys().isdisjoint(room.exits)]
    as_read = sum(_leads_back(rooms, room, way, way.opposite) for room in slanted for way in _SWAP)
    swapped = sum(
        _leads_back(rooms, room, way, _SWAP[way].opposite) for room in slanted for way in _SWAP
    )
    if slanted and (swapped > as_read or (swapped == as_read and northwest_first)):
        _swap_diagonals(assembly, slanted)


def _leads_back(rooms: Rooms, room: RoomProto, out: Direction, back: Direction) -> bool:
    way = room.exits.get(out)
    beyond = rooms.get(way.to) if way and way.to is not None else None
    return beyond is not None and back in beyond.exits and beyond.exits[back].to == room.id


def _swap_diagonals(assembly: Assembly, slanted: list[RoomProto]) -> None:
    for room in slanted:
        exits = {_SWAP.get(name, name): way for name, way in room.exits.items()}
        assembly.amend("room", room.id, exits=exits)
        assembly.places |= {
            ("room", room.id, _SWAP[name]): assembly.places["room", room.id, name]
            for name in _SWAP.keys() & room.exits.keys()
        }
    for zone in assembly.zones:
        for index, (step, place) in enumerate(zone.resets):
            if isinstance(step, SetDoor) and step.direction in _SWAP:
                zone.resets[index] = replace(step, direction=_SWAP[step.direction]), place


def start_room(assembly: Assembly, *wanted: int) -> int | None:
    """The first of these that exists, or else a safe room that leads to many others."""
    rooms: Rooms = assembly.tables["room"]
    for number in wanted:
        if number in rooms:
            return number
    if not rooms:
        return None
    safe = sorted(number for number, room in rooms.items() if not _is_hostile(room))
    seen: set[int] = set()
    best = max(safe or sorted(rooms), key=lambda number: len(list(_spread(number, rooms, seen))))
    message = f"there is no room {wanted[0]}, so players start in room {best}"
    assembly.files.report(assembly.places["room", best], message, "note")
    return best


def _is_hostile(room: RoomProto) -> bool:
    return bool(room.flags & _HOSTILE_FLAGS) or room.terrain in _HOSTILE_TERRAINS


def _spread(start: int, rooms: Rooms, seen: set[int]) -> Iterator[int]:
    """The rooms that `start` leads to and that no earlier search has reached."""
    pending = [start]
    while pending:
        number = pending.pop()
        if number in rooms and number not in seen:
            seen.add(number)
            yield number
            pending += [way.to for way in rooms[number].exits.values() if way.to is not None]
