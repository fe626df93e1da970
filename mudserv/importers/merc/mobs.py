"""A mob, from its fields and entries."""

from collections.abc import Container, Mapping
from typing import Any, Final, get_args

from mudserv.engine.content.prototypes import MobProto, Protection, Size
from mudserv.engine.content.terms import Condition, DamageType, MobFlag, Position, Sex
from mudserv.importers import diku, meanings
from mudserv.importers.merc import values
from mudserv.importers.merc.fields import Fields, completed
from mudserv.importers.prose import capitalized
from mudserv.importers.records import behaviors_in, only

RESISTANCES: Final = {"vulnerable": -50, "resist": 33, "immune": 100}
"""In percent, and in rising order of precedence."""

_SETS: Final = ("act", "affects", "shields", "offences", *RESISTANCES)
_OLD_MOBS_RACIAL: Final = ("offences", *RESISTANCES)
"""The only sets to which ROM adds the flags of the race that it guesses for one of Merc's mobs."""
_ONLY_LIKE: Final = ("nowander", "immortal", "mobinvis", "meta_aggr")
"""SMAUG's flags that are given the nearest of ours."""
_PHYSICAL: Final = (DamageType.BASH, DamageType.PIERCE, DamageType.SLASH)
_FAMILIES: Final = {
    meanings.ALL_WEAPONS: _PHYSICAL,
    meanings.ALL_MAGIC: tuple(harm for harm in DamageType if harm not in _PHYSICAL),
}
_ARMORS: Final = ("armor", "armor1", "armor2", "armor3", "armor4")
_SIZES: Final = get_args(Size)
_FILLERS: Final = (
    "thac0",
    "hitroll",
    "armor",
    "health",
    "damage",
    "gold",
    "experience",
    "position",
)
_READ_ELSEWHERE: Final = ("removal", "program", "program file", "program use")
_SMAUG_POSITIONS: Final = 100
"""SMAUG adds this to a position from its own table. A lower number is one of Merc's."""
_MAX_ATTACKS: Final = 10


def read_mob(record: Fields) -> MobProto:
    words, number = record.vocabulary, record.raw.number
    keywords = record.take("keywords")
    fields: dict[str, Any] = {
        "keywords": words.keywords(keywords),
        "name": diku.with_small_article(words.line(record.take("short", keywords))),
        "presence": capitalized(words.line(record.take("long"))),
        "description": capitalized(words.prose(record.take("description"))),
        "race": completed(words.keywords(record.take("race")), words.dialect.races),
        "level": record.within(record.number("level", 1), "level", most=diku.MAX_LEVEL),
        "alignment": record.within(record.number("alignment"), "alignment", -1000, 1000),
        "sex": record.chosen("sex", "sexes", "sex", Sex.NEUTRAL),
    }
    racial = _SETS
    if words.rules == "smaug":
        fields |= _smaug_figures(record)
    elif "mana" in record.left or "armor1" in record.left:
        fields |= _rom_figures(record, fields["level"])
    else:
        fields |= _merc_figures(record, fields["level"], fields["keywords"])
        racial = _OLD_MOBS_RACIAL if words.rules == "rom" else racial
    fields = _nature(record, _flag_sets(record, fields["race"], racial)) | fields
    if group := record.number("group"):
        fields["faction"] = f"group {group}"
    for entry in record.raw.entries:
        if entry.kind not in _READ_ELSEWHERE:
            record.place = entry.place
            record.keep_entry(entry)
    return MobProto(id=number, foreign=record.finish(*_FILLERS, "special", "shop"), **fields)


def _merc_figures(record: Fields, level: int, keywords: str) -> dict[str, Any]:
    """Its fighting figures are fillers, so ours follow from its level, as the originals' do."""
    if record.vocabulary.rules == "envy":
        return {"gold": _about(record, 10 * level * level)}
    if record.vocabulary.rules != "rom":
        return {}
    first = keywords.partition(" ")[0]
    return {
        "race": first if first in record.vocabulary.dialect.races else "human",
        "gold": _about(record, record.number("gold") // 20),
        "position": diku.POSITIONS.get(record.number("position"), Position.STANDING),
    }


def _rom_figures(record: Fields, level: int) -> dict[str, Any]:
    armors = [100 - 10 * record.number(name) for name in _ARMORS if name in record.left]
    protection = None
    if len(armors) == len(Protection.__struct_fields__):
        protection = Protection(**dict(zip(Protection.__struct_fields__, armors, strict=True)))
    hitroll, size = record.number("hitroll"), completed(record.take("size"), _SIZES)
    if (material := record.take("material")) not in ("", "0", "unknown"):
        record.keep("material", material)
    return {
        "protection": protection,
        "size": size if size in _SIZES else "medium",
        "mana": _dice(record, "mana", "mana"),
        # ROM's hitroll is a bonus, on top of the skill that comes with the level.
        "hitroll": level // 2 + hitroll if hitroll else None,
        "armor": protection.usual if protection else sum(armors) // max(1, len(armors)),
        "health": _dice(record, "health", "hit"),
        "damage": _dice(record, "damage", "damage"),
        "position": record.chosen("position", "positions", "position", Position.STANDING),
        "gold": _about(record, record.number("gold")),
        **record.vocabulary.attack(record, record.take("attack")),
    }


def _smaug_figures(record: Fields) -> dict[str, Any]:
    """A figure that is 0 follows from the level."""
    token = record.take("position")
    number = values.number(token)
    if number is not None and number < _SMAUG_POSITIONS:
        position = diku.POSITIONS.get(number, Position.STANDING)
    else:
        token = token if number is None else str(number - _SMAUG_POSITIONS)
        position = record.vocabulary.pick(record, token, "positions", "position", Position.STANDING)
    armor, attacks = record.number("armor"), record.number("attacks")
    return {
        "position": position,
        "armor": 100 - armor if armor else None,
        "health": _smaug_dice(record, "health", "hit"),
        "damage": _smaug_dice(record, "damage", "damage"),
        "gold": record.dice(0, 0, max(record.number("gold"), 0), "gold"),
        "attacks": float(min(max(attacks, 1), _MAX_ATTACKS)),
    }


def _dice(record: Fields, name: str, what: str) -> str | None:
    """Returns None where the level must decide."""
    parts = _dice_parts(record, name, what)
    return record.dice(*parts, what) if parts else None


def _smaug_dice(record: Fields, name: str, what: str) -> str | None:
    count, sides, bonus = _dice_parts(record, name, what) or (0, 0, 0)
    if count and name == "health":  # SMAUG rolls one die, and multiplies it by the count.
        count, sides, bonus = 1, count * max(sides - 1, 0) + 1, count - 1 + bonus
    return record.dice(count, sides, bonus, what) if count else None


def _dice_parts(record: Fields, name: str, what: str) -> tuple[int, int, int] | None:
    if f"{name}_count" in record.left:
        count, sides, bonus = (record.number(f"{name}_{p}") for p in ("count", "sides", "bonus"))
        return count, sides, bonus
    token = record.take(name)
    if (parts := values.dice(token)) is None and token:
        record.unknown(f"{what} dice", token)
    return parts


def _about(record: Fields, coins: int) -> str:
    """From half of it to half as much again."""
    return record.dice(1, max(coins, 0), max(coins, 0) // 2, "gold")


def _flag_sets(record: Fields, race: str, racial: Container[str]) -> dict[str, str]:
    """ROM adds a race's flags to each set, and then takes away those of the `F` lines."""
    sets = {name: record.take(name, "0") for name in _SETS}
    inborn = record.vocabulary.dialect.races.get(race, {})
    changes = [(name, token, True) for name, token in inborn.items() if name in racial]
    changes += [
        (e.values[0], e.values[1], False) for e in record.raw.entries if e.kind == "removal"
    ]
    for word, token, adds in changes:
        name = completed(word[:3].replace("shd", "shi"), sets)
        if name not in (*sets, "for", "par"):
            record.unknown("set of flags", word)
        elif name in sets and not values.is_names(sets[name]):
            own, change = values.bits(sets[name]) or 0, values.bits(token) or 0
            sets[name] = str(own | change if adds else own & ~change)
    return sets


def resistances(record: Fields, sets: Mapping[str, str]) -> tuple[dict[DamageType, int], list[Any]]:
    """Also returns all that the immunities mean, since some of them are flags here."""
    found = {
        name: record.vocabulary.flags(record, sets.get(name, "0"), "resistances", "resistance")
        for name in RESISTANCES
    }
    return percents_against(found), found["immune"]


def percents_against(found: Mapping[str, list[Any]]) -> dict[DamageType, int]:
    """`found` has the meanings of the flags in each of the `RESISTANCES`."""
    percents: dict[DamageType, int] = {}
    for name, percent in RESISTANCES.items():
        percents |= {harm: percent for each in found[name] for harm in _FAMILIES.get(each, ())}
    # What is said of one kind of harm overrides what is said of its whole family.
    for name, percent in RESISTANCES.items():
        percents |= {harm: percent for harm in found[name] if isinstance(harm, DamageType)}
    return percents


def _tell_likenesses(record: Fields, token: str) -> None:
    for name in record.vocabulary.names_of(token, "mob_flags"):
        if name in _ONLY_LIKE:
            record.keep("approximate flag", name)
            nearest = meanings.meaning("mob_flags", name)
            record.note(f"mob flag {name!r} is taken as the nearest here, {str(nearest)!r}")


def _nature(record: Fields, sets: Mapping[str, str]) -> dict[str, Any]:
    words = record.vocabulary
    if words.rules == "smaug":
        _tell_likenesses(record, sets["act"])
    offence = words.flags(record, sets["offences"], "offences", "offence flag")
    offence += record.flagged("defences", "defences", "defence flag")
    percents, immunities = resistances(record, sets)
    flags = [*words.flags(record, sets["act"], "mob_flags", "mob flag"), *offence, *immunities]
    affects = words.flags(record, sets["affects"], "affects", "affect")
    affects += words.flags(record, sets["shields"], "shields", "shield")
    skills = (each for each in offence if type(each) is str)
    return {
        "flags": only(MobFlag, flags),
        "behaviors": behaviors_in(flags),
        "conditions": diku.innate(record, only(Condition, [*affects, *flags])),
        "resistances": percents,
        "skills": tuple(dict.fromkeys(skills)),
        "attacks": 1.5 if MobFlag.FAST in offence else 1.0,
    }
