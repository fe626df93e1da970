"""The shape of `circle.toml`."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Final, TypeVar

from msgspec import Meta

from mudserv.engine.content.fields import Count, Positive, Record
from mudserv.engine.content.terms import Stat
from mudserv.engine.world.tables import Table

T = TypeVar("T")

Row = Annotated[tuple[int, ...], Meta(min_length=1)]


def at(row: Sequence[int], index: int) -> int:
    """Whatever lies beyond either end of a row has the figure at that end."""
    return row[max(0, min(index, len(row) - 1))]


def reached(steps: Mapping[int, T], level: int) -> T:
    """The entry of the highest step that the level has reached, or else of the lowest."""
    return steps[max((each for each in steps if each <= level), default=min(steps))]


class Practice(Record, frozen=True):
    """What one session adds, and how far sessions go."""

    least: Count
    most: Count
    top: Count


class Growth(Record, frozen=True, kw_only=True):
    """One class."""

    rolls: tuple[Stat, ...]
    health: tuple[Count, Count]
    moves: tuple[Count, Count]
    caster: bool = False
    """It gains mana and more sessions, and regains mana faster and health more slowly."""
    exceptional_strength: bool = False
    practice: Practice
    begins_with: dict[str, Count] = {}
    thac0: Row
    experience: Row
    saves: dict[Stat, Row]


class Strength(Record, frozen=True):
    hitroll: Row
    damroll: Row
    carries: Row
    wields: Row


class Attributes(Record, frozen=True):
    armor_by_dexterity: Row
    health_by_constitution: Row
    learning_by_intelligence: Row
    practices_by_wisdom: Row


class Discount(Record, frozen=True):
    by: Count
    to: Count


class Figures(Record, frozen=True, kw_only=True):
    most_harm: Positive
    most_gain: Count
    most_loss: Count
    most_stolen: Count
    initiative: bool
    ordinary_class: str
    backstab: Annotated[dict[int, int], Meta(min_length=1)]
    mob_spells: Annotated[dict[int, str], Meta(min_length=1)]
    recovery: dict[Stat, tuple[int, int, int, int, int, int, int]]
    strength: Strength
    attributes: Attributes
    deftness: dict[str, Row]
    cheaper: dict[str, Discount]
    classes: dict[str, Growth]

    def __post_init__(self) -> None:
        if self.ordinary_class not in self.classes:
            raise ValueError(f"ordinary_class: there is no [classes.{self.ordinary_class}]")


figures: Final = Table("circle", Figures)
