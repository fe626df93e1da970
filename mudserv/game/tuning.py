"""The numbers behind fighting and advancement, from `combat.toml` and `classes.toml`."""

from typing import Annotated, Final, Literal, NamedTuple

from msgspec import Meta

from mudserv.engine.content.fields import Dice, Record, Seconds
from mudserv.engine.content.terms import Condition, DamageType, ItemKind, Position, Stat
from mudserv.engine.world.tables import Table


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
    idle_seconds: Seconds
    wander_percent: int
    skill_percent: int
    spell_power: float
    ignores_levels_above: int
    flee_below_percent: int
    grudge_seconds: Seconds


class ProgressTuning(Record, frozen=True):
    top_level: Annotated[int, Meta(ge=1, le=1000)]
    kills_per_level: Curve
    level_gap: float
    group_bonus: float
    practices_per_level: int
    trains_per_level: int
    novice_percent: int
    practiced_percent: int
    top_attribute: int
    trained_points: int
    level_restores: bool
    losses_stop_at_level: bool


class FightingTuning(Record, frozen=True):
    round_seconds: Seconds
    hit_percent: int
    hit_percent_per_level: float
    armor_per_percent: Annotated[float, Meta(gt=0)]
    least_hit_percent: int
    most_hit_percent: int
    bare_hands: Dice
    bare_attack: str
    plain_attacks: dict[str, DamageType]
    opening_lag: float
    flee_percent: int
    save_percent: int
    fizzle_provokes: bool
    roused_position: Position
    device_lag: dict[ItemKind, float]


class RecoveryTuning(Record, frozen=True):
    seconds: Seconds
    percent: float
    positions: dict[Position, float]
    ailment_seconds: Seconds
    ailments_kill: bool
    ailments: dict[Condition, float]


class DeathTuning(Record, frozen=True):
    free_until_level: int
    experience_lost: float
    position: Position
    keeps_coins: bool
    lingering: frozenset[Literal["player", "mob"]]
    bleeding: tuple[float, float]
    mob_corpse_seconds: Seconds
    player_corpse_seconds: Seconds


class Tuning(Record, frozen=True):
    mobs: MobTuning
    progress: ProgressTuning
    fighting: FightingTuning
    recovery: RecoveryTuning
    death: DeathTuning
    repertoires: dict[str, dict[str, int]]


class CharacterClass(Record, frozen=True):
    summary: str = ""
    prime: Stat | None = None
    attributes: dict[Stat, int] = {}
    figures: dict[Stat, Curve] = {}
    learns: dict[str, int] = {}


tuning: Final = Table("combat", Tuning)
classes: Final = Table("classes", dict[str, CharacterClass])
