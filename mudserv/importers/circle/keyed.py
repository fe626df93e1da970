"""Records that are written as `Key: value` lines and `[SECTIONS]`, as AwakeMUD's are."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.prototypes import Detail
from mudserv.engine.content.terms import Direction, Stat
from mudserv.importers import diku
from mudserv.importers.circle.applies import apply_named
from mudserv.importers.circle.heads import Head
from mudserv.importers.circle.items import ItemParts
from mudserv.importers.circle.layouts import leading_number
from mudserv.importers.circle.lines import Context, Lines
from mudserv.importers.circle.mobs import MobParts
from mudserv.importers.circle.rooms import RoomParts, make_exit
from mudserv.importers.meanings import meaning
from mudserv.importers.records import SourceRecord

_LINE = re.compile(r"\[(\w++) ?(\w*+)\]|([\w -]{1,40}):(\$?)\s*(.*)")
_TEXTS: Final = {
    "name": "name",
    "keywords": "keywords",
    "roomdesc": "presence",
    **dict.fromkeys(("desc", "lookdesc"), "description"),
}
_FLAGS: Final = {
    **dict.fromkeys(("flags", "mobflags", "extraflags"), "flags"),
    "affflags": "affects",
    "wearflags": "wear",
}
_FIGURES: Final = {
    **{name: name for name in ("type", "level", "weight", "cost", "position", "alignment")},
    "sectype": "sector",
    "gender": "sex",
    "attacktype": "attack",
}
_REPEATED: Final = ("exit", "extradesc", "affect")


class _Section(NamedTuple):
    name: str
    argument: str
    place: Place
    values: dict[str, str]


def read_keyed_room(lines: Lines, record: SourceRecord) -> tuple[Head, RoomParts]:
    head, found = _read(lines, record)
    parts = RoomParts(details=_details(lines.context, found))
    for _, name, record.place, values in (each for each in found if each.name == "exit"):
        kind, key, target = (
            leading_number(values.get(k, "-1")) for k in ("flags", "keyvnum", "tovnum")
        )
        description, keywords = values.get("desc", ""), values.get("keywords", "")
        way = make_exit(lines.context, record, description, keywords, (kind, key, target))
        direction: Direction | None = record.pick(
            {name: meaning("directions", name)}, name, "direction", None
        )
        parts.add_exit(record, direction, way)
    return head, parts


def read_keyed_mob(lines: Lines, record: SourceRecord) -> tuple[Head, MobParts]:
    return _read(lines, record)[0], MobParts()


def read_keyed_item(lines: Lines, record: SourceRecord) -> tuple[Head, ItemParts]:
    head, found = _read(lines, record)
    stats: dict[Stat, int] = {}
    for _, _, record.place, values in (each for each in found if each.name == "affect"):
        stat = apply_named(values.get("location", "none").lower())
        diku.apply(record, {0: stat}, 0, leading_number(values.get("modifier", "")), stats)
    return head, ItemParts(_details(lines.context, found), stats)


def _details(context: Context, found: list[_Section]) -> list[Detail]:
    return [
        Detail(
            keywords=context.keywords(each.values.get("keywords", "").rstrip("~")),
            text=context.prose(each.values.get("desc", "")),
        )
        for each in found
        if each.name == "extradesc"
    ]


def _read(lines: Lines, record: SourceRecord) -> tuple[Head, list[_Section]]:
    head, found = Head(lines.context, record), list(sections(lines, record))
    values = ["0"] * 4
    for section in (each for each in found if each.name not in _REPEATED):
        for key, value in section.values.items():
            if key in _TEXTS and not section.name:
                head.texts[_TEXTS[key]] = value
            elif key in _FLAGS and re.fullmatch("[01]{1,256}", value):
                head.figures[_FLAGS[key]] = _in_words(int(value, 2)), section.place
            elif key in _FIGURES:
                head.figures[_FIGURES[key]] = tuple(value.split()), section.place
            elif re.fullmatch("val[0-3]", key):
                values[int(key[3])] = value
                head.figures["values"] = tuple(values), section.place
            elif value.strip("0 "):
                record.pass_over(key, value, f"the key {key!r} is not understood")
    return head, found


def _in_words(flags: int) -> tuple[str, ...]:
    return tuple(str(flags >> shift & 0xFFFFFFFF) for shift in range(0, flags.bit_length(), 32))


def _text(lines: Lines, record: SourceRecord) -> str:
    start = lines.taken
    try:
        return lines.text("a text")
    except Unreadable:
        while (line := lines.within()) and not _LINE.fullmatch(line):
            lines.skip()
        record.doubt("lacks a ~ at the end of a text")
        return lines.since(start)


def sections(lines: Lines, record: SourceRecord) -> Iterator[_Section]:
    section = _Section("", "", lines.place, {})
    while line := lines.within():
        lines.skip()
        found = _LINE.fullmatch(line)
        if found and found[1]:
            yield section
            section = _Section(found[1].lower(), found[2].lower(), lines.place, {})
        elif found:
            section.values[found[3].lower()] = _text(lines, record) if found[4] else found[5]
        elif line not in ("BREAK", "END"):
            record.place = lines.place
            record.unread("a further line", line)
    yield section
