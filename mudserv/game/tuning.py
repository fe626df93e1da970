"""The numbers behind fighting and advancement, from `combat.toml` and `classes.toml`."""

from functools import cache
from typing import NamedTuple

from mudserv.engine.content.bundled import bundled_rules
from mudserv.engine.content.fields import Dice, Record
from mudserv.engine.content.terms import Position, Stat


class Curve(NamedTuple):
    constant: float
    linear: float
    square: float

    def at(self, level: int) -> float:
        return self.constant + (self.linear + self.square * level) * level


class MobTuning(Record, frozen=True):
    health: Curve
    damage: Curve
    armor: Curve
    hitroll: Curve
    experience: Curve
    stated_experience_cap: float
    idle_seconds: float
    wander_percent: int
    skill_percent: int
    spell_power: float
    ignores_levels_above: int
    flee_below_percent: int
    grudge_seconds: float


class ProgressTuning(Record, frozen=True):
    top_level: int
    kills_per_level: Curve
    level_gap: float
    group_bonus: float
    practices_per_level: int
    trains_per_level: int
    novice_percent: int
    practiced_percent: int
    top_attribute: int
    trained_points: int


class FightingTuning(Record, frozen=True):
    round_seconds: float
    hit_percent: int
    hit_percent_per_level: float
    armor_per_percent: float
    least_hit_percent: int
    most_hit_percent: int
    bare_hands: Dice
    flee_percent: int
    save_percent: int


class RecoveryTuning(Record, frozen=True):
    seconds: float
    percent: float
    positions: dict[Position, float]


class DeathTuning(Record, frozen=True):
    free_until_level: int
    experience_lost: float
    mob_corpse_seconds: float
    player_corpse_seconds: float


class Tuning(Record, frozen=True):
    mobs: MobTuning
    progress: ProgressTuning
    fighting: FightingTuning
    recovery: RecoveryTuning
    death: DeathTuning
    repertoires: dict[str, dict[str, int]]


class CharacterClass(Record, frozen=True):
    summary: str
    prime: Stat
    attributes: dict[Stat, int]
    figures: dict[Stat, Curve]
    learns: dict[str, int]


@cache
def tuning() -> Tuning:
    return bundled_rules("combat", Tuning)


@cache
def classes() -> dict[str, CharacterClass]:
    return bundled_rules("classes", dict[str, CharacterClass])


def class_named(name: str) -> CharacterClass:
    """The default stands in for a class that the operator has since removed."""
    known = classes()
    return known.get(name) or next(iter(known.values()))
