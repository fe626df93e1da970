"""What a fork's source says of its dialect: its tables, layouts, rules and special procedures."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Final

from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Unreadable
from mudserv.importers.c_source import Source, descendants, parse, text_of
from mudserv.importers.circle.loaders import Functions
from mudserv.importers.circle.source_changes import remarks_on_changes
from mudserv.importers.circle.source_columns import SourceColumns
from mudserv.importers.circle.source_rules import ExitRules, ResetRules, rolls_usual_damage
from mudserv.importers.dialect import UNKNOWN, Layer, built_in, replacing
from mudserv.importers.meanings import meaning
from mudserv.importers.records import MAX_NUMBER, Inert
from mudserv.importers.source_tables import GameSource, first_strings

_RENAMED: Final = {
    "room_flags": {"tunnel": "private", "private": "no_teleport"},
    "spells": {
        "charm": "charm_person",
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
_PRINTED: Final = {
    "room_flags": "room_bits",
    "sectors": "sector_types",
    "mob_flags": "action_bits",
    "affects": "affected_bits",
    "positions": "position_types",
    "item_types": "item_types",
    "item_flags": "extra_bits",
    "wear_flags": "wear_bits",
    "applies": "apply_types",
    "spells": "spells",
}
_ADDED_COMMAND = re.compile(r'(?i)add_?command\s*\(\s*"(\w+)"\s*,\s*do_action\s*,\s*([0-9]{1,9})')
_COMMAND_NAMES = re.compile(r"\*\s*command\s*\[")
_ASSIGNERS: Final = {
    "assign_mobiles": "mob_specials",
    "assign_objects": "item_specials",
    "assign_rooms": "room_specials",
}
_ASSIGNMENT = re.compile(r"[^0-9]*?\b([0-9]{1,9})\b[^,=]*[,=]\s*([A-Za-z_]\w*)\s*[)}]?")
"""Fits `ASSIGNMOB(1, puff)`, `mob_index[real_mobile(1)].func = puff` and `{ 1, puff }`."""


class SourceDialect:
    def __init__(self, source: GameSource, base: str, learned: Layer, files: WorldFiles) -> None:
        """`learned` is what the world's own files show."""
        functions = Functions(source)
        exits, resets = ExitRules(source, functions), ResetRules(source, functions)
        columns = SourceColumns(functions)
        self.tables = _tables(
            source,
            base,
            doors=exits.doors,
            socials=_socials(source, files),
        )
        layouts = {
            kind: columns.corrected(kind, lines) for kind, lines in learned["layouts"].items()
        }
        self.layer: Layer = {
            **replacing(base, self.tables),
            **_settings(source),
            **exits.layer,
            **resets.layer,
            "layouts": layouts,
            "colors": _unused_colors(source, base, learned),
        }
        self.remarks = [*exits.remarks, *resets.remarks, *remarks_on_changes(functions)]
        """What the source does that is not followed here."""
        if not rolls_usual_damage(source, functions):
            self.remarks.append("takes a weapon's dice from other values")
        if source.constant("mini_mud"):
            self.remarks.append("loads only the files of its index for a mini world")


def _tables(source: GameSource, base: str, **further: dict[int, str]) -> dict[str, dict[int, str]]:
    found = {**dict(_printed(source)), **source.tables, **_specials(source)}
    found |= {"refusals": _refusals(source), **further}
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


def _printed(source: GameSource) -> Iterator[tuple[str, dict[int, str]]]:
    """The names that the game shows to builders, for a table that its headers do not have."""
    for table, array in _PRINTED.items():
        names = list(first_strings(source.parsed, array))
        if table == "item_flags":
            names = [
                re.sub("^!(?=good|evil|neutral|mage|cleric|thief|warrior)", "anti_", n)
                for n in names
            ]
        names = [
            re.sub(r"\W+", "_", re.sub("^det-", "detect_", n.replace("!", "no_"))) for n in names
        ]
        if sum(not isinstance(meaning(table, name), Inert) for name in names) * 3 > len(names):
            first = int(table == "spells" and names[0] == "armor")
            yield table, dict(enumerate(names, first))


def _unused_colors(source: GameSource, base: str, learned: Layer) -> dict[str, str]:
    """A game may have tbaMUD's layouts and not its colours, and then an `@` is only an `@`."""
    readers = [text for text in source.code if "fread_string" in text]
    if not readers or any("parse_at" in text for text in readers):
        return {}
    return {
        mark: UNKNOWN for mark in built_in(base).get("colors", ()) if mark not in learned["colors"]
    }


def _settings(source: GameSource) -> Layer:
    settings = {}
    for setting, names in _SETTINGS.items():
        values = (source.constant(name) for name in names)
        if value := next((each for each in values if each and 0 < each <= MAX_NUMBER), None):
            settings[setting] = value
    return settings


def _socials(source: GameSource, files: WorldFiles) -> dict[int, str]:
    """DikuMUD knows a social by the number of its command."""
    paths = (files.find(source.folder, f"{folder}/interpreter.c") for folder in ("src", "."))
    try:
        text = "".join(map(files.read, islice(filter(None, paths), 1)))
    except Unreadable:
        return {}
    if added := _ADDED_COMMAND.findall(text):
        return {int(number): name for name, number in added}
    interpreter = Source()
    interpreter.add(text if _COMMAND_NAMES.search(text) else "")
    return dict(enumerate(first_strings(interpreter, "command"), 1))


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
