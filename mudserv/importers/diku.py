"""What the Circle and Merc families both inherit from DikuMUD."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Final

from mudserv.engine.content.prototypes import Container, Detail, Door, Drink, Food, Magic
from mudserv.engine.content.terms import (
    SAVING_THROWS,
    Condition,
    DamageType,
    Direction,
    DoorState,
    ItemFlag,
    ItemKind,
    Position,
    Slot,
    Stat,
)
from mudserv.importers.records import MAX_NUMBER, Inert, SourceRecord, only, vnum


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
POSITIONS: Final = dict.fromkeys(range(9), Position.STANDING) | {
    4: Position.SLEEPING,
    5: Position.RESTING,
    6: Position.SITTING,
}
Applies = Mapping[int, Stat | Inert | None]
SPELL_VALUES: Final = {
    **dict.fromkeys((ItemKind.SCROLL, ItemKind.POTION, ItemKind.PILL), range(1, 5)),
    **dict.fromkeys((ItemKind.WAND, ItemKind.STAFF), range(3, 4)),
}
"""Which of an item's values name spells."""
DRINKS: Final = (ItemKind.DRINK_CONTAINER, ItemKind.FOUNTAIN)

_STAFF_HELP_FILE = re.compile(
    r"(wizhelp|(old)?oasis|trig|triggers-\w+|(\w+-)?imm(ortal|ref)?)\.hlp"
    r"|(olc|\wedit(hlp)?|immhelp)\.(hlp|are)"
)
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


def holds_staff_help(file: str) -> bool:
    """The entries of these files have no level, or level 0, so only the file's name tells."""
    name = Path(file).name.lower()
    return _STAFF_HELP_FILE.fullmatch(name) is not None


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
    question = last[: max(last.rfind("?"), last.rfind(":"), 0)]
    return body if re.search(r"\bname\b", question, re.IGNORECASE) else greeting
