"""Finds the area files of a Merc-family world, and makes one world of them."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from msgspec.structs import replace
from zope.interface import implementer

from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place
from mudserv.engine.content.zone import Manifest
from mudserv.importers import diku
from mudserv.importers.assembly import Assembly
from mudserv.importers.chances import CHANCE_RULES
from mudserv.importers.dialect import DialectChoice, built_in
from mudserv.importers.geography import settle_diagonals, start_room
from mudserv.importers.interface import Imported, IWorldImporter
from mudserv.importers.log import ImportLog
from mudserv.importers.merc import dialects, game_files, texts
from mudserv.importers.merc.area_files import area_paths, find_world, refuse_foreign, sections_of
from mudserv.importers.merc.areas import AreaReader
from mudserv.importers.merc.constants import constants_of, with_numbers
from mudserv.importers.merc.dialects import MercDialect
from mudserv.importers.merc.fields import Vocabulary
from mudserv.importers.merc.layouts import MAX_FIELDS, Layout
from mudserv.importers.merc.parsing import (
    KINDS,
    AreaFile,
    Origin,
    RecordParser,
    settle_armor,
    settle_columns,
)
from mudserv.importers.merc.resets import resets_layer
from mudserv.importers.merc.sections import Passage, Section
from mudserv.importers.merc.source_layouts import source_layouts
from mudserv.importers.merc.source_rules import tell_unfollowed_rules
from mudserv.importers.slips import tell_slips
from mudserv.importers.source_tables import source_near

_SCHOOL, _TEMPLE = 3700, 3001
_SCHOOL_KIT: Final = (3716, 3703, 3704, 3702)
_SHORTCUTS: Final = {":": "wiznet", ";": "gtell", ",": "emote"}
_NOTICES: Final = {
    "motd": ("motd",),
    "news": ("news",),
    "policy": ("policy", "policies", "rules", "laws"),
    "wizlist": ("wizlist",),
    "info": ("info",),
}
"""The helps that this family uses as the operator's own texts."""
_STAFF_NOTICES: Final = ("imotd", "handbook")


@implementer(IWorldImporter)
class MercImporter:
    family = "merc"

    def find(self, path: Path, files: WorldFiles) -> Path | None:
        return find_world(path, files)

    def read(self, root: Path, choice: DialectChoice, log: ImportLog) -> Imported:
        return _World(root, choice, log).read()


class _World:
    def __init__(self, root: Path, choice: DialectChoice, log: ImportLog) -> None:
        self._root = root
        self._folder = root if root.is_dir() else root.parent
        self._choice = choice
        self._log = log
        self._files = log.files
        self._assembly = Assembly(Place(str(root)), log)
        self._source = source_near(root, log.files)

    def read(self) -> Imported:
        files = list(self._sections())
        if not any(section.kind == "room" for sections in files for section in sections):
            is_inner = self._folder.name.lower().startswith("area")
            refuse_foreign(self._folder.parent if is_inner else self._folder, self._files)
        smaug = self._smaug_base(files)
        areas = self._parsed(files, smaug)
        bases = [smaug or dialects.base_of(area) for area in areas]
        votes = Counter(base for base in bases if base in dialects.BASES)
        olc = any(section.name == "AREADATA" for area in areas for section in area.sections)
        unsure = "rom" if olc or "rom old" in bases else "merc"
        usual = self._choice.base or max(votes, key=votes.__getitem__, default=unsure)
        words = self._vocabulary(usual, areas)
        strays = self._vocabularies_of_strays(words, areas, bases)
        reader = AreaReader(self._assembly, self._folder)
        for area, base in self._log.progress(list(zip(areas, bases, strict=True)), "areas"):
            reader.read(area, strays.get(base, words))
        reader.finish()
        if self._source:
            tell_unfollowed_rules(self._source, self._log)
        if socials := self._system_file("socials.dat", words.rules):
            texts.read_keyed_socials(socials, words, self._assembly)
        if len(self._source.tables.get("directions", ()) if self._source else ()) < 10:
            settle_diagonals(self._assembly, northwest_first=False)
        self._number_zones()
        source = self._assembly.finish(self._manifest(words.dialect, reader.greeting))
        return Imported(source, words.dialect, self._assembly.locate)

    def _sections(self) -> Iterator[list[Section]]:
        constant = constants_of(self._source) if self._source else None
        for path in area_paths(self._root, self._files):
            with self._log.one_file():
                sections = sections_of(path, self._log)
                if sections and not any(section.kind for section in sections):
                    raise sections[0].body.failure("a section, such as #AREA")
                yield [with_numbers(each, constant) for each in sections] if constant else sections

    def _smaug_base(self, files: list[list[Section]]) -> str | None:
        """SMAUG's records are read in their own way, so its dialects are told apart first."""
        if base := self._choice.base:
            return base if built_in(base)["rules"] == "smaug" else None
        if any(map(dialects.is_afkmud, files)):
            return "afkmud"
        areas = [each for each in files if any(section.kind == "room" for section in each)]
        has_its_tables = self._source is not None and "defences" in self._source.tables
        marked = 2 * sum(map(dialects.is_smaug, areas or files)) > len(areas)
        return "smaug" if has_its_tables or marked else None

    def _parsed(self, files: list[list[Section]], smaug: str | None) -> list[AreaFile]:
        stated = self._choice.settle(MercDialect, smaug or "merc", dialects.EVERY_TABLE)
        layouts = self._layouts(stated, (smaug,) if smaug else ("rom", "merc", "envy", "rom23"))
        parser = RecordParser(layouts, stated.keys, bool(smaug), self._log)
        areas = [parser.parse(sections) for sections in self._log.progress(files, "files")]
        records = [record for area in areas for record in area.all_records()]
        settle_columns(records)
        settle_armor(records, self._log)
        for kind in self._choice.layer.get("layouts", ()):
            origins = [record.origin for record in records if record.kind == kind and record.layout]
            fitted = origins.count("stated")
            # A wrong layout fits a few records by chance, and misreads them.
            if fitted * 2 < len(origins):
                few = f"fits only {fitted:,} of {len(origins):,} {kind}s"
                verdict = few if fitted else f"is not used: it fits no {kind}"
                self._log.assume(f"the dialect file's {kind} layout {verdict}")
        return areas

    def _layouts(
        self, stated: MercDialect, bases: tuple[str, ...]
    ) -> dict[str, list[tuple[Origin, Layout]]]:
        """For each kind of record: the operator's, those of the source, and the stock ones."""
        loaders = source_layouts(self._source) if self._source else {}
        layouts: dict[str, list[tuple[Origin, Layout]]] = {}
        for kind in KINDS:
            if len(own := tuple(" ".join(stated.layouts[kind]).split())) > MAX_FIELDS:
                raise self._choice.mistake(("layouts", kind), f"has over {MAX_FIELDS} fields")
            stock = dict.fromkeys(tuple(built_in(base)["layouts"][kind]) for base in bases)
            is_stated = own and kind in self._choice.layer.get("layouts", ())
            layouts[kind] = [("stated", own)] if is_stated else []
            layouts[kind] += [("source", layout) for layout in loaders.get(kind, ())]
            layouts[kind] += [("stock", layout) for layout in stock]
        return layouts

    def _vocabulary(self, base: str, areas: list[AreaFile]) -> Vocabulary:
        rules = built_in(base)["rules"]
        sections = (each for area in areas for each in area.sections if each.kind == "resets")
        resets = resets_layer("\n".join(each.body.text for each in sections), rom=rules == "rom")
        inferred = (
            dialects.inferred_layer(base, areas, self._source, self._log),
            resets,
            game_files.spells_layer(base, self._source, self._system_file("skills.dat", rules)),
            game_files.start_rooms_layer(base, self._source),
            game_files.commands_layer(self._source, self._system_file("commands.dat", rules)),
        )
        dialect = self._choice.settle(MercDialect, base, *inferred)
        tell_slips(self._choice, dialect, self._log, *inferred)
        if resets.get("chance") in CHANCE_RULES and "chance" not in self._choice.layer:
            self._log.assume(CHANCE_RULES[resets["chance"]])
        return Vocabulary(dialect)

    def _vocabularies_of_strays(
        self, words: Vocabulary, areas: list[AreaFile], bases: list[str | None]
    ) -> dict[str | None, Vocabulary]:
        """A folder of areas from many games has no one dialect, so each file keeps its own."""
        if self._source or self._choice.layer:
            return {}
        strays: dict[str | None, Vocabulary] = {}
        for base in dialects.BASES:
            own = [area for area, each in zip(areas, bases, strict=True) if each == base]
            if own and built_in(base)["rules"] != words.rules:
                strays[base] = self._vocabulary(base, own)
        return strays

    def _system_file(self, name: str, rules: str) -> Passage | None:
        """SMAUG keeps as data much that the others keep in their source."""
        path = self._files.find(self._folder, f"../system/{name}") if rules == "smaug" else None
        with self._log.one_file():
            return Passage(self._log.read(path), Place(str(path), 1)) if path else None
        return None

    def _number_zones(self) -> None:
        """By the hundred that their rooms start in, as Circle's are, so that ids stay put."""
        taken: set[int] = set()
        for zone in sorted(self._assembly.zones, key=lambda zone: -len(zone.members["room"])):
            rooms, header = zone.members["room"], zone.header
            number = min(rooms, default=0) // 100
            while number in taken:
                number += 1000
            taken.add(number)
            zone.header = replace(
                header,
                id=number,
                name=header.name or f"Area {number}",
                numbers=header.numbers or ((min(rooms), max(rooms)) if rooms else None),
                reset_minutes=(_SCHOOL in rooms and header.empty_reset_minutes)
                or header.reset_minutes,
            )

    def _manifest(self, dialect: MercDialect, greeting: str) -> Manifest:
        assembly = self._assembly
        rooms, items = assembly.tables["room"], assembly.tables["item"]
        start = start_room(assembly, *dialect.start_rooms)
        kit = tuple(number for number in _SCHOOL_KIT if number in items and start == _SCHOOL)
        helps = [*assembly.helps, *(each for zone in assembly.zones for each in zone.helps)]
        public = [each for each in reversed(helps) if not each.staff_only]
        by_word = {word: each.text for each in public for word in each.keywords}
        notices = {
            name: text
            for name, words in _NOTICES.items()
            if (text := next(filter(None, map(by_word.get, words)), None))
        }
        notices |= {
            name: each.text
            for each in reversed(helps)
            for name in _STAFF_NOTICES
            if name in each.keywords
        }
        temple = self._source.constant("ROOM_VNUM_TEMPLE") if self._source else None
        return Manifest(
            start_room=start,
            recall_room=next((room for room in (temple, _TEMPLE) if room in rooms), None),
            starting_items=kit,
            class_kits=not kit,
            greeting=greeting,
            notices=notices,
            shortcuts=_SHORTCUTS,
            credits=f"{dialect.credit} {diku.DIKU_CREDIT}",
        )
