"""Reads the records of area files into named fields, without yet asking what they mean."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Final, Literal

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.importers.log import ImportLog
from mudserv.importers.merc import shapes, values
from mudserv.importers.merc.entries import UNREAD, Entry, entries_in
from mudserv.importers.merc.keyed import KeyedRecord, Keys, is_keyed
from mudserv.importers.merc.layouts import Layout, distinct_names, read_head
from mudserv.importers.merc.sections import Passage, Section, records_in

KINDS: Final = ("mob", "item", "room")

Origin = Literal["stated", "source", "stock", "learnt", "keyed"]
"""Where a record's layout came from."""

_MAX_JOINED: Final = 30
_WORST_ARMOR: Final = 20
_MIN_WHOLE_SHARE: Final = 0.05
_HINTS: Final = {"MOB": "mob", "OBJ": "item", "ROOM": "room"}
_NOT_RECORDS = re.compile("PROG|TRIG|SCRIPT")
_EXPECTED: Final = {
    "mob": "four strings, a line of flags and a level",
    "item": "its strings, and lines for its type, its values and its weight",
    "room": "a name, a description, and a line with its flags and sector",
}


@dataclass(slots=True)
class RawRecord:
    kind: str
    number: int
    place: Place
    origin: Origin
    layout: Layout
    fields: dict[str, str]
    entries: list[Entry]

    @property
    def is_whole(self) -> bool:
        return all(entry.kind != UNREAD for entry in self.entries)


@dataclass(slots=True)
class AreaFile:
    sections: list[Section]
    records: dict[int, list[RawRecord]] = field(default_factory=dict)
    """By the index of their section."""

    def all_records(self) -> Iterator[RawRecord]:
        for records in self.records.values():
            yield from records


@dataclass(slots=True)
class RecordParser:
    layouts: Mapping[str, Sequence[tuple[Origin, Layout]]]
    """Those to try for each kind, in order."""
    keys: Keys
    smaug: bool
    log: ImportLog

    def parse(self, sections: list[Section]) -> AreaFile:
        area = AreaFile(sections)
        kind = ""
        for index, section in enumerate(sections):
            kind = section.kind or self._kind_by_shape(section, previous=kind)
            if kind in KINDS:
                area.records[index] = list(self._records(kind, section.body))
        return area

    def _kind_by_shape(self, section: Section, previous: str) -> str:
        """A section that is not known is read if its first record is of a known shape.

        A layout is learnt only for the kind that its name suggests. Records that have no heading
        may have been cut off from the `previous` section.
        """
        first = next((each for each in records_in(section.body) if each[0]), None)
        if first is None or _NOT_RECORDS.search(section.name):
            return ""
        number, _, passage = first
        hinted = next((kind for word, kind in _HINTS.items() if word in section.name), "")
        closed = passage.text.rstrip().endswith("\nS")
        by_layout = ("room",) if closed else ("mob", "item")
        likely = hinted if section.name else "room" if closed else previous
        candidates: tuple[str, ...] = (hinted,) if hinted else (*by_layout, likely)
        for kind in candidates:
            record = self._record(kind, number, passage) if kind in KINDS else None
            if record and (kind == likely or record.origin not in ("learnt", "keyed")):
                where = f"the #{section.name} sections" if section.name else "lines with no heading"
                self.log.assume(f"{where} hold {kind}s")
                return kind
        return ""

    def _records(self, kind: str, body: Passage) -> Iterator[RawRecord]:
        pieces = list(records_in(body))
        alone = [self._record(kind, number, passage) for number, _, passage in pieces]
        start = 0
        while start < len(pieces):
            (number, heading, passage), record, end = pieces[start], alone[start], start + 1
            if record is None or not record.is_whole:
                # What looked like the next records may be lines such as `#1` in this one's text.
                last = end + len(list(takewhile(_is_doubtful, alone[end : end + _MAX_JOINED])))
                more = "".join(mark + rest.text for _, mark, rest in pieces[end:last])
                longer = Passage(passage.text + more, passage.place)
                joined = self._record(kind, number, longer) if more else None
                if joined and joined.is_whole and (record or joined.origin != "learnt"):
                    record, end = joined, last
            if record:
                yield record
            else:
                failure = Unreadable(passage.place, f"expected {_EXPECTED[kind]}")
                self.log.leave_out(kind, number, failure, heading + passage.text)
            start = end

    def _record(self, kind: str, number: int | None, passage: Passage) -> RawRecord | None:
        if number is None or passage.text.startswith("Vnum"):
            return _keyed_record(kind, number, passage, self.keys)
        head = self._known_head(kind, passage.text)
        if head is None and is_keyed(passage.text):
            return _keyed_record(kind, number, passage, self.keys)
        if head is None and (learnt := shapes.learn_head(kind, passage.text, smaug=self.smaug)):
            head = "learnt", *learnt
        if head is None:
            return None
        origin, layout, fields, end = head
        entries = list(entries_in(kind, passage, end))
        record = RawRecord(kind, number, passage.place, origin, layout, fields, entries)
        # A layout may fit the first lines of a keyed record by chance.
        if not record.is_whole and is_keyed(passage.text):
            return _keyed_record(kind, number, passage, self.keys)
        return record

    def _known_head(
        self, kind: str, text: str
    ) -> tuple[Origin, Layout, dict[str, str], int] | None:
        for origin, layout in self.layouts[kind]:
            if head := read_head(layout, text):
                return origin, layout, *head
        return None


def _is_doubtful(record: RawRecord | None) -> bool:
    """A record starts with a name or with keywords, which take one line."""
    return record is None or "\n" in next(iter(record.fields.values()), "")


def _keyed_record(kind: str, number: int | None, passage: Passage, keys: Keys) -> RawRecord | None:
    keyed = KeyedRecord(kind, passage, keys)
    stated = values.number(keyed.fields.pop("vnum", ""))
    number = stated if number is None else number
    if number is None or number < 0:
        return None
    return RawRecord(kind, number, passage.place, "keyed", (), keyed.fields, keyed.entries)


def settle_columns(records: Iterable[RawRecord]) -> None:
    """One record cannot show which of several columns is which, but all of a layout can."""
    alike: defaultdict[Layout, list[RawRecord]] = defaultdict(list)
    for record in records:
        if record.origin == "learnt":
            alike[record.layout].append(record)
    for layout, group in alike.items():
        better = shapes.settle_column(layout, [record.fields for record in group])
        renamed = dict(zip(distinct_names(layout), distinct_names(better), strict=True))
        for record in group if better != layout else ():
            record.layout = better
            record.fields = {renamed[name]: text for name, text in record.fields.items()}


def settle_armor(records: Iterable[RawRecord], log: ImportLog) -> None:
    """ROM writes a tenth of a mob's armour class, but a keyed record may have the whole of it."""
    mobs = [each.fields for each in records if each.origin == "keyed" and "armor1" in each.fields]
    whole = sum((values.number(mob["armor1"]) or 0) > _WORST_ARMOR for mob in mobs)
    if whole > _MIN_WHOLE_SHARE * len(mobs):
        log.assume("the mobs' armour classes are written whole, and not as tenths")
        for mob in mobs:
            for name in mob.keys() & {"armor1", "armor2", "armor3", "armor4"}:
                mob[name] = str(round((values.number(mob[name]) or 0) / 10))
