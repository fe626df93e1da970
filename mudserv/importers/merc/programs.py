"""MOBprograms of Merc's kind and of ROM's, and SMAUG's programs, as triggers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from mudserv.engine.content.problems import Place
from mudserv.engine.content.terms import Language, Owner, TriggerType
from mudserv.engine.content.zone import Trigger
from mudserv.importers.assembly import FIRST_GENERATED_ID, Assembly, ZoneDraft
from mudserv.importers.merc import values
from mudserv.importers.merc.entries import UNREAD, Entry, entries_in
from mudserv.importers.merc.fields import Vocabulary
from mudserv.importers.merc.sections import Passage, Section, records_in
from mudserv.importers.mobprogs import trigger_fields
from mudserv.importers.records import SourceRecord

_FOLDERS: Final = ("MOBProgs", "mob_progs", "mudprogs", "../mudprogs", ".")
_OWNERS: Final = {"OBJPROGS": "item", "ROOMPROGS": "room"}
_FIRST_ID_APART: Final = 2 * FIRST_GENERATED_ID
_CALL = re.compile(r"(?im)^([ \t]*(?:obj|room) +call +)([0-9]{1,9})\b")
_ALWAYS: Final = frozenset({TriggerType.GET, TriggerType.DROP, TriggerType.GIVE})
"""ROM rolls no dice for these."""
_KEYED_CODE = re.compile(r"(?i)\A\s*+(?:title [^~\n]*+~\s*+)?code[ \t]")
_FILE_LINE = re.compile(r"[Mm]\s*([0-9]{1,9})\s+(\S+)")


class Holder(NamedTuple):
    """The mob, item or room that programs belong to."""

    kind: str
    number: int
    zone: ZoneDraft
    words: Vocabulary


class _Use(NamedTuple):
    holder: Holder
    record: SourceRecord
    when: dict[str, Any]
    program: int | str
    """ROM names a program by number; Merc's is written out."""


@dataclass(slots=True)
class Programs:
    """Gathers them as they come, since a mob may name one that a later file holds."""

    assembly: Assembly
    folder: Path
    _uses: list[_Use] = field(default_factory=list)
    _ids: dict[tuple[str, int], int] = field(default_factory=dict)
    """ROM numbers the programs of items and of rooms apart from those of mobs. These are ours."""

    def _id_of(self, kind: str, number: int) -> int:
        if kind == "mob":
            return number
        return self._ids.setdefault((kind, number), _FIRST_ID_APART + len(self._ids))

    def read_entries(self, holder: Holder, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if entry.kind == "program file":
                self._include(holder, entry.values[0].strip(), entry.place)
            elif entry.kind in ("program", "program use"):
                self._add(holder, entry)

    def _add(self, holder: Holder, entry: Entry) -> None:
        record = self.assembly.record(entry.place, f"{holder.kind} {holder.number}")
        fields = partial(
            trigger_fields, record, holder.kind, directions=holder.words.names["directions"]
        )
        if entry.kind == "program use":
            word, number, argument = entry.values
            when = fields(word, argument, phrase=True)
            if when["types"] & _ALWAYS:
                when |= {"number": 100, "argument": argument if holder.kind == "room" else ""}
            self._uses.append(_Use(holder, record, when, values.number(number) or 0))
            return
        word, argument, script = entry.values
        phrase = argument.startswith("p ")
        when = fields(word, argument.removeprefix("p "), phrase=phrase)
        self._uses.append(_Use(holder, record, when, holder.words.colors.markup(script)))

    def read_section(self, section: Section, zone: ZoneDraft, words: Vocabulary) -> None:
        kind = _OWNERS.get(section.name, "mob")
        for number, heading, passage in records_in(section.body):
            script, tilde, _ = _KEYED_CODE.sub("", passage.text).lstrip().partition("~")
            if number is None:
                self._read_file_names(passage, zone, words)
            elif tilde:
                script = _CALL.sub(
                    lambda call: f"{call[1]}{self._id_of(kind, int(call[2]))}", script
                )
                trigger = Trigger(
                    id=self._id_of(kind, number),
                    name=f"program {number}",
                    owner=Owner(kind),
                    types=frozenset(),
                    language=Language.ROM_MOBPROG,
                    script=words.colors.markup(script),
                )
                self.assembly.add("trigger", trigger, zone, passage.place)
            else:
                failure = passage.failure("a program that ends in ~")
                self.assembly.log.leave_out("program", number, failure, heading + passage.text)

    def _read_file_names(self, body: Passage, zone: ZoneDraft, words: Vocabulary) -> None:
        for line in body.lines():
            if found := _FILE_LINE.match(line.text):
                self._include(Holder("mob", int(found[1]), zone, words), found[2], line.place)
            elif line.text.upper() != "S":
                failure = line.failure("M, a mob's number and a file's name")
                self.assembly.log.leave_out("program", None, failure, line.text)

    def _include(self, holder: Holder, name: str, place: Place) -> None:
        log, files = self.assembly.log, self.assembly.files
        paths = (files.find(self.folder, f"{folder}/{name}") for folder in _FOLDERS)
        if (path := next(filter(None, paths), None)) is None:
            files.report(place, f"{holder.kind} {holder.number}: there is no file MOBProgs/{name}")
            return
        with log.one_file():
            for entry in entries_in("mob", Passage(log.read(path), Place(str(path), 1)), 0):
                if entry.kind == "program":
                    self._add(holder, entry)
                else:
                    text = Passage(entry.values[0] if entry.kind == UNREAD else "", entry.place)
                    log.leave_out("program", None, text.failure("a program"), text.text)

    def attach(self) -> None:
        triggers = self.assembly.tables["trigger"]
        spare = FIRST_GENERATED_ID
        for use in self._uses:
            kind, number, zone, _ = use.holder
            owner, trigger = self.assembly.tables[kind].get(number), self._trigger_for(use)
            if owner is None:
                use.record.warn("does not exist, so its program is left out")
            elif trigger is not None:
                # A trigger has one type and argument, so a program with two uses is copied.
                if trigger.id in triggers and triggers[trigger.id] in (trigger, _bare(trigger)):
                    triggers[trigger.id] = trigger
                else:
                    while spare in triggers:
                        spare += 1
                    original, trigger = trigger.id, replace(trigger, id=spare)
                    place = self.assembly.places.get(("trigger", original), use.record.place)
                    self.assembly.add("trigger", trigger, zone, place)
                self.assembly.amend(kind, number, triggers=(*owner.triggers, trigger.id))

    def _trigger_for(self, use: _Use) -> Trigger | None:
        kind, number, _, words = use.holder
        if isinstance(use.program, str):
            is_mercs = kind == "mob" and words.rules != "smaug"
            return Trigger(
                id=-1,
                name=f"program of {kind} {number}",
                owner=Owner(kind),
                language=Language.MERC_MOBPROG if is_mercs else Language.SMAUG_MUDPROG,
                script=use.program,
                **use.when,
            )
        program: Trigger | None = self.assembly.tables["trigger"].get(
            self._id_of(kind, use.program)
        )
        if program is None:
            use.record.warn(f"names program {use.program}, which does not exist")
            return None
        return replace(program, **use.when)


def _bare(trigger: Trigger) -> Trigger:
    return replace(trigger, types=frozenset(), number=100, argument="")
