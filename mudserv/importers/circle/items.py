"""A record of a `.obj` file."""

import re
from typing import Any

from msgspec import Struct

from mudserv.engine.content.problems import Unreadable
from mudserv.engine.content.prototypes import Detail, ItemProto, Weapon
from mudserv.engine.content.terms import ItemFlag, ItemKind, Slot, Stat
from mudserv.importers import diku
from mudserv.importers.circle.heads import Head, pick, read_head
from mudserv.importers.circle.layouts import bits, leading_number
from mudserv.importers.circle.lines import Context, Lines
from mudserv.importers.circle.mobs import read_affects
from mudserv.importers.circle.rooms import NOTHING, read_detail, tidy_details
from mudserv.importers.records import SourceRecord

_ENTRY = re.compile(r"E|A|A\s+(-?[0-9]{1,9})\s+([+-]?[0-9]{1,9})|T\s*[0-9]+")


class ItemParts(Struct):
    details: list[Detail] = []
    stats: dict[Stat, int] = {}
    triggers: list[int] = []


def read_item(lines: Lines, record: SourceRecord) -> tuple[Head, ItemParts]:
    head, parts = read_head(lines, "item", record), ItemParts(tidy_details(lines))
    while line := lines.within():
        if triggers := line[0] == "T" and lines.triggers():
            parts.triggers += triggers
        elif not _read_entry(lines, record, line, parts) and not lines.pass_over(record, _ENTRY):
            break
    return head, parts


def _read_entry(lines: Lines, record: SourceRecord, line: str, parts: ItemParts) -> bool:
    """Returns False, with nothing taken, unless it is a sound extra description or apply."""
    start, entry = lines.taken, _ENTRY.fullmatch(line)
    if entry is None or line[0] == "T":
        return False
    lines.skip()
    try:
        if line == "E":
            parts.details.append(read_detail(lines))
        else:
            numbers = map(int, entry.groups()) if entry[1] else lines.numbers(2, "an apply")
            location, change, *_ = numbers
            record.place = lines.place
            diku.apply(record, lines.context.tables["applies"], location, change, parts.stats)
    except Unreadable:
        lines.taken = start
        return False
    return True


def make_item(
    context: Context, number: int, record: SourceRecord, head: Head, parts: ItemParts
) -> ItemProto:
    fields: dict[str, Any] = {
        "keywords": head.keywords(),
        "name": diku.with_small_article(head.name("name")),
        "presence": head.name("presence"),
        **_nature(context, record, head),
    }
    fields |= diku.described_by(parts.details, fields["keywords"])
    if "description" in head.texts:
        fields |= {"description": head.prose("description"), "details": tuple(parts.details)}
    values = [*map(leading_number, head.words("values")), 0, 0, 0, 0][:4]
    fields |= _uses(context, record, fields["kind"], values) | _worth(record, head)
    if context.unlisted(fields["presence"]):
        fields["flags"] |= {ItemFlag.UNLISTED}
    if fields["lifetime_hours"] and context.dialect.timers_only_trigger:
        fields["flags"] |= {ItemFlag.ENDURING}
    stats, action = parts.stats, head.prose("action")
    if fields["kind"] == ItemKind.ARMOR:
        stats = diku.with_armor(stats, values[0], fields["slots"], (Slot.HEAD, Slot.LEGS))
    if action and fields["kind"] == ItemKind.NOTE:
        fields["description"] = "\n\n".join(filter(None, (fields.get("description"), action)))
    elif action:
        record.keep("action description", action)
        record.note("an object's action description has no effect here")
    if any(values):
        record.keep("values", " ".join(map(str, values)))
    if (chance := head.decimal("chance", 100.0)) < 100:
        context.item_chances[number] = max(chance, 0.0)
    head.finish()
    return ItemProto(
        id=number, modifiers=stats, triggers=tuple(parts.triggers), foreign=record.foreign, **fields
    )


def _nature(context: Context, record: SourceRecord, head: Head) -> dict[str, Any]:
    kind = head.term("type", "item_types", ItemKind.OTHER)
    wear, _ = head.figures.get("wear", (("1",), None))
    meanings = head.flags("flags", "item_flags") + head.flags("wear", "wear_flags")
    return {
        "kind": kind,
        "conditions": read_affects(context, record, head),
        **diku.worn_as(kind, meanings, bits(*wear)),
    }


def _uses(
    context: Context, record: SourceRecord, kind: ItemKind, values: list[int]
) -> dict[str, Any]:
    if kind == ItemKind.WEAPON:
        attack = pick(context, record, "attacks", values[3], "hit")
        damage = record.dice(values[1], values[2], 0, "damage")
        return {"weapon": Weapon(damage=damage, **diku.attack_fields(attack))}
    if kind == ItemKind.MONEY:
        return {"coins": record.within(values[0], "coins")}
    codes = [values[index] for index in diku.SPELL_VALUES.get(kind, ()) if index < len(values)]
    spells = [pick(context, record, "spells", code, "") for code in codes if code > 0]
    liquid = pick(context, record, "liquids", values[2], "water") if kind in diku.DRINKS else ""
    if kind == ItemKind.CONTAINER and values[2] == NOTHING:
        values = [*values[:2], -1, values[3]]
    return diku.uses_of(record, kind, values, spells, liquid)


def _worth(record: SourceRecord, head: Head) -> dict[str, Any]:
    weight = head.decimal("weight", 1.0)
    if not 0 <= weight <= diku.MAX_WEIGHT:
        weight = record.within(int(weight // 1), "weight", most=diku.MAX_WEIGHT)
    if head.number("rent", 0):
        record.note("nobody pays rent here")
    timer = head.number("timer", 0)
    return {
        "weight": float(weight),
        "cost": record.within(head.number("cost", 0), "cost"),
        "level": record.within(head.number("level", 0), "level"),
        "lifetime_hours": record.within(timer, "timer") if timer > 0 else None,
    }
