"""A record of a `.wld` file."""

import re
from dataclasses import dataclass, field
from typing import Final

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.prototypes import Detail, Door, Exit, RoomProto
from mudserv.engine.content.terms import Direction, RoomFlag, Terrain
from mudserv.importers.circle.heads import Head, pick, read_head
from mudserv.importers.circle.lines import Context, Lines
from mudserv.importers.meanings import PET_SHOP
from mudserv.importers.records import SourceRecord, only, vnum

NOTHING: Final = 65535
"""tbaMUD's spelling of -1."""

_ENTRY = re.compile(r"D\s*([0-9]{1,3})\b[^~]*|E|S|T\s*[0-9]+")
_PLAIN_EXIT = re.compile(r"~\n~\n0 -?[0-9]+ (-?[0-9]{1,9})")
"""With no text and no door, as most are."""


@dataclass(slots=True)
class RoomParts:
    exits: dict[Direction, Exit] = field(default_factory=dict)
    places: dict[Direction, Place] = field(default_factory=dict)
    details: list[Detail] = field(default_factory=list)
    triggers: list[int] = field(default_factory=list)

    def add_exit(self, record: SourceRecord, direction: Direction | None, way: Exit) -> None:
        if direction in self.exits:
            record.warn(f"this exit replaces the one at line {self.places[direction].line}")
        if direction:
            self.exits[direction], self.places[direction] = way, record.place


def read_room(lines: Lines, record: SourceRecord) -> tuple[Head, RoomParts]:
    head, parts = read_head(lines, "room", record), RoomParts()
    while (line := lines.within()) and line != "S":
        if triggers := line[0] == "T" and lines.triggers():
            parts.triggers += triggers
        elif not _read_entry(lines, record, line, parts) and not lines.pass_over(record, _ENTRY):
            break
    if line == "S":
        lines.skip()
        parts.triggers += lines.tail(record)
    else:
        record.warn("has no S at its end")
    return head, parts


def _read_entry(lines: Lines, record: SourceRecord, line: str, parts: RoomParts) -> bool:
    """Returns False, with nothing taken, unless it is a sound exit or extra description."""
    start, entry = lines.taken, _ENTRY.fullmatch(line)
    if entry is None or line[0] == "T":
        return False
    lines.skip()
    record.place = lines.place
    try:
        if line == "E":
            parts.details.append(read_detail(lines))
        else:
            way = _exit(lines, record)
            direction = pick(lines.context, record, "directions", int(entry[1]), None)
            parts.add_exit(record, direction, way)
            if direction is None:
                record.keep(f"exit {entry[1]}", lines.since(start))
    except Unreadable:
        lines.taken = start
        return False
    return True


def read_detail(lines: Lines) -> Detail:
    keywords, text = lines.text("keywords"), lines.text("an extra description")
    return Detail(keywords=lines.context.keywords(keywords), text=lines.context.prose(text))


def _exit(lines: Lines, record: SourceRecord) -> Exit:
    if plain := lines.take_match(_PLAIN_EXIT, 3):
        return Exit(to=reference(int(plain[1]), lines.context.dialect.room_0_is_nowhere))
    description, keywords = lines.text("an exit's description"), lines.text("keywords")
    kind, key, target, *further = lines.numbers(3, "an exit's door, key and target room")
    if further and any(0 < number < NOTHING for number in further):
        record.pass_over("exit fields", " ".join(map(str, further)), "exits have unknown fields")
    return make_exit(lines.context, record, description, keywords, (kind, key, target))


def make_exit(
    context: Context,
    record: SourceRecord,
    description: str,
    keywords: str,
    numbers: tuple[int, int, int],
) -> Exit:
    kind, key, target = numbers
    to = reference(target, first=context.dialect.room_0_is_nowhere)
    door = None
    # A door of an unknown kind is still a door, which a reset may close.
    if kind > 0 and (name := pick(context, record, "doors", kind, "door")) != "none":
        pickproof, hidden = "pickproof" in name, "hidden" in name
        door = Door(key=reference(key, first=1), pickproof=pickproof, hidden=hidden)
    return Exit(
        to=to,
        description=context.prose(description),
        keywords=context.keywords(keywords),
        door=door,
    )


def make_room(number: int, record: SourceRecord, head: Head, parts: RoomParts) -> RoomProto:
    name, description = head.name("name"), head.prose("description")
    meanings = head.flags("flags", "room_flags")
    terrain = head.term("sector", "sectors", Terrain.INSIDE)
    head.finish()
    return RoomProto(
        id=number,
        name=name,
        description=description,
        flags=only(RoomFlag, meanings),
        terrain=terrain,
        exits=parts.exits,
        details=tuple(parts.details),
        pet_room=number + 1 if PET_SHOP in meanings else None,
        triggers=tuple(parts.triggers),
        foreign=record.foreign,
    )


def reference(number: int, first: int = 0) -> int | None:
    return None if number == NOTHING else vnum(number, first)
