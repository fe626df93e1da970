"""A room, from its fields and entries."""

from typing import Any, Final

from mudserv.engine.content.problems import Place
from mudserv.engine.content.prototypes import Door, Exit, RoomProto
from mudserv.engine.content.terms import Direction, RoomFlag, Terrain
from mudserv.importers import diku, meanings
from mudserv.importers.merc import values
from mudserv.importers.merc.entries import Entry
from mudserv.importers.merc.fields import Fields
from mudserv.importers.records import only, vnum

_ROM_PET_ROOMS: Final = {9621: 9706}
"""ROM's own code makes one exception to the rule that pets wait in the next room."""
_READ_ELSEWHERE: Final = ("reset", "program", "program file", "program use")


def read_room(record: Fields) -> tuple[RoomProto, dict[Direction, Place]]:
    """The room, and the place of each of its exits."""
    words, number = record.vocabulary, record.raw.number
    flags = record.flagged("flags", "room_flags", "room flag")
    fields: dict[str, Any] = {
        "name": words.line(record.take("name")),
        "description": words.prose(record.take("description")),
        "terrain": record.chosen("sector", "sectors", "sector", Terrain.FIELD),
        "healing": record.within(record.number("healing", 100), "healing rate"),
        "exits": {},
    }
    if meanings.PET_SHOP in flags:
        exceptions = _ROM_PET_ROOMS if words.rules == "rom" else {}
        fields["pet_room"] = exceptions.get(number, number + 1)
    places: dict[Direction, Place] = {}
    details = []
    for entry in record.raw.entries:
        record.place = entry.place
        if entry.kind in ("exit", "keyed exit"):
            _add_exit(record, entry, fields["exits"], places)
        elif entry.kind == "detail":
            details.append(words.detail(entry))
        elif entry.kind == "healing":
            fields["healing"] = record.within(values.number(entry.values[0]) or 0, "healing rate")
        elif entry.kind == "mana rate":
            fields["mana_healing"] = record.within(values.number(entry.values[0]) or 0, "mana rate")
        elif entry.kind == "owner" and entry.values[0].strip():
            record.keep("owner", entry.values[0])
            flags.append(RoomFlag.STAFF_ONLY)
        elif entry.kind in ("map", "clan", "owner"):
            record.inert("room entry", entry.kind, entry.values[0])
        elif entry.kind not in _READ_ELSEWHERE:
            record.keep_entry(entry)
    if words.rules == "rom" and fields["healing"] != 100:
        fields.setdefault("mana_healing", 100)
    guilds = words.dialect.guilds
    room = RoomProto(
        id=number,
        guild=next((name for name in guilds if number in guilds[name]), ""),
        flags=only(RoomFlag, flags if places else [*flags, RoomFlag.NO_MOBS]),
        details=tuple(details),
        foreign=record.finish(),
        **fields,
    )
    return room, places


def _add_exit(
    record: Fields, entry: Entry, exits: dict[Direction, Exit], places: dict[Direction, Place]
) -> None:
    words = record.vocabulary
    way, description, keywords, *rest = entry.values
    if entry.kind == "exit":
        named = dict(zip(words.dialect.layouts["exit"], rest[0].split(), strict=False))
        rest = [named.get(name, "0") for name in ("door", "key", "to")]
    else:
        rest[0] = f"{rest[0].strip()}~"
    key, target = (vnum(values.number(token) or 0, first=1) for token in rest[1:])
    direction = words.pick(record, way.partition(" ")[0], "directions", "direction", None)
    if direction is None:
        record.keep("exit", f"{way} to {target}")
        return
    if direction in exits:
        record.warn(f"this exit replaces the one at line {places[direction].line}")
    places[direction] = entry.place
    exits[direction] = Exit(
        to=target,
        description=words.prose(description),
        keywords=words.keywords(keywords),
        door=None if rest[0] in ("0", "-1") else _door(record, rest[0], key),
    )


def _door(record: Fields, token: str, key: int | None) -> Door | None:
    words, number = record.vocabulary, values.number(token)
    # Even where doors are bits, 1 and 2 keep their old meanings.
    if number is not None and (not words.dialect.door_bits or number in (1, 2)):
        token = record.pick(words.names["doors"], max(number, 0), "kind of door", "isdoor") + "~"
    return door_from(words.flags(record, token, "exit_flags", "exit flag"), key)


def door_from(flags: list[Any], key: int | None) -> Door | None:
    if meanings.DOOR not in flags:
        return None
    return Door(
        state=diku.door_state(meanings.CLOSED in flags, meanings.LOCKED in flags),
        key=key,
        pickproof=meanings.PICKPROOF in flags,
        passproof=meanings.PASSPROOF in flags,
        hidden=meanings.HIDDEN in flags,
    )
