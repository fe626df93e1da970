"""Adds the sections of area files, one file after another, to a world."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.importers.assembly import Assembly, ZoneDraft
from mudserv.importers.merc import headers, texts
from mudserv.importers.merc.fields import Fields, Vocabulary
from mudserv.importers.merc.items import read_item, states_its_figures
from mudserv.importers.merc.mobs import read_mob
from mudserv.importers.merc.parsing import AreaFile, RawRecord
from mudserv.importers.merc.programs import Holder, Programs
from mudserv.importers.merc.resets import Resets
from mudserv.importers.merc.rooms import read_room
from mudserv.importers.merc.sections import Passage, Section
from mudserv.importers.merc.shops import joined, keyed_shops, read_shop
from mudserv.importers.merc.specials import Specials

_ONE_VALUE = re.compile(r"[ \t]++[^\n]++\s*+")
_EMPTY_BODIES: Final = ("", "S", "0", "#0", "End")


def listed_lines(section: Section) -> Iterator[Passage]:
    """The lines of a list, without the `S` or `0` that closes it."""
    if section.kind == "shops" and "\nprofit_buy " in section.body.text:
        return keyed_shops(section.body)
    lines = joined(section.body.lines()) if section.kind == "shops" else section.body.lines()
    return (line for line in lines if line.text.split()[0] not in ("S", "s", "0"))


class AreaReader:
    def __init__(self, assembly: Assembly, folder: Path) -> None:
        self.greeting = ""
        self._assembly = assembly
        self._resets = Resets(assembly)
        self._specials = Specials(assembly)
        self._programs = Programs(assembly, folder)

    def read(self, area: AreaFile, words: Vocabulary) -> None:
        assembly, zones_before = self._assembly, len(self._assembly.zones)
        for index, section in enumerate(area.sections):
            if index in area.records:
                for record in area.records[index]:
                    self._record(record, words)
            elif section.kind == "helps":
                own = assembly.zones[-1] if len(assembly.zones) > zones_before else assembly
                own.helps.extend(texts.helps_in(section.body, words, assembly))
                self.greeting = texts.greeting_in(section.body, words) or self.greeting
            else:
                self._section(section, words)
        if area.sections and area.sections[-1].name not in ("$", "END"):
            body = area.sections[-1].body
            end = body.place_at(len(body.text))
            assembly.files.report(end, "there is no #$: the file may be cut short")

    def finish(self) -> None:
        self._specials.apply()
        self._resets.apply()
        self._programs.attach()

    def _section(self, section: Section, words: Vocabulary) -> None:
        assembly, body = self._assembly, section.body
        if section.kind == "area":
            assembly.new_zone(headers.read_header(section, words, assembly.log), body.place)
        elif section.kind == "socials":
            texts.read_socials(body, words, assembly)
        elif section.kind == "setting" or (section.name and _ONE_VALUE.fullmatch(body.text)):
            self._setting(section, words)
        elif section.kind == "programs":
            self._programs.read_section(section, self._zone(body.place, words), words)
        elif section.kind in ("resets", "shops", "specials"):
            for line in listed_lines(section):
                self._line(section.kind, line, words)
        elif section.kind != "mark" and body.text.strip() not in _EMPTY_BODIES:
            heading = f"#{section.name}" if section.name else ""
            unknown = Unreadable(body.place, f"{heading[:40]} is not a section that mudserv reads")
            failure = unknown if heading else body.failure("a section, such as #ROOMS")
            assembly.log.leave_out("section", None, failure, heading + body.text)

    def _setting(self, section: Section, words: Vocabulary) -> None:
        body, key = section.body, section.name.lower()
        zone = self._assembly.zones[-1] if self._assembly.zones else None
        changed = zone and headers.with_setting(zone.header, key, body.text, words)
        if zone and changed and changed is not zone.header:
            zone.header = changed
        else:
            self._assembly.log.note(body.place, f"area key {key!r} has no effect here")

    def _line(self, kind: str, line: Passage, words: Vocabulary) -> None:
        if kind == "specials":
            self._specials.read(line)
        elif kind == "shops":
            read_shop(line, self._zone(line.place, words), words, self._assembly)
        else:
            self._resets.read(line, self._zone(line.place, words), words, in_room=False)

    def _zone(self, place: Place, words: Vocabulary) -> ZoneDraft:
        """The latest area, even one of an earlier file."""
        if not self._assembly.zones:
            self._assembly.new_zone(headers.blank_header(Path(place.file).stem, words), place)
        return self._assembly.zones[-1]

    def _record(self, raw: RawRecord, words: Vocabulary) -> None:
        assembly, zone = self._assembly, self._zone(raw.place, words)
        record = Fields(raw, words, assembly.log)
        is_first = raw.number not in assembly.tables[raw.kind]
        if raw.kind == "room":
            room, exits = read_room(record)
            assembly.add_room(room, zone, raw.place, exits)
        else:
            proto = read_mob(record) if raw.kind == "mob" else read_item(record)
            assembly.add(raw.kind, proto, zone, raw.place)
        if is_first:
            if raw.kind == "item" and not states_its_figures(record):
                self._resets.unleveled[raw.number] = words.dialect
            self._attachments(raw, zone, words)

    def _attachments(self, raw: RawRecord, zone: ZoneDraft, words: Vocabulary) -> None:
        """What other games keep in sections of their own, SMAUG keeps in the record."""
        self._programs.read_entries(Holder(raw.kind, raw.number, zone, words), raw.entries)
        for entry in raw.entries:
            if entry.kind == "reset":
                self._resets.read(Passage(entry.values[0], entry.place), zone, words, in_room=True)
        if raw.kind == "mob" and (special := raw.fields.get("special", "")) not in ("", "(null)"):
            self._specials.add(raw.number, special, raw.place)
        if raw.kind == "mob" and (shop := raw.fields.get("shop")):
            read_shop(Passage(f"{raw.number} {shop}", raw.place), zone, words, self._assembly)
