"""A record of a `.mob` file."""

import re
from typing import Any, Final

from msgspec import Struct

from mudserv.engine.content.prototypes import MobProto
from mudserv.engine.content.terms import Condition, MobFlag, Position, Sex, Stat
from mudserv.importers import diku
from mudserv.importers.circle.applies import apply_named
from mudserv.importers.circle.heads import Head, pick, read_head
from mudserv.importers.circle.layouts import bits, leading_numbers
from mudserv.importers.circle.lines import Context, Lines
from mudserv.importers.circle.programs import Program, read_programs
from mudserv.importers.meanings import meaning
from mudserv.importers.records import MAX_NUMBER, SourceRecord, behaviors_in, only

SPECIAL: Final = "special procedure"
"""The key of `foreign` that marks a mob which the game's own code animates."""
UNNAMED: Final = "unknown"

_KEY = re.compile(r"([A-Za-z][\w -]{0,39}+)\s*+:\s*+([^~]*+)")
_KEY_OR_END = re.compile(rf"E|>.*|{_KEY.pattern}")
_SCRIPT = re.compile(r">.*|T\s*[0-9][^~]*")
_ATTRIBUTES: Final = ("str", "int", "wis", "dex", "con", "cha")
_SAVING_THROWS: Final = ("savingpara", "savingrod", "savingpetri", "savingbreath", "savingspell")
_BY_LEVEL: Final = "ANBL"
"""SillyMUD's forms of mob, whose hit points are one die for each level and a bonus."""
_CURED: Final = frozenset((Condition.POISONED, Condition.ASLEEP))
"""tbaMUD takes these from a mob that it converts from an older format."""


class MobParts(Struct):
    attack: str = "hit"
    stats: dict[Stat, int] = {}
    triggers: list[int] = []
    programs: list[Program] = []

    def add_scripts(self, lines: Lines, line: str) -> bool:
        """Returns whether any start at `line`, which is the next."""
        triggers, programs = lines.triggers(), read_programs(lines) if line[0] == ">" else []
        self.triggers += triggers
        self.programs += programs
        return bool(triggers or programs)

    def add_key(self, context: Context, record: SourceRecord, name: str, value: str) -> None:
        key, numbers = name.lower(), leading_numbers(value)
        if key == "specproc":
            record.foreign[SPECIAL] = value
        elif numbers and key == "barehandattack":
            self.attack = pick(context, record, "attacks", numbers[0], "hit")
        elif numbers and key in _ATTRIBUTES:
            self.stats[meaning("applies", key)] = record.within(numbers[0], key, 3, 25)
        elif numbers and key in _SAVING_THROWS:
            diku.apply(record, {0: apply_named(key)}, 0, numbers[0], self.stats)
        elif numbers and key == "stradd":
            self.stats[Stat.STRENGTH_PERCENT] = record.within(numbers[0], key, 0, 100)
        elif value.strip("0 "):
            record.pass_over(key, value, f"unknown mob key {name!r}")


def read_mob(lines: Lines, record: SourceRecord) -> tuple[Head, MobParts]:
    head, parts = read_head(lines, "mob", record), MobParts()
    form, _ = head.figures.get("form", ((), None))
    ends_in_e = form in (("E",), ("e",))
    while (line := lines.within()) and not (line == "E" and form):
        if line == "E":  # A fork that gives its mobs no form may end each key with one.
            lines.skip()
        elif found := _KEY.fullmatch(line):
            lines.skip()
            record.place = lines.place
            parts.add_key(lines.context, record, found[1].rstrip(), found[2])
        elif not (
            parts.add_scripts(lines, line) or (ends_in_e and lines.pass_over(record, _KEY_OR_END))
        ):
            break
    if line == "E":
        lines.skip()
    while line := lines.within():
        if not (parts.add_scripts(lines, line) or lines.pass_over(record, _SCRIPT)):
            break
    return head, parts


def make_mob(
    context: Context, number: int, record: SourceRecord, head: Head, parts: MobParts
) -> MobProto:
    fields: dict[str, Any] = {
        "keywords": head.keywords(),
        "name": diku.with_small_article(head.name("name")),
        "presence": head.name("presence"),
        "description": head.prose("description"),
        **_nature(context, record, head),
        **_figures(record, head),
        "position": head.term("position", "positions", Position.STANDING),
        "sex": head.term("sex", "sexes", Sex.NEUTRAL),
        **diku.attack_fields(head.term("attack", "attacks", parts.attack)),
    }
    if context.unlisted(fields["presence"]):
        fields["flags"] |= {MobFlag.UNLISTED}
    head.finish()
    return MobProto(
        id=number,
        stats=parts.stats,
        triggers=tuple(parts.triggers),
        foreign=record.foreign,
        **fields,
    )


def read_affects(context: Context, record: SourceRecord, head: Head) -> frozenset[Condition]:
    if not (words := head.words("affects")) or not bits(*words):
        return only(Condition, ())
    shift = context.dialect.shifts_narrow_affects and len(words) == 1 and not words[0].isdigit()
    return only(Condition, record.flags(bits(*words) << shift, context.tables["affects"], "affect"))


def _nature(context: Context, record: SourceRecord, head: Head) -> dict[str, Any]:
    words, _ = head.figures.get("flags", ((), None))
    if bits(*words) & 1 and context.dialect.tables["mob_flags"].get("0") == "spec":
        record.foreign.setdefault(SPECIAL, UNNAMED)
    meanings = head.flags("flags", "mob_flags")
    affects, _ = head.figures.get("affects", ((), None))
    is_converted = context.dialect.shifts_narrow_affects and len(affects) == 1
    conditions = read_affects(context, record, head)
    return {
        "flags": only(MobFlag, meanings),
        "behaviors": behaviors_in(meanings),
        "conditions": diku.innate(record, conditions - _CURED if is_converted else conditions),
        "alignment": record.within(head.number("alignment", 0), "alignment", -1000, 1000),
    }


def _figures(record: SourceRecord, head: Head) -> dict[str, Any]:
    """A figure that is absent, or that is 0 because the game works it out, follows the level."""
    form = "".join(head.words("form"))
    level = record.within(head.number("level", 1), "level", most=diku.MAX_LEVEL)
    thac0, armor_class = head.number("thac0", None), head.number("armor", None)
    health, damage = head.dice("health"), head.dice("damage")
    if health and health.isdigit() and form and form in _BY_LEVEL:
        health = record.dice(level, 8, int(health), "health")
    if health == "0":
        health, damage = None, None if damage == "0" else damage
    experience = head.number("experience", None)
    return {
        "level": level,
        "hitroll": None if thac0 is None else 20 - record.within(thac0, "THAC0", -MAX_NUMBER),
        "armor": None
        if armor_class is None
        else 100 - 10 * record.within(armor_class, "armor", -MAX_NUMBER),
        "health": health,
        "damage": damage,
        "gold": head.dice("gold") or "0",
        "experience": None
        if experience is None
        else record.within(max(experience, 0), "experience"),
    }
