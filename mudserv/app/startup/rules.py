"""Puts one game's rules together: its declarations, its rule set and its tables."""

import pkgutil
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import Final

from msgspec import Struct

import mudserv.building.commands
import mudserv.game
import mudserv.networks
import mudserv.rules
import mudserv.scripting
from mudserv.app.home import Home
from mudserv.app.problem import OperatorError
from mudserv.engine.content.problems import Unreadable
from mudserv.engine.content.toml_reading import hint
from mudserv.engine.world.rulebook import Declaration, Rulebook, declared_in, service_modules
from mudserv.engine.world.tables import TableFile, Tables, completed, files_in, term_table
from mudserv.game.ruleset import RuleSet
from mudserv.server.accounts import names
from mudserv.server.store import orphaned_items

STANDARD: Final = "standard"


class Rules(Struct, frozen=True):
    rule_set: RuleSet
    rulebook: Rulebook
    tables: Tables
    own_files: tuple[TableFile, ...]
    """The home's layer of the tables."""


class RuleChoice(Struct, frozen=True):
    """A rule set by its name, and the files to lay over its tables."""

    name: str = STANDARD
    files: tuple[TableFile, ...] = ()

    def load(self, extra: Iterable[Declaration] = ()) -> Rules:
        """`extra` is what plugins declare. A mistake in a table raises `OperatorError`."""
        extra = list(extra)
        offered = rule_sets(extra, likely=self.name)
        rule_set = next((each for each in offered if each.name == self.name), None)
        if rule_set is None:
            choices = hint(self.name, [each.name for each in rule_sets(extra)])
            raise OperatorError(f"there is no rule set {self.name!r}: {choices}")
        declarations = [
            *_declared_by_features(),
            *rule_set.declarations,
            *extra,
            *declared_in(names, orphaned_items),
            term_table,
        ]
        try:
            own = [file for folder in rule_set.tables for file in files_in(folder)]
            tables = Tables([*own, *self.files])
            # What ships is checked by a test, and not at every start.
            rulebook = completed(declarations, tables, check=bool(extra or self.files))
            return Rules(rule_set, rulebook, tables, self.files)
        except Unreadable as mistake:
            raise OperatorError(mistake) from None


@cache
def _declared_by_features() -> tuple[Declaration, ...]:
    packages = (
        mudserv.game,
        mudserv.scripting,
        mudserv.building.commands,
        *service_modules(mudserv.networks),
    )
    return tuple(declared_in(*packages))


def rule_sets(plugins: Iterable[Declaration], likely: str = "") -> Iterator[RuleSet]:
    """Each of our packages is loaded when its turn comes, and the one named `likely` is first."""
    packages = [found.name for found in pkgutil.iter_modules(mudserv.rules.__path__)]
    for name in sorted(packages, key=lambda name: name != likely):
        yield from Rulebook(declared_in(import_module(f"mudserv.rules.{name}"))).all(RuleSet)
    yield from Rulebook(plugins).all(RuleSet)


def table_files(home: Home) -> tuple[TableFile, ...]:
    try:
        return tuple(files_in(home.rules))
    except Unreadable as mistake:
        raise OperatorError(mistake) from None
