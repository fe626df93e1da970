"""The parts of the game that its rules can leave out, each with its commands and help."""

from collections.abc import Iterator
from typing import Final

from mudserv.engine.content.fields import Record
from mudserv.engine.content.toml_reading import hint
from mudserv.engine.dispatch.overrides import RemovedVerb
from mudserv.engine.world import World
from mudserv.engine.world.rulebook import Rulebook
from mudserv.engine.world.tables import Mistake, Table, Tables, from_tables, table_check, term_table
from mudserv.game.tuning import classes


class Feature(Record, frozen=True, kw_only=True):
    commands: tuple[str, ...] = ()
    """Verbs or aliases. One that a game does not have is no mistake."""
    help: tuple[str, ...] = ()
    """General topics, by their first keyword."""


class Features(Record, frozen=True, kw_only=True):
    without: tuple[str, ...] = ()
    without_commands: tuple[str, ...] = ()
    """Single verbs or aliases, of any feature."""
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


@from_tables
def remove_their_commands(tables: Tables) -> list[RemovedVerb]:
    verbs = [verb for each in missing_features(tables) for verb in each.commands]
    verbs += tables[feature_table].without_commands  # A table check has found any misspelling.
    return [RemovedVerb(verb, optional=True) for verb in verbs]


@table_check
def check_features(tables: Tables, rulebook: Rulebook) -> Iterator[Mistake]:
    table = tables[feature_table]
    for index, name in enumerate(table.without):
        if name not in table.features:
            message = f"there is no feature {name!r}: {hint(name, list(table.features))}"
            yield Mistake(feature_table, ("without", index), message)
        elif name == "classes" and tables[classes]:
            message = 'write `remove = ["*"]` in classes.toml'
            yield Mistake(feature_table, ("without", index), message)
        elif name in tables[term_table].stats:
            message = f'write `remove = ["stats.{name}"]` in terms.toml'
            yield Mistake(feature_table, ("without", index), message)
