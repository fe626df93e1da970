"""The parts of the game that its rules can leave out, each with its commands and help."""

from typing import Final

from mudserv.engine.content.fields import Record
from mudserv.engine.world import World
from mudserv.engine.world.tables import Table, Tables, term_table
from mudserv.game.tuning import classes


class Feature(Record, frozen=True, kw_only=True):
    commands: tuple[str, ...] = ()
    """Verbs or aliases. One that a game does not have is no mistake."""
    help: tuple[str, ...] = ()
    """General topics, by their first keyword."""


class Features(Record, frozen=True, kw_only=True):
    without: tuple[str, ...] = ()
    features: dict[str, Feature] = {}


feature_table: Final = Table("features", Features)


def left_out(tables: Tables) -> frozenset[str]:
    """A game also lacks `classes` if it has none, and the feature of a stat that it has removed."""
    empty = () if tables[classes] else ("classes",)
    removed = tables.removed(term_table, "stats") - tables[term_table].stats.keys()
    return frozenset({*tables[feature_table].without, *empty, *removed})


def missing_features(tables: Tables) -> list[Feature]:
    gone = left_out(tables)
    return [each for name, each in tables[feature_table].features.items() if name in gone]


def _left_out(world: World) -> frozenset[str]:
    return left_out(world.tables)


def has(world: World, feature: str) -> bool:
    return feature not in world.part(_left_out)
