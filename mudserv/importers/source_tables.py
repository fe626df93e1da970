"""Finds the source that came with a world, and the tables of names in it.

A table is recognised by a few names that every fork keeps, and not by its prefix or its file.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, islice
from pathlib import Path
from typing import Final

from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place, Unreadable
from mudserv.importers.c_source import Constant, Source, descendants, elements, string_in, text_of
from mudserv.importers.meanings import Table, meaning
from mudserv.importers.records import Inert

BITS_IN_A_PLANE: Final = 30
MAX_SOURCE_FILES: Final = 1000

_HEADERS: Final = (".h", ".hh", ".hpp")
_CODE: Final = (".c", ".cc", ".cpp")
_SOURCE_FOLDER = re.compile(r"(?i).*(src|source|include|code).*")
_WORLD_FOLDER = re.compile(r"(?i)(lib|area|world|data|zone|db|run|dist|game).*|prod|live")
_HOLDS_TABLES = re.compile(
    r"(?i)const|table|config|assign|^fight|^db|load|^area|^interp$|^cmd|^shop$"
)
_SLOT = re.compile(r"\bSLOT\s*+\(\s*+([1-9][0-9]{0,8})")
_MAX_GAP_LINES: Final = 60
_MAX_SLOTS: Final = 100
_TABLES_OF_A_GAME: Final = 8

# Each table is listed with its landmarks: names that it has in most games.
FLAG_TABLES: Final = {
    "mob_flags": "sentinel scavenger aggressive wimpy",
    "affects": "blind sneak hide charm detect_invis infrared",
    "shields": "ice fire shock sanctuary invisible",
    "room_flags": "dark no_mob nomob indoors private",
    "item_flags": "glow hum magic nodrop no_drop bless",
    "wear_flags": "take wear_take wear_finger wear_body wear_head finger wield",
    "exit_flags": "isdoor is_door closed locked pickproof pick_proof",
    "weapon_flags": "flaming frost vampiric vorpal",
    "offences": "area_attack backstab kick_dirt bite claws tail",
    "zone_flags": "closed noimmort grid nobuild noastral",
    "defences": "parry dodge curelight dispelmagic",
    "resistances": "charm magic fire cold pierce",
}
_NUMBER_TABLES: Final = {
    "item_types": "light scroll wand treasure armor trash",
    "sectors": "inside city field forest hills",
    "positions": "dead sleeping resting standing sitting kneeling",
    "applies": "str dex mana move hitroll damroll",
    "slots": "light body finger_l finger_r neck_1 wrist_l",
    "directions": "north east south west",
    "spells": "magic_missile cure_light fireball word_of_recall cure_blind sanctuary",
    "liquids": "water beer ale whisky",
}
_MIN_LANDMARKS: Final = 3
_ARRAYS: Final = {
    "attacks": ("attack_table", "attack_hit_text"),
    "liquids": ("liq_table", "drinks"),
}


@dataclass(slots=True)
class GameSource:
    folder: Path
    parsed: Source = field(default_factory=Source)
    code: list[str] = field(default_factory=list)
    """The text of the files that may hold the game's loaders."""
    tables: dict[str, Table] = field(default_factory=dict)
    """By the keys that `meanings` knows. A table of flags is numbered by bit."""

    def constant(self, name: str) -> int | None:
        """The value of a macro, an enumerator or a global such as `mortal_start_room`."""
        return self.parsed.evaluate(name)


def source_near(root: Path, files: WorldFiles) -> GameSource | None:
    """The source of the game whose world is at `root`, if it names any table.

    A small tool among the areas may name a few, so the search goes on until one names most.
    """
    best = None
    for folder in _game_folders(root if root.is_dir() else root.parent):
        source = _source_in(folder, files)
        if len(source.tables) > len(best.tables if best else ()):
            best = source
        if len(source.tables) >= _TABLES_OF_A_GAME:
            break
    return best


def _source_in(folder: Path, files: WorldFiles) -> GameSource:
    source = GameSource(folder)
    for path in islice(_source_files(folder, files), MAX_SOURCE_FILES):
        with suppress(Unreadable):
            text = files.read(path)
            if not source.parsed.add(text):
                files.report(Place(str(path)), "takes too long to parse as C, so it is not used")
            elif path.suffix.lower() in _CODE:
                source.code.append(text)
    source.tables = tables_in(source.parsed)
    return source


def _game_folders(folder: Path) -> Iterator[Path]:
    """Climbs only out of folders such as `lib/world`, so another game's source is never found."""
    yield folder
    while _WORLD_FOLDER.fullmatch(folder.name):
        folder = folder.parent
        yield folder


def _source_files(folder: Path, files: WorldFiles, depth: int = 0) -> Iterator[Path]:
    with suppress(Unreadable):
        paths = files.listing(folder).values()
        for path in paths:
            suffix = path.suffix.lower()
            if suffix in _HEADERS or (suffix in _CODE and _HOLDS_TABLES.search(path.stem)):
                yield path
        # Of `src`, `src.old` and `oldsrc`, the shortest name is the one in use.
        for path in sorted(paths, key=lambda path: len(path.name)):
            if depth < 3 and (depth or _SOURCE_FOLDER.fullmatch(path.name)) and path.is_dir():
                yield from _source_files(path, files, depth + 1)


def tables_in(source: Source) -> dict[str, Table]:
    groups = [group for constants in source.constants() for group in _groups(constants)]
    tables: dict[str, Table] = {}
    for key, landmarks in (FLAG_TABLES | _NUMBER_TABLES).items():
        wanted = set(landmarks.split())
        fitting = [group for group in groups if len(wanted & group.keys()) >= _MIN_LANDMARKS]
        if fitting := [group for group in fitting if _is_sound(key, group)]:
            best = max(fitting, key=lambda group: _known_names(key, group))
            tables[key] = _by_bit(best) if key in FLAG_TABLES else _by_number(best)
    for key, names in _ARRAYS.items():
        if rows := [row for name in names for row in first_strings(source, name)]:
            tables[key] = dict(enumerate(rows))
    if slots := dict(_spell_slots(source)):
        tables["spells"] = slots
    return tables


def _is_sound(key: str, group: dict[str, int]) -> bool:
    """Tells a table from others with the same names, such as the commands north to down."""
    match key:
        case "directions":
            return group.get("north") == 0
        case "slots":
            return max(group.values()) < _MAX_SLOTS
        case "wear_flags":
            return any(name.endswith("take") for name in group)
        case "positions":
            return any(name.startswith("stand") for name in group)
    return True


def _known_names(key: str, group: dict[str, int]) -> int:
    return sum(not isinstance(meaning(key, name), Inert) for name in group)


def _by_number(group: dict[str, int]) -> Table:
    return {value: name for name, value in reversed(group.items()) if value >= 0}


def _by_bit(group: dict[str, int]) -> Table:
    """Some games define a flag as its mask, and others as its bit."""
    places = {name: _place_of(value) for name, value in group.items()}
    masks = {name: place for name, place in places.items() if place is not None}
    return _by_number(masks if len(masks) >= 0.7 * len(group) else group)


def _place_of(mask: int) -> int | None:
    """Some forks of Circle use a word's top two bits to pick one of four sets of 30 flags."""
    plane, low = divmod(mask, 1 << BITS_IN_A_PLANE)
    if 0 < plane < 4 and low.bit_count() == 1:
        return plane * BITS_IN_A_PLANE + low.bit_length() - 1
    return mask.bit_length() - 1 if mask > 0 and mask.bit_count() == 1 else None


def _groups(constants: list[Constant]) -> Iterator[dict[str, int]]:
    """Constants that may be one table: an enum, a run with one prefix, or adjacent lines."""
    defined = [each for each in constants if not each.enum and "_VNUM_" not in each.name]
    for enum, members in groupby(constants, key=lambda each: each.enum):
        if enum:
            yield _without_prefix(list(members))
    for _, alike in groupby(sorted(defined, key=_prefix), key=_prefix):
        yield from map(_without_prefix, _runs(list(alike), _MAX_GAP_LINES))
    for run in _runs(defined, 1):
        yield {each.name.lower(): each.value for each in run}
        yield _without_prefix(run)


def _prefix(constant: Constant) -> str:
    prefix = constant.name.partition("_")[0]
    # ROM keeps its ASSIST_ flags among the OFF_ flags.
    return "OFF" if prefix == "ASSIST" else prefix


def _runs(constants: list[Constant], max_gap: int) -> Iterator[list[Constant]]:
    """One prefix often serves several tables, and each starts its numbers again."""
    run: list[Constant] = []
    values: set[int] = set()
    for each in constants:
        if run:
            gap = each.line - run[-1].line
            restarts = len(run) > 2 and 0 <= each.value <= max(run[0].value, 1)
            if gap > max_gap or restarts or (gap > 2 and each.value in values):
                yield run
                run, values = [], set()
        run.append(each)
        values.add(each.value)
    yield run


def _without_prefix(group: list[Constant]) -> dict[str, int]:
    if not group:
        return {}
    prefix = _prefix(group[len(group) // 2]) + "_"
    names = (re.sub("(?<=[a-z])(?=[A-Z])", "_", each.name.removeprefix(prefix)) for each in group)
    return {name.lower(): each.value for name, each in zip(names, group, strict=True)}


def first_strings(source: Source, array: str) -> Iterator[str]:
    """The name in each row of an array, up to the first row that has none."""
    for row in elements(source.arrays[array]) if array in source.arrays else ():
        name = next(filter(None, map(string_in, descendants(row))), None)
        if name is None or name == r"\n":
            return
        yield name.lower()


def _spell_slots(source: Source) -> Iterator[tuple[int, str]]:
    """The Merc family numbers a spell with `SLOT(n)` in its row of `skill_table`."""
    rows = source.arrays.get("skill_table")
    for row in reversed(elements(rows)) if rows else ():
        name, slot = re.search(r'"([^"]++)"', text_of(row)), _SLOT.search(text_of(row))
        if name and slot:
            yield int(slot[1]), name[1].lower()
