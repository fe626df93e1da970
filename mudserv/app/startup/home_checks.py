"""Checks a home against what is asked of it, before anything in it is changed."""

from typing import Final

from msgspec import Struct

from mudserv.app.home import Home
from mudserv.app.operations.opening import open_database
from mudserv.app.problem import OperatorError
from mudserv.app.restart.environment import RestartEnvironment
from mudserv.app.settings import Settings, settings_for
from mudserv.app.settings_file import read_settings
from mudserv.app.startup.default_rules import RULES_FACT, rule_set_name
from mudserv.app.startup.game import NO_WORLD
from mudserv.app.startup.identity import WORLD_FACT, Identity
from mudserv.app.startup.options import Options
from mudserv.app.startup.plugins import plugins_of
from mudserv.app.startup.protocols import protocols_with
from mudserv.app.startup.rules import RuleChoice, Rules, table_files
from mudserv.app.startup.worlds import open_world
from mudserv.engine.content.zone import WorldSource
from mudserv.engine.text import markup, printable
from mudserv.engine.world.rulebook import Declaration
from mudserv.engine.world.tables import term_table
from mudserv.importers import Reading
from mudserv.server.store import Database
from mudserv.server.store.batch import Batch
from mudserv.server.store.database import format_of
from mudserv.server.store.schema import MIGRATIONS

_BENCHMARK_FACT: Final = "benchmark"
_DEFAULT_NAME: Final = "mudserv"
_LOCK_PATIENCE: Final = 1.5
"""Seconds. A monitor's `mudserv status` holds a stopped home for a moment."""


class CheckedHome(Struct, frozen=True):
    """A locked home, and all that is to be served from it."""

    home: Home
    plugins: list[Declaration]
    settings: Settings
    rules: Rules
    benchmark: bool
    database: Database
    reading: Reading | None
    """None when there is no game."""
    new_facts: dict[str, object]
    """What `commit` is to tell the database."""

    @property
    def source(self) -> WorldSource:
        return self.reading.source if self.reading else NO_WORLD

    @property
    def name(self) -> str:
        name = self.settings.name or markup.strip(self.source.manifest.name)
        return printable(name).strip() or _DEFAULT_NAME

    def commit(self) -> None:
        """Bind the home to its world and purpose, once the start can no longer fail."""
        if self.new_facts:
            self.database.commit(Batch(facts=self.new_facts))
        else:  # A commit would wait for the disk five times.
            self.database.check_writable()


def open_home(home: Home, options: Options, environment: RestartEnvironment) -> CheckedHome:
    home.create()
    home.lock_descriptor = environment.lock
    if environment.lock is None:
        home.lock(_LOCK_PATIENCE)
    files = table_files(home)
    plugins = plugins_of(home, files, rehearsal=environment.rehearsal)
    settings = options.over(read_settings(home.settings, settings_for(protocols_with(plugins))))
    rule_set = rule_set_name(home, settings, plugins, home.world_cache)
    rules = RuleChoice(rule_set, files).load(plugins)
    benchmark = bool(options["benchmark"])
    if benchmark and settings.public:
        raise OperatorError("--benchmark is for loopback only, and cannot be public")
    if environment.rehearsal and format_of(home.database) < len(MIGRATIONS):
        raise OperatorError("the new code must upgrade the database: stop and start")
    database = open_database(home)
    was_benchmark = database.fact(_BENCHMARK_FACT, bool)
    if was_benchmark and not benchmark:
        raise OperatorError(f"the home {home} is a benchmark's, with weak passwords: use another")
    if benchmark and was_benchmark is False:
        raise OperatorError(f"the home {home} holds a real game: give --benchmark a new one")
    facts: dict[str, object] = {_BENCHMARK_FACT: benchmark} if was_benchmark is None else {}
    reading = None
    if settings.game:
        known = database.fact(WORLD_FACT, Identity)
        reading, identity = open_world(home, settings, rules.tables[term_table], known)
        if known is None:
            facts[RULES_FACT] = rules.rule_set.name
        if identity != known:
            facts[WORLD_FACT] = identity
    return CheckedHome(home, plugins, settings, rules, benchmark, database, reading, facts)
