"""What a fork's source says of its dialect: its tables, its special procedures and its levels."""

import re
from collections.abc import Iterator
from typing import Any, Final

from mudserv.importers.c_source import descendants, parse, text_of
from mudserv.importers.dialect import Layer, built_in, replacing
from mudserv.importers.records import MAX_NUMBER
from mudserv.importers.source_tables import GameSource

_RENAMED: Final = {
    "room_flags": {"tunnel": "private", "private": "no_teleport"},
    "spells": {
        "cure_blind": "cure_blindness",
        "cure_critic": "cure_critical",
        "detect_align": "detect_evil",
        **dict.fromkeys(("prot_from_evil", "protect_from_evil"), "protection"),
        **dict.fromkeys(("prot_from_good", "protect_from_good"), "protection_good"),
    },
}
"""Names that mean something else in this family, or that its macros cut short."""
_REFUSALS: Final = {
    **{name.upper(): name for name in ("good", "evil", "neutral", "cleric", "thief", "warrior")},
    "MAGIC_USER": "mage",
    "WIZARD": "mage",
    "ROGUE": "thief",
    "FIGHTER": "warrior",
}
_MAX_IN_TABLE: Final = 10**9
_SETTINGS: Final = {
    "start_room": ("mortal_start_room",),
    "staff_level": ("LVL_IMMORT", "LOW_IMMORTAL"),
}
_ASSIGNERS: Final = {
    "assign_mobiles": "mob_specials",
    "assign_objects": "item_specials",
    "assign_rooms": "room_specials",
}
_ASSIGNMENT = re.compile(r"[^0-9]*?\b([0-9]{1,9})\b[^,=]*[,=]\s*([A-Za-z_]\w*)\s*[)}]?")
"""Fits `ASSIGNMOB(1, puff)`, `mob_index[real_mobile(1)].func = puff` and `{ 1, puff }`."""


def source_tables(source: GameSource, base: str) -> dict[str, dict[int, str]]:
    found = {**source.tables, "refusals": _refusals(source), **_specials(source)}
    if base == "diku":  # Its weapons' attacks are numbered in code, and not as its table has them.
        found.pop("attacks", None)
    if "item_types" in found:  # Few games name it, and most have items of it.
        found["item_types"] = {0: "undefined", **found["item_types"]}
    return {
        name: {
            number: _RENAMED.get(name, {}).get(word, word)
            for number, word in table.items()
            if 0 <= number < _MAX_IN_TABLE
        }
        for name, table in found.items()
        if table and name in built_in(base)["tables"]
    }


def source_layer(source: GameSource, base: str, tables: dict[str, dict[int, str]]) -> Layer:
    layer: dict[str, Any] = dict(replacing(base, tables))
    for setting, names in _SETTINGS.items():
        values = (source.constant(name) for name in names)
        if value := next((each for each in values if each and 0 < each <= MAX_NUMBER), None):
            layer[setting] = value
    return layer


def _refusals(source: GameSource) -> dict[int, str]:
    values = {
        value: name
        for macro, name in _REFUSALS.items()
        if (value := source.constant(f"TRADE_NO{macro}")) is not None
    }
    return values if 0 in values else {mask.bit_length() - 1: name for mask, name in values.items()}


def _specials(source: GameSource) -> dict[str, dict[int, str]]:
    tables: dict[str, dict[int, str]] = {}
    for text in source.code:
        if "assign_mobiles" in text and "void boot_db" not in text:
            for table, number, name in _assignments(text):
                tables.setdefault(table, {})[number] = name.lower()
    return tables


def _assignments(text: str) -> Iterator[tuple[str, int, str]]:
    for function in descendants(parse(text), skip=("function_definition",)):
        title = text_of(function.child_by_field_name("declarator")).partition("(")[0].strip()
        if function.type == "function_definition" and title in _ASSIGNERS:
            for node in descendants(function):
                if node.type in (
                    "call_expression",
                    "assignment_expression",
                    "initializer_list",
                ) and (found := _ASSIGNMENT.fullmatch(text_of(node)[:200])):
                    yield _ASSIGNERS[title], int(found[1]), found[2]
