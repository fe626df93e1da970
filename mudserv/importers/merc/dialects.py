"""The settings of a Merc-family dialect, and what a world's files and source show them to be."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Final, Literal

from msgspec import Meta

from mudserv.engine.content.fields import Count, Id
from mudserv.importers.colors import infer_colors
from mudserv.importers.dialect import UNKNOWN, Dialect, Layer, built_in, merged, replacing
from mudserv.importers.log import ImportLog
from mudserv.importers.merc import game_files, values
from mudserv.importers.merc.layouts import Layout
from mudserv.importers.merc.parsing import AreaFile, RawRecord
from mudserv.importers.merc.sections import Section
from mudserv.importers.records import MAX_NUMBER
from mudserv.importers.source_tables import FLAG_TABLES, GameSource


class MercDialect(Dialect, frozen=True, kw_only=True):
    rules: Literal["merc", "envy", "rom", "smaug"]
    """Whose way it has with resets, and with the figures of mobs and items."""
    hero_level: Count
    staff_level: Count | None = None
    """The level from which a help is for staff, where that is not above `hero_level`."""
    staff_commands: tuple[str, ...] = ()
    """A help that is about these is for staff, whatever its level."""
    start_rooms: Annotated[tuple[Id, ...], Meta(min_length=1)]
    """Players start in the first that exists."""
    reset_minutes: Count
    empty_reset_minutes: Count
    cost_factor: Annotated[int, Meta(ge=0, le=1000)]
    """An item that states no cost has this times the square of its level."""
    duplicate_discount: Annotated[float, Meta(ge=0, le=1)]
    weight_unit: Annotated[float, Meta(gt=0, le=1)] = 1.0
    """In pounds, for the items that state a level and a condition."""
    reset_flag: bool = True
    """Whether a reset starts with Merc's unused number."""
    keys: dict[str, dict[str, str]] = {}
    """In keyed records, the names of the fields that follow a key."""
    door_bits: bool = False
    """Whether an exit gives its door as `exit_flags`, and not as one of the `doors`."""
    unnumbered_spells: tuple[str, ...] = ()
    """Spells that items may name by their first letters, besides those in the table."""
    guilds: dict[str, tuple[Id, ...]] = {}
    """The rooms that only each class may enter."""
    attacks: dict[str, tuple[str, str]] = {}
    """For an attack's name, the word in its messages and its kind of harm."""
    races: dict[str, dict[str, str]] = {}


BASES: Final = ("merc", "envy", "rom", "rom23", "smaug", "afkmud")
_RARE_TABLES = "shields offences defences resistances weapon_flags"
EVERY_TABLE: Final[Layer] = {"tables": {name: {} for name in _RARE_TABLES.split()}}
"""Lets a dialect file give a table that its base lacks."""
SMAUG_SECTIONS: Final = frozenset({"FUSSAREA", "AFKAREA", "AUTHOR", "RANGES", "ECONOMY"})

_MAX_UNKNOWN_SHARE: Final = 0.1
"""Stock ROM itself has a bit without a name on one mob in twenty."""
_MAX_STRAYS: Final = 2
"""So few odd records are taken for damage, and say nothing about the dialect."""
_OFTEN_CHANGED: Final = {
    "mob_flags": ("mob", "act"),
    "affects": ("mob", "affects"),
    "room_flags": ("room", "flags"),
    "sectors": ("room", "sector"),
    "item_flags": ("item", "extra"),
    "wear_flags": ("item", "wear"),
    "item_types": ("item", "type"),
}
"""The tables that forks renumber, each with the field that uses it."""
_COLORS: Final[dict[str, str | tuple[str, ...]]] = {
    "{": ("rom", "rot"),
    "&": ("smaug", "signed"),
    "`": ("rom", "godwars", "shifted"),
    "^": "rom",
    "@@": "ack",
    "|": "godwars",
}
_STAFF_TOPIC = re.compile(
    r"(?im)^([0-9]{1,9}) [^~\n]{0,200}\b(?:wizhelp|imotd|holylight|goto|snoop)\b[^~\n]{0,200}~"
)
_TEXTS: Final = ("name", "short", "long", "description")


def is_smaug(sections: Sequence[Section]) -> bool:
    return any(section.name in SMAUG_SECTIONS for section in sections)


def is_afkmud(sections: Sequence[Section]) -> bool:
    """Its heirs rename the heading, and keep the key for a mob's number of attacks."""
    first_mob = next((each.body.text for each in sections if each.kind == "mob"), "")
    return "\nNattacks " in first_mob or any(each.name == "AFKAREA" for each in sections[:1])


def base_of(area: AreaFile) -> str | None:
    """The built-in dialect that a file is most like. None if it would fit any."""
    if is_smaug(area.sections):
        return "smaug"
    names = {section.name for section in area.sections}
    votes = Counter(filter(None, map(_base_of_record, area.all_records())))
    if 2 * (votes["rom"] + votes["rom23"]) >= votes.total() > 0 or votes["rom"] > _MAX_STRAYS:
        return "rom23" if votes["rom23"] > votes["rom"] else "rom"
    if names & {"MOBOLD", "OBJOLD", "SOCIALS"} or any(map(_is_roms_header, area.sections)):
        return "rom" if names & {"AREA", "AREADATA"} and not votes else "rom old"
    is_envy = votes["envy"] > min(votes["merc"], _MAX_STRAYS)
    return "envy" if is_envy or "RECALL" in names else "merc" if votes else None


def _base_of_record(record: RawRecord) -> str | None:
    fields = record.fields
    if record.kind == "room":
        return None
    if "mana" in fields or "condition" in fields or "armor1" in fields:
        numbered = "letter" in fields or fields.get("type", "").isdigit()
        return "rom23" if numbered else "rom"
    return "envy" if "race~" in record.layout or "value0~" in record.layout else "merc"


def _is_roms_header(section: Section) -> bool:
    return section.name == "AREA" and bool(re.fullmatch(r"([^~]*~){3}[-0-9\s]+", section.body.text))


def inferred_layer(
    base: str, areas: Sequence[AreaFile], source: GameSource | None, log: ImportLog
) -> Layer:
    """What the files and the source say, to be laid over the built-in dialect."""
    records = [record for area in areas for record in area.all_records()]
    stock = built_in(base)
    layouts = _commonest_layouts(records)
    own = {**EVERY_TABLE, "layouts": layouts, "colors": _colors(areas)}
    named = _named_by(source) if source else {}
    unusual = sum(record.origin in ("learnt", "keyed") for record in records)
    forked = (
        unusual > max(_MAX_STRAYS, _MAX_UNKNOWN_SHARE * len(records)) and stock["rules"] != "smaug"
    )
    doubtful = [
        name
        for name, (kind, field) in _OFTEN_CHANGED.items()
        if name not in named and _is_doubtful(name, stock, _tokens(records, kind, field), forked)
    ]
    _tell_assumptions(stock["title"], named, doubtful, log)
    if stock["rules"] != "smaug":
        _tell_learnt_layouts(records, log)
    tables = replacing(base, named | {name: _shared(name, stock) for name in doubtful})
    title = stock["title"]
    if any(section.name == "AREADATA" for area in areas for section in area.sections):
        title = {"rom": "ROM 2.4 with OLC", "merc": "Merc with OLC", "envy": "Envy with OLC"}.get(
            base, title
        )
    doors = set(map(str, named.get("doors") or stock["tables"]["doors"]))
    layer = merged(own, tables, _exits(records, doors), _staff_level(areas), {"title": title})
    if source and 1 < (first_staff_level := source.constant("LEVEL_IMMORTAL") or 0) <= MAX_NUMBER:
        layer["hero_level"] = first_staff_level - 1
    if source and (attacks := game_files.attacks_in(source)):
        layer["attacks"] = attacks
    if "races" in stock and named.keys() & {"affects", "offences", "resistances"}:
        blank = {race: dict.fromkeys(sets, "0") for race, sets in stock["races"].items()}
        layer["races"] = merged(blank, dict(game_files.races_in(source)) if source else {})
    return layer


def _staff_level(areas: Sequence[AreaFile]) -> Layer:
    """Forks add levels and leave the old ones in their helps, so staff's own topics tell best."""
    texts = (each.body.text for area in areas for each in area.sections if each.kind == "helps")
    levels = (int(level) for text in texts for level in _STAFF_TOPIC.findall(text))
    lowest = min((level for level in levels if level > game_files.NEWCOMERS_LEVEL), default=None)
    return {"staff_level": lowest} if lowest else {}


def _named_by(source: GameSource) -> dict[str, Mapping[int, str]]:
    """A bit that the source does not name has no effect in the fork either."""
    tables = {name: table for name, table in source.tables.items() if name != "zone_flags"}
    if "item_flags" not in tables and (numbered := game_files.numbered_item_flags(source)):
        tables["item_flags"] = numbered
    for name in tables.keys() & FLAG_TABLES.keys():
        tables[name] = dict.fromkeys(range(32), "unnamed") | dict(tables[name])
    if len(doors := game_files.doors_in(source)) > 1:
        tables["doors"] = doors
    return tables


def _tokens(records: Iterable[RawRecord], kind: str, field: str) -> Counter[str]:
    return Counter(record.fields.get(field, "0") for record in records if record.kind == kind)


def _is_doubtful(name: str, stock: Layer, tokens: Counter[str], forked: bool) -> bool:
    """Whether the world uses numbers that not all games agree on, and seems not to be stock."""
    table, shared = stock["tables"][name], _shared(name, stock)
    unknown, disputed = 0, False
    for token, count in tokens.items():
        used = set(map(str, _numbers_in(token, is_set=name not in ("sectors", "item_types"))))
        unknown += count * any(table.get(each, UNKNOWN) == UNKNOWN for each in used)
        disputed = disputed or any(each in table and each not in shared for each in used)
    return disputed and (forked or unknown > max(1, _MAX_UNKNOWN_SHARE * tokens.total()))


def _numbers_in(token: str, *, is_set: bool) -> list[int]:
    if values.is_names(token):
        return []
    if not is_set:
        return [] if (number := values.number(token)) is None else [number]
    bits = max(values.bits(token) or 0, 0)
    return [bit for bit in range(bits.bit_length()) if bits >> bit & 1]


def _shared(name: str, stock: Layer) -> dict[Any, str]:
    """The entries of a table that every game of the family has inherited unchanged."""
    others = [built_in(base)["tables"][name] for base in ("merc", "envy", "rom")]
    return {
        number: word
        for number, word in stock["tables"][name].items()
        if all(other.get(number) == word for other in others)
    }


def _tell_assumptions(
    title: str, named: Mapping[str, object], doubtful: Sequence[str], log: ImportLog
) -> None:
    def listed(names: Iterable[str]) -> str:
        return ", ".join(name.replace("_", " ") for name in names)

    assumed = [name for name in _OFTEN_CHANGED if name not in named and name not in doubtful]
    if assumed and not named and not doubtful:
        log.assume(f"no source was found, and the flags and numbers fit those of stock {title}")
    elif assumed:
        log.assume(f"no source names the {listed(assumed)}, which fit those of stock {title}")
    if doubtful:
        log.assume(
            f"no source names the {listed(doubtful)}, which may not be stock, "
            "so only those that Merc, Envy and ROM share are applied"
        )


def _tell_learnt_layouts(records: Iterable[RawRecord], log: ImportLog) -> None:
    learnt = Counter(record.kind for record in records if record.origin == "learnt")
    if counts := ", ".join(f"{n:,} {kind}{'s' * (n > 1)}" for kind, n in learnt.items()):
        log.assume(f"no known layout fits {counts}, so fields were told by the shape of the lines")


def _commonest_layouts(records: Iterable[RawRecord]) -> dict[str, Layout]:
    counts = Counter((record.kind, record.layout) for record in records if record.layout)
    return dict(pair for pair, _ in reversed(counts.most_common()))


def _exits(records: Sequence[RawRecord], kinds_of_door: set[str]) -> Layer:
    """The number that most often is a room is where an exit leads."""
    rooms = {str(record.number) for record in records if record.kind == "room"}
    lines = [e.values[3].split() for record in records for e in record.entries if e.kind == "exit"]
    hits = Counter(i for line in lines for i in range(2, len(line)) if line[i] in rooms)
    column = max(hits, key=hits.__getitem__, default=2)
    column = column if hits[column] > 2 * hits[2] else 2
    doors = [line[0] for line in lines if line[0] not in ("0", "-1")]
    unlisted = sum(door not in kinds_of_door for door in doors)
    layer: dict[str, Any] = {"layouts": {"exit": ("door", *["?"] * (column - 2), "key", "to")}}
    return layer | (
        {"door_bits": True} if unlisted > max(_MAX_STRAYS, _MAX_UNKNOWN_SHARE * len(doors)) else {}
    )


def _colors(areas: Sequence[AreaFile]) -> dict[str, str]:
    texts = [
        record.fields.get(name, "")
        for area in areas
        for record in area.all_records()
        for name in _TEXTS
    ]
    sections = (section for area in areas for section in area.sections)
    text = "\n".join([*texts, *(each.body.text for each in sections if each.kind == "helps")])
    # Prose has its `#1` and `#2`, so only the code that resets a colour shows that # is a mark.
    return infer_colors([text], _COLORS | ({"#": "godwars"} if text.count("#n") > 5 else {}))
