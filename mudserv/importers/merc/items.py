"""A record of `#OBJECTS`, in Merc's layout or in ROM's."""

import re
from typing import Any, Final

from msgspec.structs import replace

from mudserv.engine.content.prototypes import Door, ItemProto, Portal, Weapon
from mudserv.engine.content.terms import Condition, DamageType, ItemKind, Slot, Stat
from mudserv.importers import diku
from mudserv.importers.merc import tables
from mudserv.importers.merc.dialects import ENVY, ROM, Dialect, OtherFormat
from mudserv.importers.merc.mobs import resistances
from mudserv.importers.merc.tokens import Tokens
from mudserv.importers.prose import capitalized
from mudserv.importers.records import SourceRecord, only, vnum

_DOUBLE_ARMOR: Final = (Slot.HEAD, Slot.LEGS, Slot.ABOUT)
_ENDLESS_LIGHT: Final = 999
_GRANTS: Final = {"A": "aff", "I": "imm", "R": "res", "V": "vul"}


def read_old_item(tokens: Tokens, number: int, record: SourceRecord) -> ItemProto:
    """It has no level, cost or strength until `at_level` gives it them."""
    fields = _texts(tokens)
    tokens.string("an object's action description")
    code = tokens.number("an object's type")
    record.place = tokens.place
    kind = record.pick(tables.ITEM_KINDS, code, "item type", ItemKind.OTHER)
    meanings = _flags(tokens, record, kind, fields)
    values, spells = (_envy_values if tokens.dialect is ENVY else _merc_values)(
        tokens, record, kind
    )
    if kind == ItemKind.WEAPON:
        table = tables.ROM_ATTACKS if tokens.dialect is ROM else tables.ATTACKS
        blow = diku.attack_fields(record.pick(table, values[3], "attack", "hit"))
        fields["weapon"] = Weapon(damage="1", brands=tuple(only(DamageType, meanings)), **blow)
    if kind in (ItemKind.WAND, ItemKind.STAFF):
        values[2] = values[1]
    liquid = (
        record.pick(tables.LIQUIDS, values[2], "liquid", "water") if kind in diku.DRINKS else ""
    )
    fields |= diku.uses_of(record, kind, values, spells, liquid)
    weight = tokens.numbers(3, "an object's weight, cost and rent")[0]
    fields["weight"] = float(record.within(weight, "weight", most=diku.MAX_WEIGHT))
    return _finished(tokens, number, record, fields, values)


def at_level(item: ItemProto, level: int, dialect: Dialect) -> ItemProto:
    cost = dialect.cost_factor * max(level, 1) ** 2
    item = replace(item, level=level, cost=cost, coins=cost if item.kind == ItemKind.MONEY else 0)
    if item.weapon:
        least, most = level // 4 + 2, 3 * level // 4 + 6
        return replace(
            item, weapon=replace(item.weapon, damage=f"1d{most - least + 1}+{least - 1}")
        )
    if item.kind == ItemKind.ARMOR:
        points = level // 5 + 3 if dialect is ROM else level // 4 + 2
        stats = diku.with_armor(item.modifiers, points, item.slots, _DOUBLE_ARMOR)
        return replace(item, modifiers=stats)
    return item


def read_rom_item(tokens: Tokens, number: int, record: SourceRecord) -> ItemProto:
    fields = _texts(tokens)
    if material := tokens.string("an object's material").strip():
        record.keep("material", material)
        record.note("an object's material and condition have no effect here")
    kind = tokens.pick(record, tables.ITEM_WORDS, "item type", ItemKind.OTHER)
    _flags(tokens, record, kind, fields)
    values = _rom_values(tokens, record, kind)
    fields |= _rom_uses(record, kind, values)
    level, tenths, cost = tokens.numbers(3, "an object's level, weight and cost")
    tokens.word("an object's condition")
    record.place = tokens.place
    fields |= {
        "level": record.within(level, "level"),
        "weight": record.within(tenths, "weight") / 10,
        "cost": record.within(cost, "cost"),
    }
    item = _finished(tokens, number, record, fields, values)
    points = round(sum(values[:3]) / 3) if kind == ItemKind.ARMOR else 0
    return replace(
        item, modifiers=diku.with_armor(item.modifiers, points, item.slots, _DOUBLE_ARMOR)
    )


def _texts(tokens: Tokens) -> dict[str, Any]:
    return {
        "keywords": tokens.keywords(),
        "name": diku.with_small_article(tokens.name("an object's short description")),
        "presence": capitalized(tokens.name("an object's long description")),
    }


def _flags(
    tokens: Tokens, record: SourceRecord, kind: ItemKind, fields: dict[str, Any]
) -> list[Any]:
    extra, wear = tokens.flag("an object's extra flags"), tokens.flag("an object's wear flags")
    wear_flags = tables.ROM_WEAR_FLAGS if tokens.dialect is ROM else tables.WEAR_FLAGS
    meanings = record.flags(extra, tokens.dialect.item_flags, "item flag")
    meanings += record.flags(wear, wear_flags, "wear flag")
    fields |= {"kind": kind, **diku.worn_as(kind, meanings, wear)}
    return meanings


def _merc_values(
    tokens: Tokens, record: SourceRecord, kind: ItemKind
) -> tuple[list[int], list[str]]:
    values = tokens.numbers(4, "an object's four values")
    record.place = tokens.place
    codes = [values[index] for index in diku.SPELL_VALUES.get(kind, ()) if index < 4]
    return values, [record.pick(tables.SPELLS, code, "spell", "") for code in codes if code > 0]


def _envy_values(
    tokens: Tokens, record: SourceRecord, kind: ItemKind
) -> tuple[list[int], list[str]]:
    words = [tokens.string("one of an object's four values") for _ in range(4)]
    record.place = tokens.place
    numbers = (re.match(r"[+-]?[0-9]{1,9}", word) for word in words)
    names = [words[index] for index in diku.SPELL_VALUES.get(kind, ()) if index < 4]
    spells = [tables.completed(name, tables.SPELL_WORDS) for name in names]
    return (
        [int(found[0]) if found else 0 for found in numbers],
        [record.pick(tables.SPELL_WORDS, spell, "spell", "") for spell in spells],
    )


def _rom_values(tokens: Tokens, record: SourceRecord, kind: ItemKind) -> list[Any]:
    """Five of them: numbers, and names where the kind has words."""
    values: list[Any] = []
    for index in range(5):
        if index in diku.SPELL_VALUES.get(kind, ()):
            values.append(tokens.pick(record, tables.SPELL_WORDS, "spell", ""))
        elif index == 2 and kind in diku.DRINKS:
            values.append(tokens.pick(record, tables.LIQUID_WORDS, "liquid", "water"))
        elif index == 3 and kind == ItemKind.WEAPON:
            values.append(tokens.pick(record, tables.ATTACK_WORDS, "attack", "hit"))
        elif index == 0 and kind == ItemKind.WEAPON:
            record.keep("weapon class", tokens.word("a weapon's class"))
            values.append(0)
        else:
            values.append(tokens.value("one of an object's five values"))
    record.place = tokens.place
    return values


def _rom_uses(record: SourceRecord, kind: ItemKind, values: list[Any]) -> dict[str, Any]:
    if kind == ItemKind.WEAPON:
        meanings = record.flags(values[4], tables.BRANDS, "weapon flag")
        weapon = Weapon(
            damage=record.dice(values[1], values[2], 0, "damage"),
            two_handed=tables.TWO_HANDED in meanings,
            brands=tuple(each for each in meanings if isinstance(each, DamageType)),
            **diku.attack_fields(values[3]),
        )
        return {"weapon": weapon}
    if kind == ItemKind.MONEY:
        return {"coins": record.within(values[0] + 100 * values[1], "coins")}
    if kind == ItemKind.PORTAL:
        return {"portal": _portal(*values)}
    if kind == ItemKind.LIGHT and values[2] == _ENDLESS_LIGHT:
        return {}
    spells = [values[index] for index in diku.SPELL_VALUES.get(kind, ())]
    return diku.uses_of(record, kind, values, spells, liquid=values[2])


def _portal(uses: int, way: int, gate: int, room: int, key: int) -> Portal:
    door = Door(
        state=diku.door_state(way & 2, way & 4), key=vnum(key, first=1), pickproof=bool(way & 32)
    )
    return Portal(
        to=None if gate & 16 else vnum(room, first=1),
        uses=vnum(uses, first=1),
        door=door if way & 1 else None,
    )


def _finished(
    tokens: Tokens, number: int, record: SourceRecord, fields: dict[str, Any], values: list[Any]
) -> ItemProto:
    details = []
    stats: dict[Stat, int] = {}
    granted = dict.fromkeys(_GRANTS.values(), 0)
    while tokens.peek() != "#":
        letter = tokens.letter(f"A, E or the next #number after {record.subject}", among="AEFQ")
        record.place = tokens.place
        if letter == "Q":
            raise OtherFormat(record.place, "GodWars", "an object's Q entry")
        if letter == "E":
            details.append(tokens.detail())
            continue
        grant = tokens.letter("A, I, R or V", among="AIRV") if letter == "F" else ""
        location, change = tokens.numbers(2, "an apply's location and modifier")
        diku.apply(record, tables.APPLIES, location, change, stats)
        if grant:
            granted[_GRANTS[grant]] |= tokens.flag("the flags that it grants")
    if any(values):
        record.keep("values", " ".join(str(each if type(each) is int else 0) for each in values))
    drink = fields.get("drink")
    if drink and fields["kind"] == ItemKind.FOUNTAIN:
        fields |= {"drink": replace(drink, endless=True)}
    return ItemProto(
        id=number,
        modifiers=stats,
        conditions=only(Condition, record.flags(granted["aff"], tokens.dialect.affects, "affect")),
        resistances=resistances(record, granted)[0],
        foreign=record.foreign,
        **(fields | diku.described_by(details, fields["keywords"])),
    )
