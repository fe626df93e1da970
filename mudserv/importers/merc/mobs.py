"""A record of `#MOBILES`, in Merc's layout or in ROM's."""

from collections.abc import Mapping
from typing import Any, Final

from mudserv.engine.content.prototypes import MobProto
from mudserv.engine.content.terms import Condition, DamageType, MobFlag, Position, Sex
from mudserv.importers import diku
from mudserv.importers.merc import tables
from mudserv.importers.merc.dialects import ENVY, ROM
from mudserv.importers.merc.tokens import Tokens, letters
from mudserv.importers.prose import capitalized
from mudserv.importers.records import SourceRecord, behaviors_in, only

_RACIAL_SETS: Final = ("aff", "off", "imm", "res", "vul")


def read_old_mob(tokens: Tokens, number: int, record: SourceRecord) -> MobProto:
    """Its fighting figures are fillers, so ours follow from its level, as the originals' do."""
    fields = _texts(tokens)
    sets, fields["alignment"] = _flag_line(tokens, record)
    tokens.letter("S, after a mob's alignment", among="Ss")
    expected = "a mob's level, hitroll, armor, hit dice and damage dice"
    level = record.within(tokens.numbers(3, expected)[0], "level", most=diku.MAX_LEVEL)
    tokens.dice(expected)
    tokens.dice(expected)
    gold, _, position = tokens.numbers(3, "a mob's gold, experience and position")
    if tokens.dialect is ENVY:
        fields |= {"race": tokens.keywords(), "gold": _about(record, 10 * level * level)}
    else:
        tokens.number("a mob's default position")
    if tokens.dialect is ROM:
        first = fields["keywords"].partition(" ")[0]
        fields |= {
            "race": first if first in tables.RACES else "human",
            "gold": _about(record, gold // 20),
            "position": diku.POSITIONS.get(position, Position.STANDING),
        }
        sets = _with_race(sets, fields["race"])
    fields["sex"] = record.pick(diku.SEXES, tokens.number("a mob's sex"), "sex", Sex.NEUTRAL)
    fields |= _nature(tokens, record, sets, fields.get("race", ""), number)
    return MobProto(id=number, level=level, foreign=record.foreign, **fields)


def read_rom_mob(tokens: Tokens, number: int, record: SourceRecord) -> MobProto:
    fields = _texts(tokens)
    race = fields["race"] = tables.completed(tokens.keywords(), tables.RACES)
    sets, fields["alignment"] = _flag_line(tokens, record)
    group = tokens.number("a mob's group")
    fields |= _figures(tokens, record)
    for name in _RACIAL_SETS[1:]:
        sets[name] = tokens.flag("a mob's offence, immunities, resistances and weaknesses")
    fields |= _body(tokens, record)
    sets = _with_race(sets, race)
    while tokens.skip("F"):
        name, removed = tokens.word("the name of a set of flags")[:3].lower(), tokens.flag("flags")
        if name in sets:
            sets[name] &= ~removed
        elif name not in ("for", "par"):
            record.unknown("set of flags", name)
    fields |= _nature(tokens, record, sets, race, number)
    if group:
        fields["faction"] = f"group {group}"
    return MobProto(id=number, foreign=record.foreign, **fields)


def resistances(
    record: SourceRecord, sets: Mapping[str, int]
) -> tuple[dict[DamageType, int], list[Any]]:
    """And all that the immunities mean, since some of them are flags here."""
    meanings = {
        name: record.flags(sets.get(name, 0), tables.HARMS, "resistance or weakness")
        for name in tables.RESISTANCES
    }
    percents = {
        harm: percent
        for name, percent in tables.RESISTANCES.items()
        for harm in meanings[name]
        if isinstance(harm, DamageType)
    }
    return percents, meanings["imm"]


def _texts(tokens: Tokens) -> dict[str, Any]:
    return {
        "keywords": tokens.keywords(),
        "name": diku.with_small_article(tokens.name("a mob's short description")),
        "presence": capitalized(tokens.name("a mob's long description")),
        "description": capitalized(tokens.prose("a mob's description")),
    }


def _flag_line(tokens: Tokens, record: SourceRecord) -> tuple[dict[str, int], int]:
    """The sets of flags, and the alignment."""
    expected = "a mob's flags, affects and alignment"
    sets = {"act": tokens.flag(expected), "aff": tokens.flag(expected)}
    record.place = tokens.place
    return sets, record.within(tokens.number(expected), "alignment", -1000, 1000)


def _figures(tokens: Tokens, record: SourceRecord) -> dict[str, Any]:
    expected = "a mob's level, hitroll, and dice for hit points, mana and damage"
    level, hitroll = tokens.numbers(2, expected)
    health, _, damage = (tokens.dice(expected) for _ in range(3))
    attack = tokens.pick(record, tables.ATTACK_WORDS, "attack", "hit")
    against_weapons = tokens.numbers(4, "a mob's four armor classes")[:3]
    level = record.within(level, "level", most=diku.MAX_LEVEL)
    return {
        "level": level,
        # ROM's hitroll is a bonus, on top of the skill that comes with the level.
        "hitroll": level // 2 + hitroll if hitroll else None,
        "armor": 100 - 10 * sum(against_weapons) // 3,
        "health": record.dice(*health, "hit"),
        "damage": record.dice(*damage, "damage"),
        **diku.attack_fields(attack),
    }


def _body(tokens: Tokens, record: SourceRecord) -> dict[str, Any]:
    position = tokens.pick(record, tables.POSITION_WORDS, "position", Position.STANDING)
    tokens.word("a mob's default position")
    sex = tokens.pick(record, tables.SEX_WORDS, "sex", Sex.NEUTRAL)
    gold = _about(record, tokens.number("a mob's wealth"))
    tokens.flag("a mob's form")
    tokens.flag("a mob's parts")
    record.keep("size", tokens.word("a mob's size"))
    tokens.word("a mob's material")
    record.note("a mob's mana, form, parts, size and material have no effect here")
    return {"position": position, "sex": sex, "gold": gold}


def _about(record: SourceRecord, coins: int) -> str:
    """From half of it to half as much again."""
    return record.dice(1, max(coins, 0), max(coins, 0) // 2, "gold")


def _with_race(sets: dict[str, int], race: str) -> dict[str, int]:
    racial = zip(_RACIAL_SETS, tables.RACES.get(race, "").split(","), strict=False)
    return sets | {name: sets.get(name, 0) | letters(flags) for name, flags in racial}


def _nature(
    tokens: Tokens, record: SourceRecord, sets: dict[str, int], race: str, number: int
) -> dict[str, Any]:
    offence = record.flags(sets.get("off", 0), tables.OFFENCES, "offence flag")
    percents, immunities = resistances(record, sets)
    meanings = [*record.flags(sets["act"], tokens.dialect.acts, "mob flag"), *offence, *immunities]
    conditions = only(Condition, record.flags(sets["aff"], tokens.dialect.affects, "affect"))
    traits = (tables.FAST, tables.OWN_RACE, tables.OWN_KIND)
    own_kind = f"mob {number}" if tables.OWN_KIND in offence else ""
    return {
        "flags": only(MobFlag, meanings),
        "behaviors": behaviors_in(meanings),
        "conditions": diku.innate(record, conditions),
        "resistances": percents,
        "skills": tuple(each for each in offence if type(each) is str and each not in traits),
        "attacks": 1.5 if tables.FAST in offence else 1.0,
        "faction": race if tables.OWN_RACE in offence else own_kind,
    }
