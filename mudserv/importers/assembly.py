"""Gathers what a foreign world's files hold into zones, and remembers where each part stood."""

from dataclasses import dataclass, field
from typing import Any, Final

from msgspec.structs import replace

from mudserv.engine.content.problems import Place
from mudserv.engine.content.prototypes import Prototype, RoomProto
from mudserv.engine.content.references import TABLES, FieldPath
from mudserv.engine.content.resets import Reset
from mudserv.engine.content.terms import Direction
from mudserv.engine.content.zone import (
    Help,
    Manifest,
    Quest,
    Shop,
    Social,
    Trigger,
    WorldSource,
    Zone,
)
from mudserv.importers.log import ImportLog
from mudserv.importers.records import SourceRecord

FIRST_GENERATED_ID: Final = 1_000_000
"""Where the ids start for what had none of its own."""


@dataclass(slots=True, eq=False)
class ZoneDraft:
    header: Zone
    place: Place
    members: dict[str, list[int]] = field(default_factory=lambda: {kind: [] for kind in TABLES})
    resets: list[tuple[Reset, Place]] = field(default_factory=list)
    helps: list[Help] = field(default_factory=list)


class Assembly:
    def __init__(self, root: Place, log: ImportLog) -> None:
        self.log = log
        self.files = log.files
        self.root = root
        self.zones: list[ZoneDraft] = []
        self.tables: dict[str, dict[int, Any]] = {kind: {} for kind in TABLES}
        self.helps: list[Help] = []
        self.socials: dict[str, Social] = {}
        self.places: dict[tuple[str | int, ...], Place] = {}
        """By kind and id, and for an exit by its direction too."""
        self._drafts: dict[int, ZoneDraft] = {}

    def record(self, place: Place, subject: str) -> SourceRecord:
        return SourceRecord(self.log, place, subject)

    def new_zone(self, header: Zone, place: Place) -> ZoneDraft:
        self.zones.append(ZoneDraft(header, place))
        return self.zones[-1]

    def add(
        self, kind: str, entry: Prototype | Shop | Quest | Trigger, zone: ZoneDraft, place: Place
    ) -> bool:
        if first := self.places.get((kind, entry.id)):
            message = f"{kind} {entry.id} is already defined at {first}, so this one is left out"
            self.files.report(place, message)
            return False
        self.places[kind, entry.id] = place
        self.tables[kind][entry.id] = entry
        zone.members[kind].append(entry.id)
        return True

    def add_room(
        self, room: RoomProto, zone: ZoneDraft, place: Place, exits: dict[Direction, Place]
    ) -> None:
        if self.add("room", room, zone, place):
            for direction, exit_place in exits.items():
                self.places["room", room.id, direction] = exit_place

    def add_social(self, social: Social, place: Place) -> None:
        if self.socials.setdefault(social.name, social) is not social:
            self.files.report(place, f"social {social.name!r} is already defined, and is left out")

    def amend(self, kind: str, number: int, **changes: Any) -> None:
        self.tables[kind][number] = replace(self.tables[kind][number], **changes)

    def add_behavior(self, kind: str, number: int, *names: str) -> None:
        behaviors = dict.fromkeys((*self.tables[kind][number].behaviors, *names))
        self.amend(kind, number, behaviors=tuple(behaviors))

    def finish(self, manifest: Manifest) -> WorldSource:
        self.log.publish_notes()
        zones = []
        for draft in self.zones:
            self._drafts[draft.header.id] = draft
            tables = {
                table: tuple([self.tables[kind][number] for number in draft.members[kind]])
                for kind, table in TABLES.items()
            }
            resets = tuple([step for step, _ in draft.resets])
            zones.append(replace(draft.header, resets=resets, helps=tuple(draft.helps), **tables))
        return WorldSource(
            manifest=replace(
                manifest, helps=tuple(self.helps), socials=tuple(self.socials.values())
            ),
            zones=tuple(sorted(zones, key=lambda zone: zone.id)),
        )

    def locate(self, part: Zone | Manifest, path: FieldPath) -> Place:
        if isinstance(part, Manifest):
            return self.root
        draft = self._drafts[part.id]
        if path[0] == "resets":
            return draft.resets[int(path[1])][1]
        for kind, table in TABLES.items():
            if path[0] == table:
                key = kind, getattr(part, table)[path[1]].id
                return self.places.get((*key, *path[3:4])) or self.places[key]
        return draft.place
