"""What the Circle and Merc families both inherit from DikuMUD."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final

from mudserv.engine.content.problems import Place
from mudserv.engine.content.prototypes import Container, Detail, Door, Drink, Exit, Food, Magic
from mudserv.engine.content.terms import (
    SAVING_THROWS,
    Condition,
    DamageType,
    Direction,
    DoorState,
    ItemFlag,
    ItemKind,
    Position,
    Sex,
    Slot,
    Stat,
    Terrain,
)
from mudserv.importers.records import MAX_NUMBER, FlagTable, Inert, SourceRecord, only, vnum


def numbered(names: str, first: int = 0) -> dict[int, str]:
    """A table from names that commas separate."""
    return dict(enumerate((name.strip() for name in names.split(",")), first))


def inert(names: str, first: int) -> dict[int, Inert]:
    """As `numbered`, for values that have no effect here."""
    return {number: Inert(name) for number, name in numbered(names, first).items()}


MAX_LEVEL: Final = 1000
MAX_WEIGHT: Final = 10**9

DIKU_CREDIT: Final = (
    "DikuMUD was created by Sebastian Hammer, Michael Seifert, Hans Henrik Staerfeldt, "
    "Tom Madsen and Katja Nyboe."
)

DIRECTIONS: Final = dict(enumerate(Direction))
DOOR_STATES: Final = dict(enumerate(DoorState))
SEXES: Final = dict(enumerate(Sex))
POSITIONS: Final = dict.fromkeys(range(9), Position.STANDING) | {
    4: Position.SLEEPING,
    5: Position.RESTING,
    6: Position.SITTING,
}
TERRAINS: Final = {
    number: Terrain(name)
    for number, name in numbered(
        "inside, city, field, forest, hills, mountain, shallow_water, deep_water"
    ).items()
}
WEAR_FLAGS: Final[FlagTable] = {0: None} | {
    bit: Slot(name)
    for bit, name in numbered(
        "finger, neck, body, head, legs, feet, hands, arms, shield, about, waist, wrist, wield,"
        "hold",
        first=1,
    ).items()
}
SLOTS: Final = {
    number: Slot(name)
    for number, name in numbered(
        "light, finger, finger, neck, neck, body, head, legs, feet, hands, arms, shield, about,"
        "waist, wrist, wrist, wield, hold"
    ).items()
}
ITEM_KINDS: Final = {
    1: ItemKind.LIGHT,
    2: ItemKind.SCROLL,
    3: ItemKind.WAND,
    4: ItemKind.STAFF,
    5: ItemKind.WEAPON,
    8: ItemKind.TREASURE,
    9: ItemKind.ARMOR,
    10: ItemKind.POTION,
    11: ItemKind.WORN,
    13: ItemKind.TRASH,
    15: ItemKind.CONTAINER,
    17: ItemKind.DRINK_CONTAINER,
    18: ItemKind.KEY,
    19: ItemKind.FOOD,
    20: ItemKind.MONEY,
    22: ItemKind.BOAT,
}
ITEM_FLAGS: Final[FlagTable] = {
    0: ItemFlag.GLOWING,
    1: ItemFlag.HUMMING,
    5: ItemFlag.INVISIBLE,
    6: ItemFlag.MAGIC,
    7: ItemFlag.NO_DROP,
    8: ItemFlag.BLESSED,
    9: ItemFlag.ANTI_GOOD,
    10: ItemFlag.ANTI_EVIL,
    11: ItemFlag.ANTI_NEUTRAL,
}
Applies = Mapping[int, Stat | Inert | None]
APPLIES: Final[Applies] = {
    0: None,
    1: Stat.STRENGTH,
    2: Stat.DEXTERITY,
    3: Stat.INTELLIGENCE,
    4: Stat.WISDOM,
    5: Stat.CONSTITUTION,
    6: Stat.CHARISMA,
    **inert("class, level, age, weight, height", 7),
    12: Stat.MANA,
    13: Stat.HEALTH,
    14: Stat.MOVES,
    15: Inert("gold"),
    16: Inert("experience"),
    17: Stat.ARMOR,
    18: Stat.HITROLL,
    19: Stat.DAMROLL,
    **dict.fromkeys(range(20, 25), Stat.SAVES),
}
LIQUIDS: Final = numbered(
    "water, beer, wine, ale, dark ale, whisky, lemonade, firebreather, local speciality,"
    "slime mould juice, milk, tea, coffee, blood, salt water"
)
SPELLS: Final = numbered(
    "armor, teleport, bless, blindness, burning hands, call lightning, charm person, chill touch,"
    "clone, colour spray, control weather, create food, create water, cure blindness,"
    "cure critical, cure light, curse, detect evil, detect invis, detect magic, detect poison,"
    "dispel evil, earthquake, enchant weapon, energy drain, fireball, harm, heal, invis,"
    "lightning bolt, locate object, magic missile, poison, protection, remove curse, sanctuary,"
    "shocking grasp, sleep, giant strength, summon, ventriloquate, word of recall, cure poison,"
    "detect hidden",
    first=1,
)
SPELL_VALUES: Final = {
    **dict.fromkeys((ItemKind.SCROLL, ItemKind.POTION, ItemKind.PILL), range(1, 5)),
    **dict.fromkeys((ItemKind.WAND, ItemKind.STAFF), range(3, 4)),
}
"""Which of an item's values name spells."""
DRINKS: Final = (ItemKind.DRINK_CONTAINER, ItemKind.FOUNTAIN)

_LESS_IS_BETTER: Final = (Stat.ARMOR, *SAVING_THROWS)
_HARM_OF: Final = {
    attack: harm
    for harm, attacks in {
        DamageType.SLASH: "slice, slash, whip, claw, grep, cleave, chop",
        DamageType.PIERCE: "stab, bite, pierce, scratch, peck, sting, chomp, thrust",
        DamageType.ACID: "digestion, acidic bite, slime",
        DamageType.ENERGY: "wrath, magic",
        DamageType.HOLY: "divine power",
        DamageType.LIGHTNING: "shocking bite, shock",
        DamageType.FIRE: "flaming bite, flame",
        DamageType.COLD: "freezing bite, chill",
        DamageType.NEGATIVE: "life drain",
    }.items()
    for attack in numbered(attacks).values()
}


def attack_fields(attack: str) -> dict[str, Any]:
    return {"attack": attack, "damage_type": _HARM_OF.get(attack, DamageType.BASH)}


def keywords(text: str) -> str:
    return " ".join(text.lower().split())


def help_keywords(line: str, quotes: str) -> tuple[str, ...]:
    quoted = "|".join(f"{quote}([^{quote}]*){quote}?" for quote in quotes)
    words = (keywords("".join(groups)) for groups in re.findall(rf"{quoted}|(\S+)", line))
    return tuple(dict.fromkeys(filter(None, words)))


def with_small_article(name: str) -> str:
    return name[0].lower() + name[1:] if name.startswith(("A ", "An ", "The ")) else name


def worn_as(kind: ItemKind, meanings: Sequence[object], wear_bits: int) -> dict[str, Any]:
    """An item's flags and slots."""
    slots = tuple([each for each in meanings if isinstance(each, Slot)])
    return {
        "flags": only(ItemFlag, meanings if wear_bits & 1 else [*meanings, ItemFlag.FIXED]),
        "slots": (Slot.LIGHT, *slots) if kind == ItemKind.LIGHT else slots,
    }


def described_by(details: Sequence[Detail], names: str) -> dict[str, Any]:
    """Diku items have no description, only a detail that answers to their own names."""
    own = set(names.split())
    for detail in details:
        if set(detail.keywords.split()) <= own:
            others = tuple(other for other in details if other is not detail)
            return {"description": detail.text, "details": others}
    return {"details": tuple(details)}


def apply(
    record: SourceRecord, table: Applies, location: int, change: int, stats: dict[Stat, int]
) -> None:
    """Add one of an item's effects to `stats`, where more is always better."""
    record.list_apply(location, change)
    stat = table.get(location)
    if location not in table:
        record.unknown("apply location", location)
    elif isinstance(stat, Inert):
        record.inert("modifier", stat.name, change)
    elif stat == Stat.SAVES:
        # Five saving throws are one here, so the strongest stands for them all.
        stats[stat] = max(stats.get(stat, 0), -change, key=abs)
    elif stat is not None and change:
        stats[stat] = stats.get(stat, 0) + (-change if stat in _LESS_IS_BETTER else change)


def with_armor(
    stats: Mapping[Stat, int], points: int, slots: Iterable[Slot], doubled: Sequence[Slot]
) -> dict[Stat, int]:
    factor = max((3 if slot == Slot.BODY else 1 + (slot in doubled) for slot in slots), default=1)
    total = stats.get(Stat.ARMOR, 0) + points * factor
    return {**stats, Stat.ARMOR: total} if points else dict(stats)


def uses_of(
    record: SourceRecord, kind: ItemKind, values: Sequence[int], spells: Iterable[str], liquid: str
) -> dict[str, Any]:
    """The fields of the kinds whose values mean the same in every dialect."""
    first, second, third, fourth = values[:4]
    if kind in SPELL_VALUES:
        charged = kind in (ItemKind.WAND, ItemKind.STAFF)
        left, most = (max(third, 0), max(second, third, 0)) if charged else (1, 1)
        level = record.within(first, "spell level", most=MAX_LEVEL)
        names = tuple(filter(None, spells))
        return {"magic": Magic(spells=names, level=level, charges=left, max_charges=most)}
    if kind in DRINKS:
        drink = Drink(
            liquid=liquid,
            capacity=max(first, second, 0),
            amount=max(second, 0),
            endless=min(first, second) < 0,
            poisoned=bool(fourth),
        )
        return {"drink": drink}
    if kind == ItemKind.CONTAINER:
        return {"container": Container(capacity=max(first, 0), lid=_lid(second, third))}
    if kind == ItemKind.FOOD:
        return {"food": Food(hours=max(first, 0), poisoned=bool(fourth))}
    if kind == ItemKind.LIGHT:
        return {"light_hours": third if third >= 0 else None}
    return {}


def _lid(bits: int, key: int) -> Door | None:
    if bits <= 0 or not bits & 0b101:
        return None
    return Door(
        state=door_state(bits & 4, bits & 8), key=vnum(key, first=1), pickproof=bool(bits & 2)
    )


def door_state(closed: int, locked: int) -> DoorState:
    return DoorState.OPEN if not closed else DoorState.LOCKED if locked else DoorState.CLOSED


def add_exit(
    record: SourceRecord,
    code: int,
    way: Exit,
    exits: dict[Direction, Exit],
    places: dict[Direction, Place],
) -> None:
    if direction := record.pick(DIRECTIONS, code, "direction", None):
        if direction in exits:
            record.warn(f"this exit replaces the one at line {places[direction].line}")
        exits[direction], places[direction] = way, record.place


def innate(record: SourceRecord, conditions: frozenset[Condition]) -> frozenset[Condition]:
    """A mob's own conditions. Charm binds it to a master, and one that is loaded has none."""
    if Condition.CHARMED not in conditions:
        return conditions
    record.inert("affect", "charmed")
    return conditions - {Condition.CHARMED}


def required_vnum(number: int) -> int:
    """A vnum where one is required. A negative one becomes one that is reported as missing."""
    return number if number >= 0 else MAX_NUMBER


def without_login_question(greeting: str) -> str:
    """The login asks for a name itself."""
    body, _, last = greeting.rstrip().rpartition("\n")
    return body if re.search(r"\bname\b.*[?:]", last, re.IGNORECASE) else greeting
