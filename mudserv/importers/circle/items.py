"""A record of a `.obj` file."""

from typing import Any

from mudserv.engine.content.prototypes import Detail, ItemProto, Weapon
from mudserv.engine.content.terms import ItemKind, Slot, Stat
from mudserv.importers import diku
from mudserv.importers.circle import tables
from mudserv.importers.circle.lines import Lines, bits
from mudserv.importers.circle.mobs import read_affects
from mudserv.importers.circle.rooms import read_detail
from mudserv.importers.records import SourceRecord


def read_item(lines: Lines, number: int, record: SourceRecord) -> ItemProto:
    fields: dict[str, Any] = {
        "keywords": lines.keywords(),
        "name": diku.with_small_article(lines.name("an object's short description")),
        "presence": lines.name("an object's long description"),
    }
    action = lines.prose("an object's action description")
    fields |= _type_line(lines, record)
    values = lines.numbers(4, "an object's four values")[:4]
    record.place = lines.place
    fields |= _uses(record, fields["kind"], values, lines.dialect.tbamud)
    fields |= _weight_line(lines, record)
    details, stats, triggers = _entries(lines, record)
    fields |= diku.described_by(details, fields["keywords"])
    if fields["kind"] == ItemKind.ARMOR:
        stats = diku.with_armor(stats, values[0], fields["slots"], (Slot.HEAD, Slot.LEGS))
    if action and fields["kind"] == ItemKind.NOTE:
        fields["description"] = "\n\n".join(filter(None, (fields.get("description"), action)))
    elif action:
        record.keep("action description", action)
        record.note("an object's action description has no effect here")
    if any(values):
        record.keep("values", " ".join(map(str, values)))
    return ItemProto(
        id=number, modifiers=stats, triggers=tuple(triggers), foreign=record.foreign, **fields
    )


def _type_line(lines: Lines, record: SourceRecord) -> dict[str, Any]:
    expected = "an object's type, extra flags and wear flags"
    code, *words = lines.data(expected).split()
    record.place = lines.place
    if len(words) < 2:
        lines.fail(expected)
    kinds = tables.TBA_ITEM_KINDS if lines.dialect.tbamud else tables.ITEM_KINDS
    kind = record.pick(kinds, lines.number(code, expected), "item type", ItemKind.OTHER)
    extra, worn, affects = _flag_sets(words)
    wear = bits(*worn)
    meanings = record.flags(bits(*extra), tables.ITEM_FLAGS, "item flag")
    meanings += record.flags(wear, diku.WEAR_FLAGS, "wear flag")
    return {
        "kind": kind,
        "conditions": read_affects(record, affects if lines.dialect.olc else [], lines.dialect),
        **diku.worn_as(kind, meanings, wear),
    }


def _flag_sets(words: list[str]) -> tuple[list[str], list[str], list[str]]:
    """Extra, wear and affect flags. Some forks widened only the first set, or the first two."""
    if len(words) >= 12:
        return words[:4], words[4:8], words[8:12]
    if all(map(str.isdigit, words)) and (len(words) == 8 or words[1:5:2] == ["0", "0"]):
        return words[:4], words[4:8], []
    return words[:1], words[1:2], words[2:3]


def _uses(record: SourceRecord, kind: ItemKind, values: list[int], tbamud: bool) -> dict[str, Any]:
    if kind == ItemKind.WEAPON:
        attack = record.pick(tables.ATTACKS, values[3], "attack", "hit")
        damage = record.dice(values[1], values[2], 0, "damage")
        return {"weapon": Weapon(damage=damage, **diku.attack_fields(attack))}
    if kind == ItemKind.MONEY:
        return {"coins": record.within(values[0], "coins")}
    table = tables.TBA_SPELLS if tbamud else tables.SPELLS
    codes = [values[index] for index in diku.SPELL_VALUES.get(kind, ()) if index < len(values)]
    spells = [record.pick(table, code, "spell", "") for code in codes if code > 0]
    liquid = (
        record.pick(tables.LIQUIDS, values[2], "liquid", "water") if kind in diku.DRINKS else ""
    )
    if kind == ItemKind.CONTAINER and values[2] == tables.TBA_NOTHING:
        values = [*values[:2], -1, values[3]]
    return diku.uses_of(record, kind, values, spells, liquid)


def _weight_line(lines: Lines, record: SourceRecord) -> dict[str, Any]:
    weight, cost, rent, level, timer = [*lines.numbers(3, "weight, cost and rent"), 0, 0][:5]
    record.place = lines.place
    if rent:
        record.note("nobody pays rent here")
    return {
        "weight": float(record.within(weight, "weight", most=diku.MAX_WEIGHT)),
        "cost": record.within(cost, "cost"),
        "level": record.within(level, "level"),
        "lifetime_hours": timer if timer > 0 else None,
    }


def _entries(lines: Lines, record: SourceRecord) -> tuple[list[Detail], dict[Stat, int], list[int]]:
    details: list[Detail] = []
    stats: dict[Stat, int] = {}
    triggers = lines.triggers()
    while lines.peek()[:1] not in "#$":
        entry = lines.data("E or A")
        record.place = lines.place
        if entry[0] == "E":
            details.append(read_detail(lines))
        elif entry[0] == "A":
            location, change = lines.numbers(2, "an apply's location and modifier")[:2]
            record.place = lines.place
            diku.apply(record, diku.APPLIES, location, change, stats)
        else:
            lines.skip_addition(
                record, entry, f"E, A, T or the next #number after {record.subject}"
            )
        triggers += lines.triggers()
    return details, stats, triggers
