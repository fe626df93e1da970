"""Finds plugins, and lets in only as much of each as cannot harm the rest of the game.

What would stop the server from starting, or replace something of the game's own, is found here
and left out. Once admitted, a declaration is isolated as the game's own are: by its turn.
"""

import dataclasses
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Final

from twisted.internet.task import Clock
from twisted.logger import Logger
from twisted.plugin import getPlugins
from twisted.python.failure import Failure
from zope.interface.verify import verifyObject

import mudserv.rules
from mudserv.api import IMudPlugin
from mudserv.app.home import Home
from mudserv.app.settings import Settings, settings_for
from mudserv.app.settings_file import read_settings, template
from mudserv.app.startup.game import without_world
from mudserv.app.startup.protocols import own_protocols, protocols_with
from mudserv.app.startup.rules import RuleChoice, Rules, table_files
from mudserv.engine.dispatch import Command, Dispatcher, grammar
from mudserv.engine.dispatch.grammar import Grammar, Resolver
from mudserv.engine.world import Rights
from mudserv.engine.world.events import Event, Hook, Started
from mudserv.engine.world.rulebook import Declaration, Rulebook, declared_in
from mudserv.engine.world.tables import Table, TableFile, Tables, term_table
from mudserv.engine.world.timers import TimerKind
from mudserv.game.behavior import Behavior
from mudserv.game.display.browser import BrowserModule
from mudserv.game.magic.book import Book, ExtraSpell
from mudserv.game.magic.effect import Effect, effect_step
from mudserv.game.ruleset import RuleSet
from mudserv.game.staff.plugins import PluginReport
from mudserv.game.tuning import classes
from mudserv.server.protocols import ProtocolDeclaration
from mudserv.server.store import Database

_NAMED: Final = {
    Resolver: "resolver",
    TimerKind: "timer",
    Effect: "effect",
    RuleSet: "rule set",
    Table: "table",
    Behavior: "behavior",
    BrowserModule: "browser module",
}

_log = Logger()

OnProblem = Callable[[Exception], None]


class PluginProblem(Exception):
    """Part or all of a plugin is left out. The cause is chained to it."""


def log_problem(problem: Exception) -> None:
    _log.failure("{problem}", Failure(problem.__cause__), problem=problem)


def rules_of(home: Home) -> Rules:
    """Returns what the home's game plays by, with the installed plugins. Changes nothing."""
    choice, plugins, _ = choice_of(home)
    return choice.load(plugins)


def choice_of(home: Home) -> tuple[RuleChoice, list[Declaration], Settings]:
    """Returns the home's choice of rules, what its plugins declare, and its settings."""
    files = table_files(home)
    plugins = installed_plugins(files)
    shape = settings_for(protocols_with(plugins))
    settings = read_settings(home.settings, shape) if home.settings.exists() else Settings()
    return RuleChoice(settings.rules, files), plugins, settings


def installed_plugins(
    files: Iterable[TableFile] = (), *, rehearsal: bool = False
) -> list[Declaration]:
    """What the installed plugins add to a game. Their problems are logged.

    They are not told that a rehearsal has started: what they then do may reach outside the game,
    and if it raises it must cost only itself, and not the restart.
    """
    return [
        each
        for each in admit(getPlugins(IMudPlugin), log_problem, files)
        if not (rehearsal and isinstance(each, Hook) and each.event is Started)
    ]


def admit(
    plugins: Iterable[IMudPlugin], on_problem: OnProblem, files: Iterable[TableFile] = ()
) -> list[Declaration]:
    """Where two plugins clash, the one whose name comes first is kept.

    `files` are the home's tables, whose classes a spell may name.
    """
    in_order = sorted(plugins, key=_name_of)
    if not in_order:
        return []
    inspector = _Inspector(on_problem, Tables(files))
    reports = [inspector.inspect(plugin) for plugin in in_order]
    return [*inspector.admitted, *reports]


def _name_of(plugin: IMudPlugin) -> str:
    return str(getattr(plugin, "name", type(plugin).__name__))


def _names(declared: Declaration) -> set[tuple[str, str]]:
    """What no other declaration may also be called."""
    if isinstance(declared, Command):
        return {("verb", name) for name in (declared.verb, *declared.aliases)}
    if isinstance(declared, ExtraSpell):
        return {("spell", name) for name in (declared.ability.name, *declared.ability.aliases)}
    if isinstance(declared, ProtocolDeclaration):
        return {("setting", declared.name)}
    if kind := _NAMED.get(type(declared)):
        return {(kind, declared.name)}  # type: ignore[attr-defined]
    return set()


class _Inspector:
    def __init__(self, on_problem: OnProblem, tables: Tables) -> None:
        self._on_problem = on_problem
        self.admitted: list[Declaration] = []
        self._own = [grammar.word, grammar.text, grammar.number, *_own_declarations()]
        self._tables = tables
        self._taken = {name for each in self._own for name in _names(each)}
        self._taken |= {("setting", name) for name in Settings.__struct_fields__}

    def inspect(self, plugin: IMudPlugin) -> PluginReport:
        name, before = _name_of(plugin), len(self.admitted)
        problems: list[str] = []
        declared: list[Declaration] = []
        with self._guard(name, "everything", problems):
            verifyObject(IMudPlugin, plugin)
            declared = list({id(each): each for each in plugin.declarations()}.values())
        # Commands and spells last, since they name resolvers and effects.
        for each in sorted(declared, key=lambda each: isinstance(each, Command | ExtraSpell)):
            with self._guard(name, f"one {type(each).__name__}", problems):
                self._admit(each, name)
        report = PluginReport(name, len(self.admitted) - before, tuple(problems))
        _log.info("Plugin {name}: {count} declarations", name=name, count=report.admitted)
        return report

    @contextmanager
    def _guard(self, plugin: str, what: str, problems: list[str]) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as cause:
            problems.append(f"{what}: {type(cause).__name__}: {cause}")
            problem = PluginProblem(f"Left out of the plugin {plugin}, {problems[-1]}")
            problem.__cause__ = cause
            self._on_problem(problem)

    def _admit(self, declared: Declaration, plugin: str) -> None:
        if not isinstance(declared, Declaration):
            raise TypeError(f"{declared!r} is not a declaration")
        if clashes := _names(declared) & self._taken:
            raise ValueError("the {} {!r} is taken".format(*min(clashes)))
        if isinstance(declared, Command):
            # Players' habits come first: `ca` is still `cast` beside a plugin's `cairn`.
            declared = dataclasses.replace(declared, minor=True, topic=plugin)
        if isinstance(declared, ExtraSpell):
            known = {*self._tables[classes], *self._tables.removed(classes)}
            if strange := declared.ability.learned_by.keys() - known:
                raise ValueError(f"there is no class {min(strange)!r}")
        _try_out(declared, Rulebook([*self._own, *self.admitted, declared]), self._tables)
        self._taken |= _names(declared)
        self.admitted.append(declared)


def _try_out(declared: Declaration, rulebook: Rulebook, tables: Tables) -> None:
    """Raise whatever start-up would."""
    match declared:
        case Command(verb=verb, aliases=aliases):
            if any(name.split() != [name.lower()] for name in (verb, *aliases)):
                raise ValueError(f"the verb {verb!r} and its aliases must be lower-case words")
            Grammar(declared.pattern, {each.name: each for each in rulebook.all(Resolver)})
        case Hook(event=event) if not (isinstance(event, type) and issubclass(event, Event)):
            raise TypeError(f"{event!r} is not a kind of event")
        case ExtraSpell(ability):
            effects = {each.name: each for each in rulebook.all(Effect)}
            for written in ability.effects:
                _, settings = effect_step(effects, ability.name, written, tables[term_table])
                for _, problem in tables[term_table].problems((ability, settings)):
                    raise ValueError(problem)
        case ProtocolDeclaration():
            template(settings_for([declared]))
    for protocol in rulebook.all(ProtocolDeclaration):
        if protocol.check is not None:
            protocol.check(declared, rulebook)


def _own_declarations() -> list[Declaration]:
    """Returns those of a game with no world, since some verbs are made only when a game is.

    Its tables are the bundled ones, because the home's may name what a plugin declares.
    """
    with closing(Database()) as database:
        database.upgrade()
        world = without_world(database, Clock(), log_problem).world
    verbs = world.part(Dispatcher).verbs(~Rights(0)).commands
    return [
        *[each for each in world.rulebook.all(Declaration) if not isinstance(each, Command)],
        *[each for each in verbs if not each.minor],  # A plugin may take a social's name.
        *own_protocols(),
        *map(ExtraSpell, world.part(Book).all.values()),
        *Rulebook(declared_in(mudserv.rules)).all(RuleSet),
    ]
