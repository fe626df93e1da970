"""A record of a `.wld` file."""

from mudserv.engine.content.problems import Place
from mudserv.engine.content.prototypes import Detail, Door, Exit, RoomProto
from mudserv.engine.content.terms import Direction, RoomFlag, Terrain
from mudserv.importers import diku
from mudserv.importers.circle import tables
from mudserv.importers.circle.lines import Lines, bits, leading_numbers
from mudserv.importers.records import SourceRecord, only, vnum


def read_room(
    lines: Lines, number: int, record: SourceRecord
) -> tuple[RoomProto, dict[Direction, Place]]:
    name, description = lines.name("a room's name"), lines.prose("a room's description")
    flags, terrain = _flag_line(lines, record)
    exits: dict[Direction, Exit] = {}
    places: dict[Direction, Place] = {}
    details = []
    while (entry := lines.data("D, E or S"))[0] != "S":
        record.place = lines.place
        if entry[0] == "E":
            details.append(read_detail(lines))
        elif entry[0] == "D":
            code = lines.number(entry[1:], "D and a direction's number")
            diku.add_exit(record, code, _exit(lines, record), exits, places)
        else:
            lines.skip_addition(record, entry, f"D, E or S in room {number}")
    room = RoomProto(
        id=number,
        name=name,
        description=description,
        flags=flags,
        terrain=terrain,
        exits=exits,
        details=tuple(details),
        triggers=tuple(lines.triggers()),
        foreign=record.foreign,
    )
    return room, places


def read_detail(lines: Lines) -> Detail:
    return Detail(keywords=lines.keywords(), text=lines.prose("an extra description"))


def _flag_line(lines: Lines, record: SourceRecord) -> tuple[frozenset[RoomFlag], Terrain]:
    expected = "a room's zone, flags and sector"
    words = lines.data(expected).split()
    record.place = lines.place
    if len(words) < 3:
        lines.fail(expected)
    last = 5 if len(words) >= 6 and leading_numbers(words[5]) else 2
    return (
        only(RoomFlag, record.flags(bits(*words[1:last]), tables.ROOM_FLAGS, "room flag")),
        record.pick(tables.TERRAINS, lines.number(words[last], expected), "sector", Terrain.INSIDE),
    )


def _exit(lines: Lines, record: SourceRecord) -> Exit:
    description, keywords = lines.prose("an exit's description"), lines.keywords()
    kind, key, target = lines.numbers(3, "an exit's door, key and target room")[:3]
    door = None
    if 1 <= kind <= 4:
        door = Door(key=reference(key, first=1), pickproof=kind % 2 == 0, hidden=kind > 2)
    elif kind:
        record.unknown("kind of door", kind)
    to = reference(target, first=1 if lines.dialect.olc else 0)
    return Exit(to=to, description=description, keywords=keywords, door=door)


def reference(number: int, first: int = 0) -> int | None:
    return None if number == tables.TBA_NOTHING else vnum(number, first)
