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
from mudserv.importers.site import Site, only, vnum

_ROM_PET_ROOMS: Final = {9621: 9706}
"""ROM's own code makes one exception to the rule that pets wait in the next room."""


def read_room(tokens: Tokens, number: int, site: Site) -> tuple[RoomProto, dict[Direction, Place]]:
    name, description = tokens.name("a room's name"), tokens.prose("a room's description")
    expected = "a room's area, flags and sector"
    _, bits, sector = tokens.number(expected), tokens.flag(expected), tokens.number(expected)
    site.place = tokens.place
    meanings = site.flags(bits, tokens.dialect.room_flags, "room flag")
    terrain = site.pick(tokens.dialect.terrains, sector, "sector", Terrain.FIELD)
    places: dict[Direction, Place] = {}
    fields = _entries(tokens, site, places)
    if tables.PET_SHOP in meanings:
        exceptions = _ROM_PET_ROOMS if tokens.dialect is ROM else {}
        fields["pet_room"] = exceptions.get(number, site.within(number + 1, "pet room"))
    room = RoomProto(
        id=number,
        name=name,
        description=description,
        terrain=terrain,
        flags=only(RoomFlag, meanings if places else [*meanings, RoomFlag.NO_MOBS]),
        foreign=site.foreign,
        **fields,
    )
    return room, places


def _entries(tokens: Tokens, site: Site, places: dict[Direction, Place]) -> dict[str, Any]:
    fields: dict[str, Any] = {"exits": {}}
    details = []
    letters = "DESsT" + ("HMCO" if tokens.dialect is ROM else "")
    while (letter := tokens.letter(f"D, E or S in {site.subject}", letters)) not in "Ss":
        site.place = tokens.place
        if letter == "D":
            code = tokens.number("a direction's number")
            diku.add_exit(site, code, _exit(tokens, site), fields["exits"], places)
        elif letter == "E":
            details.append(tokens.detail())
        elif letter == "H":
            fields["healing"] = site.within(tokens.number("a healing rate"), "healing rate")
        elif letter == "M":
            site.inert("room entry", "mana rate", tokens.number("a mana rate"))
        elif letter == "T":
            raise OtherFormat(site.place, "GodWars", "a room's T entry")
        else:
            what = "clan" if letter == "C" else "owner"
            site.inert("room entry", what, tokens.string(f"the room's {what}"))
    return fields | {"details": tuple(details)}


def _exit(tokens: Tokens, site: Site) -> Exit:
    description, keywords = tokens.prose("an exit's description"), tokens.keywords()
    kind, key, target = tokens.numbers(3, "an exit's door, key and target room")
    door = site.pick(tokens.dialect.doors, max(kind, 0), "kind of door", None)
    return Exit(
        to=vnum(target, first=1),
        description=description,
        keywords=keywords,
        door=replace(door, key=key) if door and key > 0 else door,
    )
