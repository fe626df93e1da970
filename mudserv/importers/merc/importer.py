"""Finds the area files of a Merc, Envy or ROM world, and makes one world of them."""

from collections import Counter
from pathlib import Path
from typing import Final

from msgspec.structs import replace
from zope.interface import implementer

from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.zone import Manifest
from mudserv.importers import diku
from mudserv.importers.assembly import Assembly
from mudserv.importers.colors import NO_COLORS, Colors
from mudserv.importers.dialect import Dialect as Settled
from mudserv.importers.dialect import DialectChoice
from mudserv.importers.geography import settle_diagonals, start_room
from mudserv.importers.interface import Imported, IWorldImporter
from mudserv.importers.log import ImportLog
from mudserv.importers.merc import dialects
from mudserv.importers.merc.dialects import Dialect, OtherFormat, UnknownSection
from mudserv.importers.merc.sections import Sections
from mudserv.importers.merc.tokens import Tokens

_LIST: Final = "area.lst"
_SCHOOL, _TEMPLE = 3700, 3001
_OLC_TITLES: Final = {"rom": "ROM 2.4 with OLC", "merc": "Merc with OLC"}
_SCHOOL_KIT: Final = (3716, 3703, 3704, 3702)


@implementer(IWorldImporter)
class MercImporter:
    family = "merc"

    def find(self, path: Path, files: WorldFiles) -> Path | None:
        if path.is_file():
            return path if path.suffix.lower() == ".are" or path.name.lower() == _LIST else None
        folders = [found for name in ("", "area", "areas") if (found := files.find(path, name))]
        lists = (files.find(folder, _LIST) for folder in folders)
        unlisted = (folder for folder in folders if _area_files(folder, files))
        return next(filter(None, lists), None) or next(unlisted, None)

    def read(self, root: Path, choice: DialectChoice, log: ImportLog) -> Imported:
        return _World(root, log).read(dialects.BY_NAME.get(choice.base or ""))


def _area_files(folder: Path, files: WorldFiles) -> list[Path]:
    paths = files.listing(folder).values()
    return [path for path in paths if path.suffix.lower() == ".are" and path.name[0] != "."]


class _World:
    def __init__(self, root: Path, log: ImportLog) -> None:
        self._root = root
        self._files = log.files
        self._assembly = Assembly(Place(str(root)), log)
        self._sections = Sections(self._assembly, root if root.is_dir() else root.parent)
        self._other_format = ""

    def read(self, named: Dialect | None) -> Imported:
        areas = self._areas(named)
        votes = Counter(own for _, _, own in areas if own)
        olc = any("#AREADATA" in text for _, text, _ in areas)
        usual = named or max(votes, key=votes.__getitem__, default=None)
        usual = usual or (dialects.ROM if olc else dialects.MERC)
        # Without the colour patch a brace is text, and nothing would ever reset a colour.
        colored = any("{x" in text for _, text, _ in areas)
        for file, text, own in areas:
            dialect = own or usual
            colors = Colors({"{": "rom"}) if colored and dialect is dialects.ROM else NO_COLORS
            try:
                self._sections.read_file(Tokens(text, file, self._assembly, dialect, colors))
            except Unreadable as failure:
                self._refuse(dialects.other_format(text, file) or failure)
        self._sections.stocking.apply()
        self._sections.programs.attach()
        settle_diagonals(self._assembly, northwest_first=False)
        self._number_zones()
        title = _OLC_TITLES.get(usual.name, usual.title) if olc else usual.title
        source = self._assembly.finish(self._manifest(usual))
        settled = Settled(base=usual.name, family="merc", title=self._other_format or title)
        return Imported(source, settled, self._assembly.locate)

    def _areas(self, named: Dialect | None) -> list[tuple[str, str, Dialect | None]]:
        areas = []
        for path in self._paths():
            try:
                text = self._files.read(path)
                areas.append((str(path), text, named or dialects.dialect_of(text, str(path))))
            except Unreadable as failure:
                self._refuse(failure)
        return areas

    def _paths(self) -> list[Path]:
        if self._root.is_dir():
            return _area_files(self._root, self._files)
        return (
            self._files.listed_in(self._root) if self._root.name.lower() == _LIST else [self._root]
        )

    def _refuse(self, failure: Unreadable) -> None:
        self._files.problems.append(failure.problem)
        if isinstance(failure, UnknownSection):
            self._other_format = self._other_format or failure.name
        elif isinstance(failure, OtherFormat):
            self._other_format = failure.name

    def _number_zones(self) -> None:
        """By the hundred that their rooms start in, as Circle's are, so that ids stay put."""
        taken: set[int] = set()
        for zone in sorted(self._assembly.zones, key=lambda zone: -len(zone.members["room"])):
            rooms = zone.members["room"]
            number = min(rooms, default=0) // 100
            while number in taken:
                number += 1000
            taken.add(number)
            numbers = zone.header.numbers or ((min(rooms), max(rooms)) if rooms else None)
            name = zone.header.name or f"Area {number}"
            zone.header = replace(zone.header, id=number, name=name, numbers=numbers)
            if _SCHOOL in rooms:
                zone.header = replace(
                    zone.header, reset_minutes=zone.header.empty_reset_minutes or 0
                )

    def _manifest(self, dialect: Dialect) -> Manifest:
        rooms, items = self._assembly.tables["room"], self._assembly.tables["item"]
        kit = tuple(number for number in _SCHOOL_KIT if number in items and _SCHOOL in rooms)
        return Manifest(
            start_room=start_room(self._assembly, _SCHOOL, _TEMPLE),
            recall_room=_TEMPLE if _TEMPLE in rooms else None,
            starting_items=kit,
            class_kits=not kit,
            greeting=self._sections.greeting,
            credits=f"{dialect.credit} {diku.DIKU_CREDIT}",
        )
