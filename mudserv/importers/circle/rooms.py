"""A record of a `.wld` file."""

import re
from functools import lru_cache
from typing import Final

from msgspec import Struct

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.prototypes import Detail, Door, Exit, RoomProto
from mudserv.engine.content.terms import Direction, RoomFlag, Terrain
from mudserv.importers import diku
from mudserv.importers.circle.heads import Head, pick, read_head
from mudserv.importers.circle.layouts import bits, is_figures, leading_numbers
from mudserv.importers.circle.lines import TIDY_TEXT, Context, Lines
from mudserv.importers.meanings import (
    CLOSED,
    DOOR,
    HIDDEN,
    LOCKED,
    PASSPROOF,
    PET_SHOP,
    PICKPROOF,
    meanings,
)
from mudserv.importers.records import FlagTable, SourceRecord, only

NOTHING: Final = 65535
"""tbaMUD's spelling of -1."""

_MAX_FURTHER_TEXTS: Final = 2
_ENTRY = re.compile(r"D\s*([0-9]{1,3})\b[^~]*|E|S|T\s*[0-9]+")
_SUM_OF_BITS = re.compile(r"^[0-9]{1,10}(?:\|[0-9]{1,10})++")
_TIDY_EXIT = re.compile(rf"D([0-5])\n{TIDY_TEXT * 2}([0-9]) (-?[0-9]{{1,9}}) (-?[0-9]{{1,9}})\n")
_TIDY_END = re.compile(r"S\n(?=#[0-9]{1,9}\n)")
_TIDY_DETAIL = re.compile(rf"E\n{TIDY_TEXT * 2}")


class RoomParts(Struct):
    exits: dict[Direction, Exit] = {}
    places: dict[Direction, Place] = {}
    details: list[Detail] = []
    triggers: list[int] = []

    def add_exit(self, record: SourceRecord, direction: Direction | None, way: Exit) -> None:
        if direction in self.exits:
            record.warn(f"this exit replaces the one at line {self.places[direction].line}")
        if direction:
            self.exits[direction], self.places[direction] = way, record.place


def read_room(lines: Lines, record: SourceRecord) -> tuple[Head, RoomParts]:
    head, parts = read_head(lines, "room", record), RoomParts()
    _read_tidy_exits(lines, record, parts)
    if lines.take(_TIDY_END):
        return head, parts
    parts.details += tidy_details(lines)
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


def _read_tidy_exits(lines: Lines, record: SourceRecord, parts: RoomParts) -> None:
    """Exits are a third of all that a world holds."""
    context, start = lines.context, lines.taken
    while found := lines.take(_TIDY_EXIT):
        record.place, start = lines.place_of(start), lines.taken
        number, description, keywords, kind, key, target = found.groups()
        way = make_exit(context, record, description, keywords, (int(kind), int(key), int(target)))
        parts.add_exit(record, pick(context, record, "directions", int(number), None), way)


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


def tidy_details(lines: Lines) -> list[Detail]:
    context, details = lines.context, []
    while found := lines.take(_TIDY_DETAIL):
        details.append(Detail(keywords=context.keywords(found[1]), text=context.prose(found[2])))
    return details


def read_detail(lines: Lines) -> Detail:
    keywords, text = lines.texts(("keywords", "an extra description"))
    return Detail(keywords=lines.context.keywords(keywords), text=lines.context.prose(text))


def _exit(lines: Lines, record: SourceRecord) -> Exit:
    description, keywords = lines.text("an exit's description"), lines.text("keywords")
    texts: list[str] = []
    while (
        len(texts) < _MAX_FURTHER_TEXTS and not is_figures(line := lines.within()) and line != "S"
    ):
        texts.append(lines.text("a further text").strip())
    expected = "an exit's door, key and target room"
    numbers = leading_numbers(
        _SUM_OF_BITS.sub(lambda sum_: str(bits(sum_[0])), lines.data(expected))
    )
    kind, key, target, *further = numbers if len(numbers) >= 3 else lines.fail(expected)
    if any(texts):
        record.pass_over("exit texts", "~".join(texts), "exits have further texts")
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
    to = reference(target, context.dialect.room_0_is_nowhere)
    if not (kind or description or keywords):
        return Exit(to=to)
    door = _door(context, record, kind, key) if kind not in (0, -1) else None
    return Exit(
        to=to,
        description=description and context.prose(description),
        keywords=context.keywords(keywords),
        door=door,
    )


def _door(context: Context, record: SourceRecord, kind: int, key: int) -> Door | None:
    if context.dialect.door_bits:
        parts = record.flags(kind, context.tables["exit_flags"], "exit flag")
    else:  # A door of an unknown kind is still a door, which a reset may close.
        parts = record.flags(*_as_flags(pick(context, record, "doors", kind, "door")), "exit flag")
    if DOOR not in parts:
        if HIDDEN in parts:
            record.inert("exit flag", "hidden, without a door")
        return None
    return Door(
        state=diku.door_state(CLOSED in parts, LOCKED in parts),
        key=reference(key, first=1),
        pickproof=PICKPROOF in parts,
        passproof=PASSPROOF in parts,
        hidden=HIDDEN in parts,
    )


@lru_cache
def _as_flags(kind: str) -> tuple[int, FlagTable]:
    """The name of a kind of door lists its flags."""
    words = kind.removeprefix("none").split()
    return (1 << len(words)) - 1, meanings("exit_flags", dict(enumerate(words)))


def make_room(number: int, record: SourceRecord, head: Head, parts: RoomParts) -> RoomProto:
    name, description = head.name("name"), head.prose("description")
    flags = head.flags("flags", "room_flags")
    terrain = head.term("sector", "sectors", Terrain.INSIDE)
    head.finish()
    return RoomProto(
        id=number,
        name=name,
        description=description,
        flags=only(RoomFlag, flags),
        terrain=terrain,
        exits=parts.exits,
        details=tuple(parts.details),
        pet_room=number + 1 if PET_SHOP in flags else None,
        triggers=tuple(parts.triggers),
        foreign=record.foreign,
    )


def reference(number: int, first: int = 0) -> int | None:
    return number if first <= number != NOTHING else None
