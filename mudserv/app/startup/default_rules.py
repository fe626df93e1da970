"""The rule set of a home whose settings name none."""

from collections.abc import Iterable
from pathlib import Path
from typing import Final

from mudserv.app.home import Home
from mudserv.app.settings import Settings
from mudserv.app.startup.identity import WORLD_FACT, Identity
from mudserv.app.startup.rules import STANDARD, rule_sets
from mudserv.app.startup.worlds import dialect_of, show_progress
from mudserv.engine.world.rulebook import Declaration
from mudserv.importers import read_world
from mudserv.server.store.database import fact_in

RULES_FACT: Final = "rules"
"""Where the database keeps the name of the rule set with which its game began."""


def rule_set_name(
    home: Home, settings: Settings, plugins: Iterable[Declaration], cache: Path | None = None
) -> str:
    """A game keeps the rules that it began with, and a new one takes its world's family's."""
    if settings.rules:
        return settings.rules
    with home.database_problems():
        if home.has_database and (kept := fact_in(home.database, RULES_FACT, str)):
            return kept
        if home.has_database and fact_in(home.database, WORLD_FACT, Identity) is not None:
            return STANDARD
    if not (settings.world and settings.game):
        return STANDARD
    path, dialect = home.path / settings.world, dialect_of(home, settings)
    dialect = read_world(path, dialect, cache=cache, progress=show_progress).dialect
    return next((each.name for each in rule_sets(plugins) if dialect in each.dialects), STANDARD)
