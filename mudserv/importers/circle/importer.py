"""Settles which dialect a world of this family is in, and reads its files in order."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Final

from msgspec.structs import replace
from zope.interface import implementer

from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place
from mudserv.engine.content.resets import Give, LoadItem, Put
from mudserv.engine.content.terms import RoomFlag
from mudserv.engine.content.zone import Manifest, Zone
from mudserv.importers import diku
from mudserv.importers.assembly import FIRST_GENERATED_ID, Assembly, ZoneDraft
from mudserv.importers.circle import keyed, texts
from mudserv.importers.circle.dialects import (
    CircleDialect,
    Survey,
    guessed_layouts,
    tell_assumptions,
    without_doubtful,
)
from mudserv.importers.circle.folder import WorldFolder, find_world
from mudserv.importers.circle.heads import value_name
from mudserv.importers.circle.items import make_item, read_item
from mudserv.importers.circle.lines import Context, Lines
from mudserv.importers.circle.messages import read_fight_messages
from mudserv.importers.circle.mobs import make_mob, read_mob
from mudserv.importers.circle.programs import as_triggers
from mudserv.importers.circle.rooms import make_room, read_room
from mudserv.importers.circle.scripts import read_quest, read_trigger
from mudserv.importers.circle.shops import read_shop
from mudserv.importers.circle.specials import assign_specials
from mudserv.importers.circle.zones import read_zone
from mudserv.importers.dialect import DialectChoice
from mudserv.importers.geography import settle_diagonals, start_room
from mudserv.importers.interface import Imported, IWorldImporter
from mudserv.importers.log import ImportLog
from mudserv.importers.records import MAX_NUMBER, SourceRecord
from mudserv.importers.slips import tell_slips
from mudserv.importers.source_tables import source_near

_START_ROOM: Final = 3001
_DONATION_ROOM: Final = 3063
_MIN_STRANGE_RECORDS: Final = 5
"""With a value that a table lacks, to show that the table is not the stock one."""
_OFTEN_CHANGED: Final = (
    *("sectors", "room_flags", "mob_flags", "affects", "positions"),
    *("item_types", "item_flags", "wear_flags", "applies", "slots", "spells"),
)


@implementer(IWorldImporter)
class CircleImporter:
    family = "circle"

    def find(self, path: Path, files: WorldFiles) -> Path | None:
        return find_world(path, files)

    def read(self, root: Path, choice: DialectChoice, log: ImportLog) -> Imported:
        files = choice.settle(CircleDialect, "circle").files if choice.file else {}
        folder = WorldFolder(root, log, files)
        survey = Survey(folder)
        base = choice.base or survey.base()
        layers, named, remarks = [survey.layer(base)], {}, []
        if source := source_near(root if root.name.lower() == "world" else folder.lib, log.files):
            # Only a world that has source pays for loading what reads it.
            from mudserv.importers.circle.source import SourceDialect  # noqa: PLC0415

            found = SourceDialect(source, base, layers[0], log.files)
            layers, named, remarks = [*layers, found.layer], found.tables, found.remarks
        if "mortal_start_room" in folder.settings:
            layers.append({"start_room": folder.settings["mortal_start_room"]})
        dialect = choice.settle(CircleDialect, base, *layers)
        _check_layouts(dialect, choice)
        checkpoint = log.checkpoint()
        imported = _World(folder, dialect, log).read()
        # Only a reading of the whole world shows whether its tables are the stock ones.
        if changed := [name for name in _changed_tables(dialect, choice, log) if name not in named]:
            dialect = choice.settle(
                CircleDialect, base, *layers, without_doubtful(dialect, changed)
            )
            log.rewind(checkpoint)
            imported = _World(folder, dialect, log).read()
        tell_slips(choice, dialect, log, *layers)
        tell_assumptions(dialect, choice.layer, log)
        _tell_what_is_not_followed(folder, remarks, log)
        stated = choice.layer.get("tables", {})
        if borrowed := [name for name in _OFTEN_CHANGED if name not in (*named, *stated)]:
            cause = f"no source names the {_listed(borrowed)}" if source else "no source was found"
            doubt = f", except the doubtful {_listed(changed)}" if changed else ""
            log.assume(f"{cause}, so numbers mean what they do in stock {dialect.title}{doubt}")
        return imported


def _tell_what_is_not_followed(folder: WorldFolder, remarks: list[str], log: ImportLog) -> None:
    if unread := ", ".join(folder.unread_folders()):
        log.assume(f"the world is whole without these folders, which are not read: {unread}")
    if remarks:
        log.assume(f"the stock game's rules apply, although the source {'; '.join(remarks)}")


def _listed(tables: list[str]) -> str:
    return ", ".join(tables).replace("_", " ")


def _check_layouts(dialect: CircleDialect, choice: DialectChoice) -> None:
    for kind, lines in dialect.layouts.items():
        if kind == "shop":
            continue
        if len(lines) < 2 or not all(form.strip() for line in lines for form in line.split("|")):
            message = "expected the names of the texts, and then those in each line of figures"
            raise choice.mistake(("layouts", kind), message)
        if "~" in "".join(lines):
            raise choice.mistake(("layouts", kind), "in Circle's family a text's name has no ~")


def _changed_tables(dialect: CircleDialect, choice: DialectChoice, log: ImportLog) -> list[str]:
    """Those that have numbers beyond the stock ones. With layouts of its own, a fork's all are."""

    def strange(table: str) -> int:
        return len(log.unknown[value_name(table)]) + len(log.unknown[f"{value_name(table)} bit"])

    is_fork = bool(guessed_layouts(dialect, choice.layer) or dialect.keyed)
    return [
        table
        for table, first in dialect.doubtful_from.items()
        if strange(table) >= _MIN_STRANGE_RECORDS
        or (is_fork and first and max(dialect.table(table), default=0) >= first)
    ]


class _World:
    def __init__(self, folder: WorldFolder, dialect: CircleDialect, log: ImportLog) -> None:
        self._folder = folder
        self._log = log
        self._assembly = Assembly(Place(str(folder.root)), log)
        self._context = Context(dialect, self._assembly, has_triggers=bool(folder.texts["trigger"]))
        self._keyed = dialect.keyed
        self._ranged: list[ZoneDraft] = []
        self._bottoms: list[int] = []
        triggers = self._assembly.tables["trigger"]
        self._spare_ids = (each for each in count(FIRST_GENERATED_ID) if each not in triggers)

    def read(self) -> Imported:
        assembly, dialect = self._assembly, self._context.dialect
        self._read_all("zone", 1, read_zone)
        self._index_zones()
        self._read_all("room", 2, self._room)
        self._read_all("trigger", 1, self._trigger)
        self._read_all("mob", 4, self._mob)
        self._read_all("item", 4, self._item)
        self._read_all("quest", 5, self._quest)
        self._read_all("shop", 0, self._shop)
        self._apply_item_chances()
        texts.read_helps_and_socials(self._folder, self._context)
        settle_diagonals(assembly, northwest_first=False)
        assign_specials(self._context)
        return Imported(assembly.finish(self._manifest()), dialect, assembly.locate)

    def _read_all(
        self, kind: str, min_texts: int, read: Callable[[Lines, int, SourceRecord], None]
    ) -> None:
        for text in self._log.progress(self._folder.texts[kind], f"Reading {kind}s"):
            Lines(text, self._context).each_record(
                kind, 0 if kind in self._keyed else min_texts, read
            )

    # Zones, and what belongs to each

    def _index_zones(self) -> None:
        zones = self._assembly.zones
        firsts: dict[int, ZoneDraft] = {}
        spare = max((zone.header.id for zone in zones), default=0)
        for zone in zones:
            first = firsts.setdefault(zone.header.id, zone)
            if first is not zone:
                spare += 1
                message = f"zone {first.header.id} is already defined at {first.place}"
                self._log.files.report(zone.place, f"{message}, so this one becomes zone {spare}")
                zone.header = replace(zone.header, id=spare)
        ranged = sorted(
            ((zone.header.numbers[0], zone) for zone in zones if zone.header.numbers),
            key=lambda pair: pair[0],
        )
        if not ranged:
            spare += bool(zones)
            header = Zone(id=spare, name="Elsewhere", numbers=(0, MAX_NUMBER))
            ranged = [(0, self._assembly.new_zone(header, self._assembly.root))]
        self._bottoms = [bottom for bottom, _ in ranged]
        self._ranged = [zone for _, zone in ranged]

    def _zone_of(self, number: int) -> ZoneDraft:
        """The zone whose range holds the number, or else the nearest below it."""
        return self._ranged[bisect_right(self._bottoms, number, lo=1) - 1]

    # Records

    def _room(self, lines: Lines, number: int, record: SourceRecord) -> None:
        place, zone = record.place, self._zone_of(number)
        bottom, top = zone.header.numbers or (0, 0)
        if not bottom <= number <= top:
            record.warn(f"is in no zone's range, so it joins zone {zone.header.id}")
        head, parts = (keyed.read_keyed_room if "room" in self._keyed else read_room)(lines, record)
        room = make_room(number, record, head, parts)
        if zone.header.id in self._context.astral_barred:
            room = replace(room, flags=room.flags | {RoomFlag.NO_RECALL, RoomFlag.NO_TELEPORT})
        self._assembly.add_room(room, zone, place, parts.places)

    def _mob(self, lines: Lines, number: int, record: SourceRecord) -> None:
        place = record.place
        head, parts = (keyed.read_keyed_mob if "mob" in self._keyed else read_mob)(lines, record)
        for trigger, at in as_triggers(parts.programs, lines, self._folder, record):
            parts.triggers.append(spare := next(self._spare_ids))
            self._assembly.add("trigger", replace(trigger, id=spare), self._zone_of(number), at)
        mob = make_mob(self._context, number, record, head, parts)
        self._assembly.add("mob", mob, self._zone_of(number), place)

    def _item(self, lines: Lines, number: int, record: SourceRecord) -> None:
        place = record.place
        head, parts = (keyed.read_keyed_item if "item" in self._keyed else read_item)(lines, record)
        item = make_item(self._context, number, record, head, parts)
        self._assembly.add("item", item, self._zone_of(number), place)

    def _trigger(self, lines: Lines, number: int, record: SourceRecord) -> None:
        place = record.place
        self._assembly.add(
            "trigger", read_trigger(lines, number, record), self._zone_of(number), place
        )

    def _quest(self, lines: Lines, number: int, record: SourceRecord) -> None:
        place = record.place
        self._assembly.add("quest", read_quest(lines, number, record), self._zone_of(number), place)

    def _shop(self, lines: Lines, number: int, record: SourceRecord) -> None:
        place = record.place
        shop = read_shop(lines, number, record)
        # Old shop files number their shops from 1, whatever the zone.
        zone = self._zone_of(number if shop.keeper is None else shop.keeper)
        self._assembly.add("shop", shop, zone, place)

    def _apply_item_chances(self) -> None:
        chances = self._context.item_chances
        for zone in self._assembly.zones if chances else ():
            for index, (step, place) in enumerate(zone.resets):
                if isinstance(step, LoadItem | Give | Put) and step.item in chances:
                    zone.resets[index] = replace(step, chance=chances[step.item]), place

    def _manifest(self) -> Manifest:
        context, folder = self._context, self._folder
        settings = folder.settings
        donation = self._assembly.tables["room"].get(
            settings.get("donation_room_1", _DONATION_ROOM)
        )
        if donation and "donation_room_1" not in settings and "donat" not in donation.name.lower():
            donation = None
        credits = texts.screen(folder, context, "credits")
        if "diku" not in credits.lower():
            owed = f"{context.dialect.credit} {diku.DIKU_CREDIT}".strip()
            credits = f"{credits}\n\n{owed}".strip()
        return Manifest(
            start_room=start_room(self._assembly, context.dialect.start_room, _START_ROOM),
            donation_room=donation.id if donation else None,
            class_kits=True,
            script_level_cap=max(context.dialect.staff_level - 1, 0),
            greeting=texts.screen(folder, context, "greetings"),
            credits=credits,
            notices=texts.notices(folder, context),
            fight_messages=read_fight_messages(folder, context),
        )
