"""Races, and whatever else a character is given by their answers at creation."""

from collections.abc import Mapping
from typing import ClassVar, Final

from mudserv.engine.content.fields import Record
from mudserv.engine.content.terms import Condition, DamageType, Stat
from mudserv.engine.world import Facet, Player, World
from mudserv.engine.world.tables import Table


class Origin(Record, frozen=True, kw_only=True):
    """A race, or an option of one of the questions in `creation.toml`.

    It gives once, at creation, so nothing is lost when the entry is changed or removed.
    """

    summary: str = ""
    stats: dict[Stat, int] = {}
    """Added to their own."""
    conditions: frozenset[Condition] = frozenset()
    resistances: dict[DamageType, int] = {}
    skills: dict[str, int] = {}
    """The proficiency with which they start."""


class WrittenQuestion(Record, frozen=True, kw_only=True):
    label: str = ""
    options: dict[str, Origin] = {}


class Creation(Record, frozen=True, kw_only=True):
    order: tuple[str, ...] = ()
    questions: dict[str, WrittenQuestion] = {}


races: Final = Table("races", dict[str, Origin])
creation_table: Final = Table("creation", Creation)


class Answered(Facet):
    """The answers that have no field of `Player`, as class and pronouns have."""

    key: ClassVar[str] = "answered"

    answers: dict[str, str] = {}


def answers_of(player: Player) -> Mapping[str, str]:
    """Returns what they chose at creation, by each question's key."""
    return player.facet(Answered).answers if player.has(Answered) else {}


def race_of(world: World, player: Player) -> str:
    """One who was never asked is of the first race. Returns "" in a game that has none."""
    return answers_of(player).get("race") or next(iter(races(world)), "")


def origins_of(world: World, player: Player) -> list[Origin]:
    """Returns the entries that they chose, as far as the rules still have them."""
    tables = {key: each.options for key, each in creation_table(world).questions.items()}
    tables["race"] = races(world)
    found = [tables.get(key, {}).get(answer) for key, answer in answers_of(player).items()]
    return [origin for origin in found if origin is not None]


def inborn_bonus(world: World, player: Player, stat: Stat) -> int:
    return sum(origin.stats.get(stat, 0) for origin in origins_of(world, player))
