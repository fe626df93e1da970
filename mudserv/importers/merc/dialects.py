"""How Merc, Envy and ROM differ, and how to tell which of them, if any, wrote a file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.prototypes import Door
from mudserv.engine.content.terms import Condition, ItemFlag, MobFlag, RoomFlag, Slot, Terrain
from mudserv.importers import diku
from mudserv.importers.merc import tables
from mudserv.importers.records import Behaves, FlagTable, Inert


@dataclass(frozen=True, slots=True, eq=False)
class Dialect:
    name: str
    title: str
    credit: str
    hero_level: int
    reset_minutes: int
    empty_reset_minutes: int
    cost_factor: int
    """Times the square of its level, the cost of an item that states none."""
    acts: FlagTable
    affects: FlagTable
    room_flags: FlagTable
    item_flags: FlagTable
    terrains: Mapping[int, Terrain]
    doors: Mapping[int, Door | None]
    slots: Mapping[int, Slot]


_MERC_CREDIT: Final = "Merc was created by Furey, Hatchet and Kahn."
_DOORS: Final = {0: None, 1: Door(), 2: Door(pickproof=True)}
_PASSPROOF, _SEALED = Door(passproof=True), Door(pickproof=True, passproof=True)
_TERRAINS: Final = diku.TERRAINS | {8: Terrain.FIELD, 9: Terrain.AIR, 10: Terrain.DESERT}

MERC: Final = Dialect(
    name="merc",
    title="Merc 2.2",
    credit=_MERC_CREDIT,
    hero_level=36,
    reset_minutes=14,
    empty_reset_minutes=3,
    cost_factor=10,
    acts=tables.ACTS,
    affects={**tables.AFFECTS, 6: Inert("hold"), 11: Inert("flaming"), 14: Inert("paralysis")},
    room_flags=tables.ROOM_FLAGS,
    item_flags=tables.ITEM_FLAGS,
    terrains=_TERRAINS,
    doors=_DOORS,
    slots=diku.SLOTS,
)
ENVY: Final = Dialect(
    name="envy",
    title="Envy 2.2",
    credit=f"EnvyMud was built from Merc by the EnvyMud staff. {_MERC_CREDIT}",
    hero_level=50,
    reset_minutes=14,
    empty_reset_minutes=3,
    cost_factor=4,
    acts={**tables.ACTS, 11: Inert("gambler")},
    affects={
        **tables.AFFECTS,
        6: Inert("hold"),
        11: Inert("changed sex"),
        14: Inert("polymorph"),
        22: None,
        21: Condition.WATERWALK,
        23: Condition.MUTE,
        24: Condition.WATER_BREATHING,
        25: Inert("vampire bite"),
        26: Inert("ghoul"),
        27: Inert("flaming"),
    },
    room_flags={**tables.ROOM_FLAGS, 4: RoomFlag.INDOORS, 14: RoomFlag.SOUNDPROOF},
    item_flags={
        **tables.ITEM_FLAGS,
        14: tables.BRANDS[7],
        15: Inert("vampire bane"),
        16: ItemFlag.BLESSED,
    },
    terrains=_TERRAINS | {8: Terrain.UNDERWATER},
    doors=_DOORS
    | {3: _DOORS[1], 4: _DOORS[2], 5: _PASSPROOF, 6: _SEALED, 7: _PASSPROOF, 8: _SEALED},
    slots=diku.SLOTS | {18: Slot.HOLD},
)
ROM: Final = Dialect(
    name="rom",
    title="ROM 2.4b6",
    credit=f"ROM 2.4 is copyright 1993-1998 Russ Taylor, and is based on Merc. {_MERC_CREDIT}",
    hero_level=51,
    reset_minutes=28,
    empty_reset_minutes=6,
    cost_factor=10,
    acts={
        **tables.ACTS,
        14: MobFlag.UNDEAD,
        21: MobFlag.NO_PURGE,
        28: None,
        22: MobFlag.STAY_OUTDOORS,
        24: MobFlag.STAY_INDOORS,
        26: Behaves("healer"),
        27: Behaves("trainer"),
        29: Behaves("banker"),
        **diku.inert("cleric, mage, thief, warrior, no alignment", 16),
    },
    affects={
        **tables.AFFECTS,
        6: Condition.DETECT_ALIGNMENT,
        14: Condition.PROTECT_GOOD,
        21: Condition.HASTE,
        22: Condition.CALM,
        23: Condition.DISEASED,
        24: Inert("weaken"),
        25: Condition.INFRAVISION,
        26: Condition.BERSERK,
        27: Condition.WATERWALK,
        28: Condition.REGENERATION,
        29: Condition.SLOW,
    },
    room_flags={
        **tables.ROOM_FLAGS,
        14: RoomFlag.STAFF_ONLY,
        15: RoomFlag.STAFF_ONLY,
        16: Inert("heroes only"),
        17: RoomFlag.NEWCOMERS_ONLY,
        18: Inert("law"),
        19: RoomFlag.NO_WHERE,
    },
    item_flags={
        **tables.ITEM_FLAGS,
        14: ItemFlag.NO_PURGE,
        15: Inert("rots after death"),
        19: ItemFlag.NO_LOCATE,
        16: Inert("seen only after death"),
        18: Inert("non-metal"),
        21: None,
        20: Inert("melts when dropped"),
        22: Inert("vanishes when sold"),
        24: Inert("fireproof"),
        25: Inert("no uncurse"),
    },
    terrains=_TERRAINS,
    doors=_DOORS | {3: _PASSPROOF, 4: _SEALED},
    slots=diku.SLOTS | {18: Slot.FLOATING},
)
BY_NAME: Final = {dialect.name: dialect for dialect in (MERC, ENVY, ROM)}


class OtherFormat(Unreadable):
    def __init__(self, place: Place, name: str, sign: str) -> None:
        super().__init__(place, f"{sign} marks the format of {name}, which mudserv does not read")
        self.name = name


class UnknownSection(OtherFormat):
    def __init__(self, place: Place, name: str) -> None:
        sign = f"expected a section of Merc, Envy or ROM, found {'#' + name[:30]!r}. If meant, it"
        super().__init__(place, "another fork of Merc", sign)


_OTHER_SECTIONS: Final = {
    **dict.fromkeys(("ROOMDATA", "NEWOBJECTS"), "Envy with OLC (UltraEnvy)"),
    **dict.fromkeys(("AUTHOR", "RANGES", "ECONOMY", "FUSSAREA"), "SMAUG"),
}
_LINE_START = r"(?im)^[ \t]*#"
_OTHER_SECTION = re.compile(rf"{_LINE_START}({'|'.join(_OTHER_SECTIONS)})\b")
_AREA = re.compile(rf"{_LINE_START}AREA\s[^~]*~([^~#]*~[^~]*~\s*-?[0-9]+\s+-?[0-9]+)?")
_FIRST_RECORD = r"\s+#[1-9][0-9]*\s(?:[^~]*+~){4}\s*+"
_FIRST_MOB = re.compile(rf"{_LINE_START}MOBILES{_FIRST_RECORD}(?:([^~\n]*~)|([^~#>]*~)|)")
_FIRST_ITEM = re.compile(
    rf"{_LINE_START}OBJECTS{_FIRST_RECORD}(?:([a-z])|((?:\S++\s++){{3}}[^~\n]*~)|)"
)
_ROT_MOB = re.compile(r"(?<=~\n)(?:\w++ ){3,4}-?[0-9]++ [0-9]++\n[0-9]++ -?[0-9]++ [0-9]++d")
_ROM_SECTION = re.compile(rf"{_LINE_START}(MOBOLD|OBJOLD|SOCIALS)\s*$")


def dialect_of(text: str, file: str) -> Dialect | None:
    """None for a file that fits more than one. Raises `OtherFormat`."""
    header = _AREA.search(text)
    if header and header[1]:
        return ROM
    records = [found for found in (_FIRST_MOB.search(text), _FIRST_ITEM.search(text)) if found]
    if any(found[1] for found in records) or _ROM_SECTION.search(text):
        if header:
            sign = "ROM's records after an #AREA of one string"
            raise other_format(text, file) or OtherFormat(_at(header, file), "ROM 2.3", sign)
        return ROM
    if any(found[2] for found in records) or re.search(rf"{_LINE_START}RECALL\s+[0-9]", text):
        return ENVY
    return MERC if records else None


def other_format(text: str, file: str) -> OtherFormat | None:
    """The better explanation for a file that cannot be read."""
    if found := _OTHER_SECTION.search(text):
        return OtherFormat(_at(found, file), _OTHER_SECTIONS[found[1].upper()], f"#{found[1]}")
    if found := _ROT_MOB.search(text):
        return OtherFormat(_at(found, file), "ROT", "a mob's third set of flags")
    return None


def _at(found: re.Match[str], file: str) -> Place:
    return Place(file, found.string.count("\n", 0, found.start()) + 1)
