"""The sections of area files, read one file after another into a world."""

import re
from pathlib import Path
from typing import Any, Final

from msgspec.structs import replace

from mudserv.engine.content.problems import Unreadable
from mudserv.engine.content.terms import Position
from mudserv.engine.content.zone import Help, Zone
from mudserv.engine.text import markup
from mudserv.importers import diku
from mudserv.importers.assembly import Assembly, ZoneDraft
from mudserv.importers.merc.dialects import ROM, UnknownSection
from mudserv.importers.merc.items import read_old_item, read_rom_item
from mudserv.importers.merc.mobs import read_old_mob, read_rom_mob
from mudserv.importers.merc.programs import Programs
from mudserv.importers.merc.rooms import read_room
from mudserv.importers.merc.stocking import Stocking
from mudserv.importers.merc.tokens import Tokens
from mudserv.importers.prose import one_line, reflow
from mudserv.importers.socials import make_social

_CREDIT_LINE = re.compile(r"[{\[]([^}\]]{0,12})[}\]]\s*(\S+)\s+(.+)")
_AREADATA_TEXTS: Final = ("name", "builders", "credits")


class Sections:
    def __init__(self, assembly: Assembly, folder: Path) -> None:
        self.stocking = Stocking(assembly)
        self.programs = Programs(assembly, folder)
        self.greeting = ""
        self._assembly = assembly

    def read_file(self, tokens: Tokens) -> None:
        zones_before = len(self._assembly.zones)
        while tokens.peek():
            tokens.letter("a section, such as #ROOMS", among="#")
            if tokens.peek() == "$":
                return
            name = tokens.word("a section's name").upper()
            if name == "HELPS":
                own = len(self._assembly.zones) > zones_before
                self._helps(tokens, self._zone(tokens).helps if own else self._assembly.helps)
            else:
                self._section(tokens, name)
        self._assembly.files.report(tokens.place, "there is no #$: the file may be cut short")

    def _section(self, tokens: Tokens, name: str) -> None:
        rom = tokens.dialect is ROM
        match name:
            case "AREA" | "AREADATA":
                place = tokens.place
                fields = _area(tokens) if name == "AREA" else _area_data(tokens)
                self._assembly.new_zone(_header(tokens, fields), place)
            case "RECALL":
                zone, room = (
                    self._zone(tokens),
                    diku.required_vnum(tokens.number("a room's number")),
                )
                zone.header = replace(zone.header, recall_room=room)
            case "MOBILES" | "MOBOLD":
                self._mobs(tokens, new=rom and name == "MOBILES")
            case "OBJECTS" | "OBJOLD":
                self._items(tokens, new=rom and name == "OBJECTS")
            case "ROOMS":
                self._rooms(tokens)
            case "RESETS":
                self.stocking.read_resets(tokens, self._zone(tokens))
            case "SHOPS":
                self.stocking.read_shops(tokens, self._zone(tokens))
            case "SPECIALS":
                self.stocking.read_specials(tokens)
            case "MOBPROGS":
                self.programs.read_section(tokens, self._zone(tokens))
            case "SOCIALS":
                self._socials(tokens)
            case _:
                raise UnknownSection(tokens.place, name)

    def _zone(self, tokens: Tokens) -> ZoneDraft:
        """The latest area, even one of an earlier file."""
        if not self._assembly.zones:
            name = markup.escape(Path(tokens.place.file).stem)
            self._assembly.new_zone(_header(tokens, {"name": name}), tokens.place)
        return self._assembly.zones[-1]

    def _rooms(self, tokens: Tokens) -> None:
        for number, record in tokens.records("room"):
            place = record.place
            room, exits = read_room(tokens, number, record)
            self._assembly.add_room(room, self._zone(tokens), place, exits)

    def _mobs(self, tokens: Tokens, *, new: bool) -> None:
        for number, record in tokens.records("mob"):
            place, zone = record.place, self._zone(tokens)
            mob = (read_rom_mob if new else read_old_mob)(tokens, number, record)
            kept = self._assembly.add("mob", mob, zone, place)
            programs = self.programs if kept else Programs(self._assembly, self.programs.folder)
            programs.read_after_mob(tokens, number, zone)

    def _items(self, tokens: Tokens, *, new: bool) -> None:
        for number, record in tokens.records("item"):
            place = record.place
            item = (read_rom_item if new else read_old_item)(tokens, number, record)
            if self._assembly.add("item", item, self._zone(tokens), place) and not new:
                self.stocking.unleveled[number] = tokens.dialect

    def _helps(self, tokens: Tokens, helps: list[Help]) -> None:
        while True:
            level, place = tokens.number("a help entry's level, or 0 $~"), tokens.place
            title = tokens.string("a help entry's keywords")
            if title.startswith("$"):
                return
            text = tokens.colors.markup(tokens.string("a help entry").removeprefix("."))
            keywords = diku.help_keywords(title, quotes="'\"")
            if not keywords:
                self._assembly.files.report(place, "a help entry with no keywords is left out")
                continue
            if keywords == ("greeting",):
                self.greeting = reflow(diku.without_login_question(text))
            # Below 0, a level only asks that the keywords not be shown.
            staff_only = max(level, -1 - level) > tokens.dialect.hero_level
            helps.append(Help(keywords=keywords, text=reflow(text), staff_only=staff_only))

    def _socials(self, tokens: Tokens) -> None:
        while (name := tokens.word("a social's name, or #0")) != "#0":
            record = self._assembly.record(tokens.place, f"social {name!r}")
            tokens.rest_of_line()
            said: list[str] = []
            while (
                len(said) < 8 and tokens.peek() and (line := tokens.rest_of_line().strip()) != "#"
            ):
                said.append("" if line == "$" else tokens.colors.markup(line))
            self._assembly.add_social(
                make_social(record, name, Position.RESTING, said), record.place
            )


def _area(tokens: Tokens) -> dict[str, Any]:
    if tokens.dialect is not ROM:
        return {"credits": tokens.string("an area's name")}
    tokens.string("an area's file name")
    return {
        "name": tokens.name("an area's name"),
        "credits": tokens.string("an area's credits"),
        "numbers": tokens.numbers(2, "an area's lowest and highest numbers"),
    }


def _area_data(tokens: Tokens) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    while (key := tokens.word("a key of #AREADATA, or End").lower()) != "end":
        if key in _AREADATA_TEXTS:
            fields[key] = (tokens.string if key == "credits" else tokens.name)(f"the area's {key}")
        elif key == "vnums":
            fields["numbers"] = tokens.numbers(2, "an area's lowest and highest numbers")
        elif key.startswith("#"):
            raise Unreadable(tokens.place, "expected End, to close #AREADATA")
        else:
            tokens.rest_of_line()
            tokens.assembly.log.note(tokens.place, f"area key {key[:30]!r} has no effect here")
    return fields


def _header(tokens: Tokens, fields: dict[str, Any]) -> Zone:
    """Its id is settled when its rooms are known."""
    name, credits = fields.get("name", ""), markup.escape(one_line(fields.get("credits", "")))
    lowest, highest = fields.get("numbers", (0, 0))
    levels: list[int] = []
    # OLC for Merc keeps the whole of an old #AREA line as the name.
    if parts := _CREDIT_LINE.fullmatch(credits or name):
        levels, builders = [int(level) for level in re.findall("[0-9]{1,4}", parts[1])], parts[2]
        name = name if name and credits else parts[3]
    else:
        builders = credits if name and credits not in ("", name) else fields.get("builders", "")
        builders = "" if builders.lower() == "none" else builders
    return Zone(
        id=0,
        name=name or credits,
        builders=builders,
        levels=(levels[0], levels[1]) if len(levels) == 2 else None,
        numbers=(lowest, highest) if 0 <= lowest < highest else None,
        reset_minutes=tokens.dialect.reset_minutes,
        empty_reset_minutes=tokens.dialect.empty_reset_minutes,
    )
