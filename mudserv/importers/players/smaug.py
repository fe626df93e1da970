"""SmaugFUSS, which also keeps its classes, races, clans, houses and boards in files."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from mudserv.engine.content.terms import Stat
from mudserv.importers.players import merc_common as common
from mudserv.importers.players.blocks import Block, blocks_in
from mudserv.importers.players.folder import OldFolder, class_numbered
from mudserv.importers.players.records import (
    OldAffect,
    OldBan,
    OldCharacter,
    OldClan,
    OldClass,
    OldGame,
    OldHouse,
    OldItem,
    OldMessage,
    OldRace,
)

_STAFF_LEVELS: Final = 15
_ROUNDS_IN_HOUR: Final = 70 / 3
_SILENCED: Final = 1 << 15
_MAIL_BOARD: Final = 1
_RACE_STATS: Final = {
    "Str_Plus": Stat.STRENGTH,
    "Dex_Plus": Stat.DEXTERITY,
    "Wis_Plus": Stat.WISDOM,
    "Int_Plus": Stat.INTELLIGENCE,
    "Con_Plus": Stat.CONSTITUTION,
    "Cha_Plus": Stat.CHARISMA,
}
_RACE_TRAITS: Final = {"Affected": "affects", "Resist": "resist", "Suscept": "vulnerable"}
_LEARNS = re.compile(r"'(.*)' +([0-9]{1,9})")
_TITLES = re.compile(r"^Title\s++([^~\n]*)~\s*+([^~\n]*)~", re.M)
_BAN = re.compile(r"^(SITE|RACE|CLASS) *\n([^~]*)~\s*([-0-9 ]+)\n([^~]*)~[^~]*~([^~]*)~", re.M)


def read_smaug(folder: OldFolder, top: Path) -> OldGame:
    return _Reader(folder, top).game


def _affects(block: Block) -> list[OldAffect]:
    older = [("", rest[1:], bits) for _, rest, bits in common.affect_lines(block, "Affect", 4)]
    lines = [*older, *common.affect_lines(block, "AffectData", 3)]
    return [
        OldAffect(name, None if rounds < 0 else rounds / _ROUNDS_IN_HOUR, location, modifier, bits)
        for name, (rounds, modifier, location), bits in lines
    ]


def _items(blocks: list[Block]) -> list[OldItem]:
    """A level and values are left out when they are 0, and not when they are the prototype's."""
    for block in (each for each in blocks if each.kind in common.ITEM_BLOCKS):
        block.left = {"Level": ["0"], "Values": ["0 0 0 0"]} | block.left
    return common.items_in(blocks, _affects)


class _Reader:
    def __init__(self, folder: OldFolder, top: Path) -> None:
        self._folder = folder
        self._top = top
        self._classes: dict[int, str] = {}
        self._races: dict[int, str] = {}
        self._corpses = {p.name.lower(): p for p in folder.files_under(folder.find(top, "corpses"))}
        readers = common.Readers(self._character, _affects, _items)
        self.game = common.game_in(folder, top, "SMAUG", _STAFF_LEVELS, readers)
        self.game.knows_only_usable = True
        self._storerooms: dict[int, str] = {}
        for index, read in (
            ("classes/class.lst", self._class),
            ("races/race.lst", self._race),
            ("clans/clan.lst", self._clan),
            ("houses/house.lst", self._house),
            ("vault/vault.lst", self._vault),
        ):
            for path in self._listed(index):
                with folder.one_file():
                    read(path)
        self.game.houses += [OldHouse(room=n, clan=name) for n, name in self._storerooms.items()]
        self._boards()
        with folder.one_file():
            if bans := folder.find(top, "system/ban.lst"):
                self._bans(bans)

    def _listed(self, name: str) -> Iterator[Path]:
        with self._folder.one_file():
            index = self._folder.find(self._top, name)
            for word in self._folder.text(index).partition("$")[0].split() if index else ():
                assert index is not None
                if path := self._folder.find(index.parent, word, f"{word}.vault"):
                    yield path

    def _blocks(self, path: Path) -> list[Block]:
        return list(blocks_in(self._folder.text(path), path))

    def _character(self, block: Block, others: list[Block]) -> OldCharacter:
        class_number = block.number("Class")
        race = block.number("Race")
        character = common.character_in(block)
        character.class_name = self._classes.get(class_number) or class_numbered(class_number)
        character.race = self._races.get(race, f"race{race}" if race else "human")
        character.with_spells = common.FIGURES
        character.affects = _affects(block)
        character.items = _items(others) + self._left_in_corpses(character.name)
        character.quest_points = block.number("Glory")
        for variable in (each for each in others if each.kind == "VARIABLE"):
            name = variable.text("Tag")
            character.variables[name] = variable.text("Str", "Int", "Xbit").strip()
            variable.left.clear()
        flags = block.flags("Act") or 0
        common.take_flags(character, flags, brief=8, autogold=29)
        character.muted = bool(flags & _SILENCED)
        return character

    def _left_in_corpses(self, name: str) -> list[OldItem]:
        """Their owner is handed it all, as they might never find the corpse after the move."""
        path = self._corpses.get(name.lower())
        corpses = _items(common.whole_file(self._folder, path)) if path else []
        return [item for corpse in corpses for item in corpse.contents]

    def _class(self, path: Path) -> None:
        for block in self._blocks(path)[:1]:
            name = self._classes[block.number("Class")] = _plain_name(block)
            lines = filter(None, map(_LEARNS.match, block.all("Skill")))
            learns = {found[1].lower(): int(found[2]) for found in lines}
            self.game.classes[name] = OldClass(bool(block.number("Mana")), learns)
            pairs = enumerate(_TITLES.findall(self._folder.text(path)))
            self.game.titles[name] = {n: (f"the {his}", f"the {hers}") for n, (his, hers) in pairs}

    def _race(self, path: Path) -> None:
        for block in self._blocks(path)[:1]:
            name = self._races[block.number("Race")] = _plain_name(block)
            self.game.races[name] = OldRace(
                {
                    stat: change
                    for key, stat in _RACE_STATS.items()
                    if (change := block.number(key))
                },
                [
                    OldAffect(name, None, 0, 0, block.flags(key) or 0, target=target)
                    for key, target in _RACE_TRAITS.items()
                ],
            )

    def _clan(self, path: Path) -> None:
        for block in self._blocks(path)[:1]:
            clan = OldClan(
                name=block.text("Name"),
                tag=block.text("Abbrev"),
                motto=block.text("Motto"),
                leader=block.text("Leader"),
                officers=block.all("NumberOne", "NumberTwo"),
                leader_title=block.text("Leadrank"),
                officer_title=block.text("Onerank"),
            )
            self.game.clans.append(clan)
            if room := block.number("Storeroom"):
                self._storerooms[room] = clan.name

    def _floors(self, blocks: list[Block]) -> dict[int, list[OldItem]]:
        """Only an item that lies on a floor names its room."""
        rooms, room = [], 0
        for block in blocks:
            rooms.append(room := block.number("Room") or room)
        floors: dict[int, list[OldItem]] = {}
        for room, pairs in groupby(zip(rooms, blocks, strict=True), key=lambda pair: pair[0]):
            if items := _items([block for _, block in pairs]):
                floors.setdefault(room, []).extend(items)
        return floors

    def _house(self, path: Path) -> None:
        home, *others = common.whole_file(self._folder, path)
        rooms = [home.numbers_in(each, 1, "Vnum")[0] for each in home.all("Vnum")]
        owner, floors = home.text("Name"), self._floors(others)
        for room in filter(None, rooms):
            self.game.houses.append(OldHouse(room=room, owner=owner, items=floors.pop(room, [])))
        if any(rooms):
            self.game.houses[-1].items += [item for items in floors.values() for item in items]

    def _vault(self, path: Path) -> None:
        for room, items in self._floors(common.whole_file(self._folder, path)).items():
            room = room or (int(path.stem) if path.stem.isdecimal() else 0)
            clan = self._storerooms.pop(room, "")
            self.game.houses.append(OldHouse(room=room, clan=clan, items=items))

    def _boards(self) -> None:
        folder, listed = self._folder, {}
        with folder.one_file():
            index = folder.find(self._top, "boards/boards.txt")
            for block in self._blocks(index) if index else ():
                level, group = block.number("Min_read_level"), block.text("Read_group")
                readers = group or ("all" if level < self.game.staff.first - 1 else "imm")
                listed[block.text("Filename").lower()] = readers, block.number("Type")
        for path in folder.files_under(folder.find(self._top, "boards")):
            if path.suffix == ".brd" or path.name.lower() in listed:
                with folder.one_file():
                    # A board that is not listed may have been for staff alone.
                    readers, kind = listed.get(path.name.lower(), ("imm", 0))
                    notes = common.notes_in(folder, path, "notes")
                    self.game.messages += (_as_read_by(each, readers, kind) for each in notes)

    def _bans(self, path: Path) -> None:
        for kind, site, figures, by, reason in _BAN.findall(self._folder.text(path)):
            words = figures.split()
            if (
                kind != "SITE"
                or len(words) < 6
                or not all(w.lstrip("-").isdecimal() for w in words)
            ):
                self._folder.passed_over.append(f"{path}: the ban on the {kind.lower()} {site}")
                continue
            level, _, until, open_start, open_end, warns = map(int, words[:6])
            if level > 0 or not warns:
                ban = OldBan(
                    site="*" * bool(open_start) + site + "*" * bool(open_end),
                    only_new=level < self.game.staff.first - 1,
                    by=by.strip(),
                    reason=reason.strip(),
                    until=until if until > 0 else None,
                )
                self.game.bans.append(ban)


def _plain_name(block: Block) -> str:
    return block.text("Name").strip("_ ").lower()


def _as_read_by(note: OldMessage, readers: str, kind: int) -> OldMessage:
    """`all` means only those who could read its board."""
    to = tuple(readers if str(each).lower() == "all" else each for each in note.to)
    return replace(note, to=to, kind="letter" if kind == _MAIL_BOARD and to == note.to else "note")
