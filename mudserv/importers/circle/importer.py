"""Finds a Circle world's files, tells which rules they follow, and reads them in order."""

import re
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

from msgspec.structs import replace
from zope.interface import implementer

from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.zone import Manifest, Zone
from mudserv.importers import diku
from mudserv.importers.assembly import Assembly, ZoneDraft
from mudserv.importers.circle import dialects
from mudserv.importers.circle.dialects import Dialect, ZoneShape
from mudserv.importers.circle.items import read_item
from mudserv.importers.circle.lines import Lines, circle_colors
from mudserv.importers.circle.mobs import read_mob
from mudserv.importers.circle.rooms import read_room
from mudserv.importers.circle.scripts import read_quest, read_trigger
from mudserv.importers.circle.shops import read_shops
from mudserv.importers.circle.specials import assign_specials
from mudserv.importers.circle.tables import FIRST_STAFF_LEVEL
from mudserv.importers.circle.texts import read_helps, read_socials
from mudserv.importers.circle.zones import header_shape, read_zone
from mudserv.importers.dialect import Dialect as Settled
from mudserv.importers.dialect import DialectChoice
from mudserv.importers.geography import settle_diagonals, start_room
from mudserv.importers.interface import Imported, IWorldImporter
from mudserv.importers.log import ImportLog
from mudserv.importers.prose import reflow
from mudserv.importers.records import MAX_NUMBER, SourceRecord

_START_ROOM: Final = 3001
_DONATION_ROOM: Final = 3063
_WIDE_ROOM = re.compile(r"~\n-?[0-9]+( +\w+){4} +[0-9]+ *\n[DES]")
_CREDITS: Final = (
    "This world was built for CircleMUD, which Jeremy Elson created from DikuMUD. "
    + diku.DIKU_CREDIT
)


@implementer(IWorldImporter)
class CircleImporter:
    family = "circle"

    def find(self, path: Path, files: WorldFiles) -> Path | None:
        for relative in ("", "world", "lib/world"):
            folder = files.find(path, relative)
            if folder and files.find(folder, "wld/index"):
                return folder
        return None

    def read(self, root: Path, choice: DialectChoice, log: ImportLog) -> Imported:
        return _World(root, choice.base, log).read()


class _World:
    def __init__(self, root: Path, dialect: str | None, log: ImportLog) -> None:
        self._root = root
        self._files = log.files
        self._assembly = Assembly(Place(str(root)), log)
        self._zone_files = self._listed(root, "zon")
        self._room_files = self._listed(root, "wld")
        self._dialect = self._choose_dialect(dialect)
        self._ranged: list[ZoneDraft] = []
        self._bottoms: list[int] = []

    def read(self) -> Imported:
        assembly, dialect = self._assembly, self._dialect
        self._each(self._zone_files, self._read_zone)
        self._index_zones()
        self._each(self._room_files, self._read_rooms)
        self._read_records("trg", "trigger", read_trigger)
        self._read_records("mob", "mob", read_mob)
        self._read_records("obj", "item", read_item)
        self._read_records("qst", "quest", read_quest)
        self._each(self._listed(self._root, "shp"), self._read_shops)
        self._read_texts()
        settle_diagonals(assembly, northwest_first=dialect.tbamud)
        assign_specials(assembly, tbamud=dialect.tbamud)
        source = assembly.finish(self._manifest())
        settled = Settled(base=dialect.name, family="circle", title=dialect.title)
        return Imported(source, settled, assembly.locate)

    # Which files, and by which rules

    def _listed(self, parent: Path, name: str, *, vital: bool = True) -> list[Path]:
        if index := self._files.find(parent, f"{name}/index"):
            return self._files.listed_in(index, "error" if vital else "warning")
        if (folder := self._files.find(parent, name)) and self._files.listing(folder):
            self._files.report(Place(str(folder)), "has no index, so none of its files is read")
        return []

    def _choose_dialect(self, named: str | None) -> Dialect:
        """A file that cannot be read is passed over here, and reported when its turn comes."""
        shapes: set[ZoneShape] = set()
        unheard = Assembly(self._assembly.root, ImportLog(WorldFiles()))
        for path in self._zone_files:
            with suppress(Unreadable):
                shapes.add(header_shape(Lines(self._files.read(path), "", unheard, dialects.OLC)))
        wide_rooms = False
        for path in self._room_files[:1]:
            with suppress(Unreadable):
                wide_rooms = bool(_WIDE_ROOM.search(self._files.read(path)))
        folders = {name.lower() for name in self._files.listing(self._root)}
        return dialects.choose(named, shapes, folders, wide_rooms)

    def _each(self, paths: list[Path], read: Callable[[Lines], object]) -> None:
        for path in paths:
            with self._files.one_file():
                read(self._lines(path))

    def _lines(self, path: Path) -> Lines:
        return Lines(self._files.read(path), str(path), self._assembly, self._dialect)

    # Zones, and what belongs to each

    def _read_zone(self, lines: Lines) -> None:
        ranges = (zone.header.numbers for zone in reversed(self._assembly.zones))
        read_zone(lines, first_free=next(filter(None, ranges), (0, -1))[1] + 1)

    def _index_zones(self) -> None:
        zones = self._assembly.zones
        firsts: dict[int, ZoneDraft] = {}
        spare = max((zone.header.id for zone in zones), default=0)
        for zone in zones:
            first = firsts.setdefault(zone.header.id, zone)
            if first is not zone:
                spare += 1
                message = f"zone {first.header.id} is already defined at {first.place}"
                self._files.report(zone.place, f"{message}, so this one becomes zone {spare}")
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
        return self._ranged[max(bisect_right(self._bottoms, number) - 1, 0)]

    def _read_rooms(self, lines: Lines) -> None:
        for number, record in lines.records("room"):
            place, zone = record.place, self._zone_of(number)
            bottom, top = zone.header.numbers or (0, 0)
            if not bottom <= number <= top:
                record.warn(f"is in no zone's range, so it joins zone {zone.header.id}")
            room, exits = read_room(lines, number, record)
            self._assembly.add_room(room, zone, place, exits)

    def _read_records(
        self, folder: str, kind: str, read: Callable[[Lines, int, SourceRecord], Any]
    ) -> None:
        def read_file(lines: Lines) -> None:
            for number, record in lines.records(kind):
                place = record.place
                self._assembly.add(kind, read(lines, number, record), self._zone_of(number), place)

        self._each(self._listed(self._root, folder), read_file)

    def _read_shops(self, lines: Lines) -> None:
        for shop, place in read_shops(lines):
            # Old shop files number their shops from 1, whatever the zone.
            zone = self._zone_of(shop.id if shop.keeper is None else shop.keeper)
            self._assembly.add("shop", shop, zone, place)

    # What lies beside the world folder

    def _beside(self, *names: str) -> Path | None:
        return next(filter(None, (self._files.find(self._root.parent, n) for n in names)), None)

    def _read_texts(self) -> None:
        helps = self._listed(self._root.parent, "text/help", vital=False)
        self._each(helps, lambda lines: self._assembly.helps.extend(read_helps(lines)))
        if socials := self._beside("misc/socials.new", "misc/socials"):
            self._each([socials], read_socials)
        if messages := self._beside("misc/messages"):
            message = "combat messages are not read: fights are told in mudserv's own words"
            self._files.report(Place(str(messages)), message, "note")

    def _text(self, name: str) -> str:
        with self._files.one_file():
            return self._files.read(path) if (path := self._beside(name)) else ""
        return ""

    def _screen(self, name: str) -> str:
        text = diku.without_login_question(self._text(name).removeprefix(f"(lib/{name})"))
        return reflow(circle_colors(text, tbamud=self._dialect.tbamud).markup(text))

    def _manifest(self) -> Manifest:
        config = self._text("etc/config")
        settings = dict(re.findall(r"^(\w+)\s*=\s*([0-9]{1,9})\b", config, re.MULTILINE))
        start = int(settings.get("mortal_start_room", _START_ROOM))
        donation = self._assembly.tables["room"].get(
            int(settings.get("donation_room_1", _DONATION_ROOM))
        )
        if donation and "donation_room_1" not in settings and "donat" not in donation.name.lower():
            donation = None
        credits = self._screen("text/credits")
        return Manifest(
            start_room=start_room(self._assembly, start, _START_ROOM),
            donation_room=donation.id if donation else None,
            class_kits=True,
            script_level_cap=FIRST_STAFF_LEVEL - 1,
            greeting=self._screen("text/greetings"),
            credits=credits if "diku" in credits.lower() else f"{credits}\n\n{_CREDITS}".strip(),
        )
