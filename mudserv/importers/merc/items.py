"""An item, from its fields and entries."""

import re
from typing import Any, Final

from msgspec.structs import replace

from mudserv.engine.content.prototypes import Furniture, ItemProto, Portal, Protection, Weapon
from mudserv.engine.content.terms import Condition, DamageType, ItemKind, Position, Slot, Stat
from mudserv.importers import diku, meanings
from mudserv.importers.merc import values
from mudserv.importers.merc.dialects import MercDialect
from mudserv.importers.merc.entries import Entry
from mudserv.importers.merc.fields import Fields
from mudserv.importers.merc.mobs import resistances
from mudserv.importers.merc.rooms import door_from
from mudserv.importers.prose import capitalized
from mudserv.importers.records import only, vnum

DOUBLE_ARMOR: Final = (Slot.HEAD, Slot.LEGS, Slot.ABOUT)
_NO_ARMOR: Final = (Slot.FINGER, Slot.WIELD, Slot.LIGHT, Slot.FLOATING)
_FURNITURE_BITS: Final = (Position.SITTING, Position.RESTING, Position.SLEEPING)
_WEAPON_SKILLS: Final = (
    "exotic",
    "sword",
    "dagger",
    "spear",
    "mace",
    "axe",
    "flail",
    "whip",
    "polearm",
)
_MAX_WEIGHT_PERCENT: Final = 10_000
ENDLESS_LIGHT: Final = 999
_RANDOM_GATE: Final = 16
_BY_LEVEL: Final = "0"
"""A weapon's damage, until `at_level` gives it some."""
_ROM_GRANTS: Final = {
    "A": "affects",
    "S": "shields",
    "I": "immune",
    "R": "resist",
    "V": "vulnerable",
}
_SMAUG_GRANTS: Final = {
    "affect": "affects",
    "resistant": "resist",
    "immune": "immune",
    "susceptible": "vulnerable",
}
_QUOTED = re.compile(values.QUOTED)
_LEADING_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")


def states_its_figures(record: Fields) -> bool:
    """ROM's items do. The others get their level, cost and strength from `at_level`."""
    fields = record.raw.fields
    return "condition" in fields or (record.vocabulary.rules == "rom" and "level" in fields)


def read_item(record: Fields) -> ItemProto:
    words, stated = record.vocabulary, states_its_figures(record)
    kind = record.chosen("type", "item_types", "item type", ItemKind.OTHER)
    wear = record.left.get("wear", "0")
    takeable = (
        "take" in wear if values.is_names(wear) else (values.bits(wear) or 0) >> words.take_bit & 1
    )
    flags = record.flagged("extra", "item_flags", "item flag")
    flags += record.flagged("wear", "wear_flags", "wear flag")
    tokens = _value_tokens(record, kind)
    numbers = [_value(token, is_string="value0~" in record.raw.layout) for token in tokens]
    fields: dict[str, Any] = {
        "keywords": words.keywords(record.take("keywords")),
        "name": diku.with_small_article(words.line(record.take("short"))),
        "presence": capitalized(words.line(record.take("long"))),
        "level": record.within(record.number("level"), "level"),
        "weight": _weight(record, words.dialect.weight_unit if stated else 1),
        **diku.worn_as(kind, flags, takeable),
        **_uses(record, kind, tokens, numbers, flags),
    }
    if stated or words.rules == "smaug":
        fields["cost"] = record.within(record.number("cost"), "cost")
    if material := record.take("material").strip():
        record.keep("material", material)
    if any(numbers):
        record.keep("values", " ".join(map(str, numbers)))
    fields |= _effects(record, fields["keywords"])
    if kind == ItemKind.ARMOR and stated:
        fields |= protecting(fields["modifiers"], numbers[:4], fields["slots"])
    elif kind == ItemKind.ARMOR and words.rules == "smaug":
        worn = fields["modifiers"], numbers[0], fields["slots"], DOUBLE_ARMOR
        fields["modifiers"] = diku.with_armor(*worn)
    foreign = record.finish("cost", "condition")
    return ItemProto(id=record.raw.number, kind=kind, foreign=foreign, **fields)


def at_level(item: ItemProto, level: int, dialect: MercDialect) -> ItemProto:
    """Fills in what the item does not state. `level` counts only if it has none of its own."""
    level = min(item.level or level, diku.MAX_LEVEL)
    smaug = dialect.rules == "smaug"
    cost = item.cost if smaug else dialect.cost_factor * max(level, 1) ** 2
    item = replace(item, level=level, cost=cost, coins=cost if item.kind == ItemKind.MONEY else 0)
    if item.weapon and item.weapon.damage == _BY_LEVEL:
        damage = dice_between(level // 4 + 2, 3 * level // 4 + 6)
        return replace(item, weapon=replace(item.weapon, damage=damage))
    states_armor = smaug and not item.foreign.get("values", "0 ").startswith("0 ")
    if item.kind == ItemKind.ARMOR and not states_armor:
        points = level // 5 + 3 if dialect.rules == "rom" else level // 4 + 2
        stats = diku.with_armor(item.modifiers, points, item.slots, DOUBLE_ARMOR)
        return replace(item, modifiers=stats)
    return item


def protecting(
    stats: dict[Stat, int], points: list[int], slots: tuple[Slot, ...]
) -> dict[str, Any]:
    """ROM's four values count more in some places, and not at all in others."""
    slot = next((each for each in slots if each != Slot.HOLD), Slot.HOLD)
    factor = 3 if slot == Slot.BODY else 0 if slot in _NO_ARMOR else 1 + (slot in DOUBLE_ARMOR)
    pierce, bash, slash, exotic = (factor * each for each in points)
    armor = Protection(pierce=pierce, bash=bash, slash=slash, exotic=exotic)
    modifiers = diku.with_armor(stats, armor.usual, (), ())
    return {"modifiers": modifiers, "protection": armor if factor and any(points) else None}


def _furniture(numbers: list[int]) -> Furniture | None:
    """Three bits for each position tell whether one is at it, on it or in it."""
    seats, _, bits, healing, mana = numbers[:5]
    ways = {position: bits >> 3 * index & 7 for index, position in enumerate(_FURNITURE_BITS, 1)}
    if seats <= 0 or not (first := next(filter(None, ways.values()), 0)):
        return None
    return Furniture(
        seats=seats,
        positions=frozenset(position for position, way in ways.items() if way),
        preposition="at" if first & 1 else "on" if first & 2 else "in",
        healing=max(0, healing),
        mana_healing=max(0, mana),
    )


def dice_between(least: int, most: int) -> str:
    return f"1d{most - least + 1}+{least - 1}"


def _weight(record: Fields, unit: float) -> float:
    fraction = record.left.get("weight", "").partition(".")[2]
    whole = record.within(record.number("weight"), "weight", most=diku.MAX_WEIGHT - 1)
    return round((whole + (float(f".{fraction}") if fraction.isdecimal() else 0)) * unit, 3)


def _value_tokens(record: Fields, kind: ItemKind) -> list[str]:
    """At least four. SMAUG names its spells apart, and they are put in their places."""
    tokens = [record.take(name) for name in list(record.left) if name[:-1] == "value"]
    tokens += ["0"] * (4 - len(tokens))
    spells = [record.take(name) for name in list(record.left) if name[:-1] == "spell"]
    for entry in record.raw.entries:
        spells += _QUOTED.findall(entry.values[0]) if entry.kind == "spells" else []
    for index, spell in zip(diku.SPELL_VALUES.get(kind, ()), spells, strict=False):
        tokens[index : index + 1] = [spell]
    return tokens


def _value(token: str, *, is_string: bool) -> int:
    """Returns 0 for a word."""
    if is_string:
        found = _LEADING_NUMBER.match(token)
        return int(found[0]) if found else 0
    return 0 if token.islower() and len(token) > 2 else values.value(token) or 0


def _uses(
    record: Fields, kind: ItemKind, tokens: list[str], numbers: list[int], flags: list[Any]
) -> dict[str, Any]:
    words, stated = record.vocabulary, states_its_figures(record)
    if kind == ItemKind.WEAPON:
        return {"weapon": _weapon(record, tokens, numbers, flags)}
    if kind == ItemKind.MONEY and stated:
        return {"coins": record.within(numbers[0] + 100 * numbers[1], "coins")}
    if kind == ItemKind.FURNITURE and stated:
        return {"furniture": _furniture([*numbers, 0])}
    if kind == ItemKind.PORTAL:
        return {"portal": _portal(record, [*numbers, 0])} if stated else {}
    if kind == ItemKind.LIGHT and stated and numbers[2] == ENDLESS_LIGHT:
        return {}
    if kind in (ItemKind.WAND, ItemKind.STAFF) and not stated:
        numbers = [*numbers[:2], numbers[1], *numbers[3:]]
    slots = diku.SPELL_VALUES.get(kind, range(0))
    spell_tokens = tokens[slots.start : min(slots.stop, 5 if stated else 4)]
    if "value0~" in record.raw.layout:  # Envy takes even a number for a spell's name.
        spell_tokens = [f"'{token}'" if token not in ("0", "-1") else "" for token in spell_tokens]
    spells = [words.spell(record, token) for token in spell_tokens]
    liquid = words.pick(record, tokens[2], "liquids", "liquid", "") if kind in diku.DRINKS else ""
    uses = diku.uses_of(record, kind, numbers, spells, liquid or "water")
    if kind == ItemKind.CONTAINER and stated and len(numbers) > 4:
        heaviest = record.within(numbers[3], "heaviest content")
        percent = record.within(numbers[4], "weight multiplier", most=_MAX_WEIGHT_PERCENT)
        return {"container": replace(uses["container"], heaviest=heaviest, weight_percent=percent)}
    return {"drink": replace(uses["drink"], endless=True)} if kind == ItemKind.FOUNTAIN else uses


def _weapon_skill(token: str) -> str:
    """ROM calls the spear's class `staff`, and takes any word that it does not know as exotic."""
    if (number := values.number(token)) is not None:
        return _WEAPON_SKILLS[number if 0 <= number < len(_WEAPON_SKILLS) else 0]
    word = values.unquoted(token).lower()
    return (
        "spear"
        if word == "staff"
        else word
        if word in _WEAPON_SKILLS and word != "spear"
        else "exotic"
    )


def _weapon(record: Fields, tokens: list[str], numbers: list[int], flags: list[Any]) -> Weapon:
    words, damage, skill = record.vocabulary, _BY_LEVEL, ""
    count, sides = numbers[1:3]
    if states_its_figures(record):
        skill = _weapon_skill(tokens[0])
        damage = record.dice(count, sides, 0, "damage")
        flags = words.flags(record, [*tokens, "0"][4], "weapon_flags", "weapon flag")
    elif words.rules == "smaug" and count > 0 and sides > 0:
        damage = record.dice(1, count * sides - count + 1, count - 1, "damage")
    return Weapon(
        damage=damage,
        skill=skill,
        sharp=meanings.SHARP in flags,
        two_handed=meanings.TWO_HANDED in flags,
        brands=tuple(each for each in flags if isinstance(each, DamageType)),
        **words.attack(record, tokens[3]),
    )


def _portal(record: Fields, numbers: list[int]) -> Portal:
    uses, way, gate, room, key = numbers[:5]
    table = record.vocabulary.tables["exit_flags"]
    flags = [meaning for bit, meaning in table.items() if bit >= 0 and way >> bit & 1]
    return Portal(
        to=None if gate & _RANDOM_GATE else vnum(room, first=1),
        uses=vnum(uses, first=1),
        door=door_from(flags, vnum(key, first=1)),
    )


def _effects(record: Fields, keywords: str) -> dict[str, Any]:
    words, details = record.vocabulary, []
    stats: dict[Stat, int] = {}
    granted: dict[str, int] = {}
    for entry in record.raw.entries:
        record.place = entry.place
        if entry.kind == "detail":
            details.append(words.detail(entry))
        elif entry.kind in ("apply", "grant"):
            _apply(record, entry, stats, granted)
        elif entry.kind not in ("spells", "program", "program file", "program use"):
            record.keep_entry(entry)
    sets = {name: str(bits) for name, bits in granted.items()}
    affects = words.flags(record, sets.get("affects", "0"), "affects", "affect")
    affects += words.flags(record, sets.get("shields", "0"), "shields", "shield")
    return {
        "modifiers": stats,
        "conditions": only(Condition, affects),
        "resistances": resistances(record, sets)[0] if sets else {},
        **diku.described_by(details, keywords),
    }


def _apply(record: Fields, entry: Entry, stats: dict[Stat, int], granted: dict[str, int]) -> None:
    words = record.vocabulary
    letter, *numbers, flags = entry.values if entry.kind == "grant" else ("", *entry.values, "")
    location, change = (values.number(token) or 0 for token in numbers)
    if name := _SMAUG_GRANTS.get(words.names["applies"].get(location, "")):
        flags = numbers[1]
    else:
        name = _ROM_GRANTS.get(letter)
        diku.apply(record, words.tables["applies"], location, change, stats)
    if name:
        granted[name] = granted.get(name, 0) | max(values.bits(flags) or 0, 0)
