"""A record of a `.mob` file."""

import re
from typing import Any

from mudserv.engine.content.prototypes import MobProto
from mudserv.engine.content.terms import Condition, MobFlag, Position, Sex, Stat
from mudserv.importers import diku
from mudserv.importers.circle import tables
from mudserv.importers.circle.dialects import Dialect
from mudserv.importers.circle.lines import Lines, bits
from mudserv.importers.records import SourceRecord, behaviors_in, only

_NUMBER = r"\s*([+-]?[0-9]{1,10})"
_DICE = rf"{_NUMBER}[dD]{_NUMBER}\s*\+?{_NUMBER}"
_FIGURES = re.compile(rf"{_NUMBER}\s{_NUMBER}\s{_NUMBER}\s{_DICE}\s{_DICE}")
_FLAG_LINE = re.compile(r"((?:\S+\s+){8}|(?:\S+\s+){2})([+-]?[0-9]{1,10})\s*([SEse])")

SPECIAL = "special procedure"
"""The key of `foreign` that marks a mob which the game's own code animates."""
UNNAMED = "unknown"


def read_mob(lines: Lines, number: int, record: SourceRecord) -> MobProto:
    texts: dict[str, Any] = {
        "keywords": lines.keywords(),
        "name": diku.with_small_article(lines.name("a mob's short description")),
        "presence": lines.name("a mob's long description"),
        "description": lines.prose("a mob's description"),
    }
    expected = "a mob's flags, affects, alignment and S or E"
    found = _FLAG_LINE.match(lines.data(expected)) or lines.fail(expected)
    record.place = lines.place
    nature = _nature(record, found[1].split(), lines.dialect)
    alignment = record.within(int(found[2]), "alignment", -1000, 1000)
    figures = _figures(lines, record)
    extras = _extras(lines, record) if found[3] in "Ee" else {}
    return MobProto(
        id=number,
        alignment=alignment,
        triggers=tuple(lines.triggers()),
        foreign=record.foreign,
        **(texts | nature | figures | extras),
    )


def read_affects(record: SourceRecord, words: list[str], dialect: Dialect) -> frozenset[Condition]:
    """tbaMUD's bits are one higher, and it shifts only the letters of an older field to suit."""
    shifted = dialect.wide_is_tbamud if words[1:] else dialect.tbamud and "".join(words).isdigit()
    table = tables.TBA_AFFECTS if shifted else tables.AFFECTS
    return only(Condition, record.flags(bits(*words), table, "affect"))


def _nature(record: SourceRecord, words: list[str], dialect: Dialect) -> dict[str, Any]:
    width = len(words) // 2
    acts = bits(*words[:width])
    table = tables.TBA_MOB_FLAGS if width > 1 and dialect.wide_is_tbamud else tables.MOB_FLAGS
    meanings = record.flags(acts, table, "mob flag")
    if acts & 1:
        record.keep(SPECIAL, UNNAMED)
    return {
        "flags": only(MobFlag, meanings),
        "behaviors": behaviors_in(meanings),
        "conditions": diku.innate(record, read_affects(record, words[width:], dialect)),
    }


def _figures(lines: Lines, record: SourceRecord) -> dict[str, Any]:
    expected = "a mob's level, THAC0, armor, hit dice and damage dice"
    found = _FIGURES.match(lines.data(expected)) or lines.fail(expected)
    record.place = lines.place
    level, thac0, armor_class, *dice = map(int, found.groups())
    fighting = {
        "level": record.within(level, "level", most=diku.MAX_LEVEL),
        "hitroll": 20 - thac0,
        "armor": 100 - 10 * armor_class,
        "health": record.dice(dice[0], dice[1], dice[2], "hit"),
        "damage": record.dice(dice[3], dice[4], dice[5], "damage"),
    }
    gold, experience = lines.numbers(2, "a mob's gold and experience")[:2]
    record.place = lines.place
    worth = {"gold": record.dice(0, 0, gold, "gold"), "experience": max(experience, 0)}
    position, _, sex = lines.numbers(3, "a mob's position, default position and sex")[:3]
    record.place = lines.place
    return {
        **fighting,
        **worth,
        "position": record.pick(diku.POSITIONS, position, "position", Position.STANDING),
        "sex": record.pick(diku.SEXES, sex, "sex", Sex.NEUTRAL),
    }


def _extras(lines: Lines, record: SourceRecord) -> dict[str, Any]:
    expected = "`Key: value`, or E to end the mob"
    stats: dict[Stat, int] = {}
    attack = "hit"
    while (line := lines.data(expected)) != "E":
        record.place = lines.place
        if line[0] in "#$":
            lines.fail(expected)
        key, _, value = (part.strip() for part in line.lower().partition(":"))
        if key == "barehandattack":
            attack = record.pick(tables.ATTACKS, lines.number(value, expected), "attack", attack)
        elif key in tables.ATTRIBUTES:
            stats[tables.ATTRIBUTES[key]] = record.within(lines.number(value, expected), key, 3, 25)
        elif key in tables.SAVING_THROWS:
            diku.apply(record, diku.APPLIES, 20, lines.number(value, expected) // 2, stats)
        elif key == "specproc":
            record.foreign[SPECIAL] = value
        elif key == "stradd":
            record.inert("mob key", key, value)
        else:
            record.keep(key, value)
            record.warn(f"unknown mob key {line.partition(':')[0][:40]!r}")
    return {"stats": stats, **diku.attack_fields(attack)}
