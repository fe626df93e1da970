"""A record of `#ROOMS`."""

from typing import Any, Final

from msgspec.structs import replace

from mudserv.engine.content.problems import Place
from mudserv.engine.content.prototypes import Exit, RoomProto
from mudserv.engine.content.terms import Direction, RoomFlag, Terrain
from mudserv.importers import diku
from mudserv.importers.merc import tables
from mudserv.importers.merc.dialects import ROM, OtherFormat
from mudserv.importers.merc.tokens import Tokens
from mudserv.importers.records import SourceRecord, only, vnum

_ROM_PET_ROOMS: Final = {9621: 9706}
"""ROM's own code makes one exception to the rule that pets wait in the next room."""


def read_room(
    tokens: Tokens, number: int, record: SourceRecord
) -> tuple[RoomProto, dict[Direction, Place]]:
    name, description = tokens.name("a room's name"), tokens.prose("a room's description")
    expected = "a room's area, flags and sector"
    _, bits, sector = tokens.number(expected), tokens.flag(expected), tokens.number(expected)
    record.place = tokens.place
    meanings = record.flags(bits, tokens.dialect.room_flags, "room flag")
    terrain = record.pick(tokens.dialect.terrains, sector, "sector", Terrain.FIELD)
    places: dict[Direction, Place] = {}
    fields = _entries(tokens, record, places)
    if tables.PET_SHOP in meanings:
        exceptions = _ROM_PET_ROOMS if tokens.dialect is ROM else {}
        fields["pet_room"] = exceptions.get(number, record.within(number + 1, "pet room"))
    room = RoomProto(
        id=number,
        name=name,
        description=description,
        terrain=terrain,
        flags=only(RoomFlag, meanings if places else [*meanings, RoomFlag.NO_MOBS]),
        foreign=record.foreign,
        **fields,
    )
    return room, places


def _entries(
    tokens: Tokens, record: SourceRecord, places: dict[Direction, Place]
) -> dict[str, Any]:
    fields: dict[str, Any] = {"exits": {}}
    details = []
    letters = "DESsT" + ("HMCO" if tokens.dialect is ROM else "")
    while (letter := tokens.letter(f"D, E or S in {record.subject}", letters)) not in "Ss":
        record.place = tokens.place
        if letter == "D":
            code = tokens.number("a direction's number")
            diku.add_exit(record, code, _exit(tokens, record), fields["exits"], places)
        elif letter == "E":
            details.append(tokens.detail())
        elif letter == "H":
            fields["healing"] = record.within(tokens.number("a healing rate"), "healing rate")
        elif letter == "M":
            record.inert("room entry", "mana rate", tokens.number("a mana rate"))
        elif letter == "T":
            raise OtherFormat(record.place, "GodWars", "a room's T entry")
        else:
            what = "clan" if letter == "C" else "owner"
            record.inert("room entry", what, tokens.string(f"the room's {what}"))
    return fields | {"details": tuple(details)}


def _exit(tokens: Tokens, record: SourceRecord) -> Exit:
    description, keywords = tokens.prose("an exit's description"), tokens.keywords()
    kind, key, target = tokens.numbers(3, "an exit's door, key and target room")
    door = record.pick(tokens.dialect.doors, max(kind, 0), "kind of door", None)
    return Exit(
        to=vnum(target, first=1),
        description=description,
        keywords=keywords,
        door=replace(door, key=key) if door and key > 0 else door,
    )
