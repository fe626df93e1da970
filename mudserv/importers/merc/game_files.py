"""What a game keeps outside its areas: its spells, races, doors, commands and so on."""

import re
from collections.abc import Iterator
from typing import Final

from mudserv.importers.c_source import elements, text_of
from mudserv.importers.dialect import Layer, built_in, replacing
from mudserv.importers.merc import values
from mudserv.importers.merc.keyed import pairs_in
from mudserv.importers.merc.sections import Passage
from mudserv.importers.source_tables import GameSource, first_strings

_MAX_ID: Final = 10**9 - 1
_ITEM_FLAG: Final = "ITEM_EXTRA_"
_START_CONSTANTS: Final = ("ROOM_VNUM_SCHOOL", "ROOM_VNUM_TEMPLE")
_STAFF_LANDMARKS: Final = ("wizhelp", "holylight", "goto", "snoop", "purge")
NEWCOMERS_LEVEL: Final = 2
_COMMAND_ROW = re.compile(r'\{\s*"([^"]+)"\s*,[^{}]*?\bPOS_\w+\s*,\s*([^,}]+)')
_DOOR_SWITCH = re.compile(r"switch\s*\(\s*locks\s*\)\s*\{([^{}]*)\}")
_DOOR_CASE = re.compile(r"case\s+([0-9]{1,4})\s*:([^:]*?)break")
_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.S)
_ATTACK_ROW = re.compile(r'\{\s*"([^"]+)"\s*,\s*"([^"]+)"\s*,\s*DAM_(\w+)')
_RACE_SETS: Final = {
    "AFF": "affects",
    "SHD": "shields",
    "OFF": "offences",
    "ASSIST": "offences",
    "IMM": "immune",
    "RES": "resist",
    "VULN": "vulnerable",
}


def spells_layer(base: str, source: GameSource | None, skills: Passage | None) -> Layer:
    """From `skill_table` in the source, or from `skills`, which is SMAUG's `skills.dat`."""
    names = list(first_strings(source.parsed, "skill_table")) if source else []
    slots = dict(source.tables.get("spells", {})) if source else {}
    for block in skills.text.split("#SKILL") if skills else ():
        row = {key: value for key, value, _ in pairs_in(block)}
        names.append(row.get("name", "").removesuffix("~").lower())
        if 0 < (slot := values.number(row.get("slot", "")) or 0) <= _MAX_ID:
            slots.setdefault(slot, names[-1])
    numbered = {"", *slots.values()}
    others = [name for name in names if name not in numbered]
    layer = replacing(base, {"spells": slots}) if slots else {}
    return {**layer, "unnumbered_spells": others} if others else layer


def start_rooms_layer(base: str, source: GameSource | None) -> Layer:
    named = map(source.constant, _START_CONSTANTS) if source else ()
    rooms = [number for number in named if number and 0 < number <= _MAX_ID]
    return {"start_rooms": list(dict.fromkeys([*rooms, *built_in(base)["start_rooms"]]))}


def commands_layer(source: GameSource | None, file: Passage | None) -> Layer:
    """From `cmd_table` in the source, or from `file`, which is SMAUG's `commands.dat`.

    Staff's are those of at least the level of the lowest that only staff ever have.
    """
    levels: dict[str, int] = {}
    rows = text_of(source.parsed.arrays.get("cmd_table")) if source else ""
    for name, level in reversed(_COMMAND_ROW.findall(rows)):
        levels[name.lower()] = (source.constant(level) if source else 0) or 0
    for block in file.text.split("#COMMAND") if file else ():
        row = {key: value for key, value, _ in pairs_in(block)}
        name = row.get("name", "").removesuffix("~").lower()
        levels[name] = values.number(row.get("level", "")) or 0
    marks = (levels.get(name, 0) for name in _STAFF_LANDMARKS)
    lowest = min((level for level in marks if level > NEWCOMERS_LEVEL), default=None)
    staffs = sorted(name for name, level in levels.items() if lowest and level >= lowest)
    return {"staff_commands": staffs} if staffs else {}


def doors_in(source: GameSource) -> dict[int, str]:
    """The exit flags that the loader's `switch (locks)` gives to each kind of door."""
    switches = (_DOOR_SWITCH.search(text) for text in source.code)
    cases = _COMMENT.sub("", next((found[1] for found in switches if found), ""))
    return {0: ""} | {
        int(number): " ".join(dict.fromkeys(names)).lower()
        for number, body in _DOOR_CASE.findall(cases)
        if (names := re.findall(r"\bEX(?:IT)?_(\w+)", body))
    }


def numbered_item_flags(source: GameSource) -> dict[int, str]:
    """Where the flags have a prefix of two words, and are defined as bits and not as masks."""
    constants = (each for file in source.parsed.constants() for each in file)
    own = [each for each in constants if each.name.startswith(_ITEM_FLAG)]
    table = {each.value: each.name.removeprefix(_ITEM_FLAG).lower() for each in own}
    return table if table.keys() >= {1, 2, 3} else {}


def attacks_in(source: GameSource) -> dict[str, tuple[str, str]]:
    rows = _ATTACK_ROW.findall(text_of(source.parsed.arrays.get("attack_table")))
    return {name.lower(): (noun.lower(), harm.lower()) for name, noun, harm in rows}


def races_in(source: GameSource) -> Iterator[tuple[str, dict[str, str]]]:
    """A cell of `race_table` is recognised by the prefix of the flags in it."""
    rows = source.parsed.arrays.get("race_table")
    for row in elements(rows) if rows else ():
        name, *cells = [text_of(cell) for cell in elements(row)] or [""]
        sets = ((_RACE_SETS.get(cell.partition("_")[0]), source.constant(cell)) for cell in cells)
        if name.startswith('"'):
            yield name.strip('"').lower(), {key: str(bits) for key, bits in sets if key and bits}
