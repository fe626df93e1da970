"""Finds plugins, and lets in only as much of each as cannot harm the rest of the game.

What would stop the server from starting is found here, and left out.
Once admitted, a declaration is isolated as the game's own are: by its turn.
"""

import importlib
import inspect
import traceback
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from msgspec import structs
from twisted.logger import Logger
from twisted.plugin import getPlugins
from twisted.python.failure import Failure
from zope.interface.verify import verifyObject

import mudserv.rules
from mudserv.api import IMudPlugin
from mudserv.app.home import Home
from mudserv.app.problem import OperatorError
from mudserv.app.settings import Settings, settings_for
from mudserv.app.settings_file import read_settings, template
from mudserv.app.startup.default_rules import rule_set_name
from mudserv.app.startup.home_plugins import plugins_in
from mudserv.app.startup.protocols import own_protocols, protocols_with
from mudserv.app.startup.rules import RuleChoice, Rules, table_files
from mudserv.engine.dispatch import Command, grammar
from mudserv.engine.dispatch.grammar import Grammar, Resolver
from mudserv.engine.dispatch.overrides import RemovedVerb
from mudserv.engine.world.events import Event, Hook, Started
from mudserv.engine.world.rulebook import Declaration, Rulebook, declared_in
from mudserv.engine.world.tables import Table, TableFile, Tables, term_table
from mudserv.engine.world.timers import TimerKind
from mudserv.game.behavior import Behavior
from mudserv.game.communication.channels import ExtraChannel
from mudserv.game.display.browser import BrowserModule
from mudserv.game.magic.book import ORIGINAL, ExtraSpell
from mudserv.game.magic.effect import Effect, effect_step
from mudserv.game.ruleset import RuleSet
from mudserv.game.staff.plugins import PluginProblem, PluginReport
from mudserv.game.table_checks import channel_mistakes
from mudserv.game.tuning import classes
from mudserv.server.protocols import ProtocolDeclaration

_NAMED: Final[dict[type, str]] = {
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


def log_problem(problem: Exception) -> None:
    _log.failure("{problem}", Failure(problem.__cause__), problem=problem)


def rules_of(home: Home) -> Rules:
    """Returns what the home's game plays by, with its plugins. Changes nothing."""
    choice, plugins, _ = choice_of(home)
    return choice.load(plugins)


def choice_of(home: Home) -> tuple[RuleChoice, list[Declaration], Settings]:
    """Returns the home's choice of rules, what its plugins declare, and its settings."""
    files = table_files(home)
    plugins = plugins_of(home, files)
    settings = settings_of(home, plugins)
    return RuleChoice(rule_set_name(home, settings, plugins), files), plugins, settings


def settings_of(home: Home, plugins: Iterable[Declaration]) -> Settings:
    shape = settings_for(protocols_with(plugins))
    return read_settings(home.settings, shape) if home.settings.exists() else Settings()


def plugins_of(
    home: Home, files: Iterable[TableFile], *, rehearsal: bool = False
) -> list[Declaration]:
    """What the installed plugins and the home's own add to a game. Their problems are logged.

    A mistake in the home's own calls off a restart, so that the game goes on as it was.
    No plugin is told that a rehearsal has started: what it then does may reach outside the game,
    and if it raises it must cost only itself, and not the restart.
    """
    own = plugins_in(home.plugins) if home.trusted else []
    admitted = admit([*getPlugins(IMudPlugin), *own], log_problem, files)
    if not rehearsal:
        return admitted
    for report in Rulebook(admitted).all(PluginReport):
        if report.problems and any(report.name == each.name for each in own):
            raise OperatorError(f"the plugin {report.name}, {report.problems[0]}")
    return [each for each in admitted if not (isinstance(each, Hook) and each.event is Started)]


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


def _name(declared: Declaration) -> tuple[str, str] | None:
    """What no other plugin's declaration may also be called."""
    match declared:
        case Command(replaces=True) | ExtraSpell(replaces=True) | Behavior(replaces=True):
            return None
        case Command(verb=verb) | ExtraChannel(name=verb):
            return "verb", verb
        case ExtraSpell(ability):
            return "spell", ability.name
        case ProtocolDeclaration(name=name):
            return "setting", name
    kind = _NAMED.get(type(declared))
    return (kind, declared.name) if kind else None  # type: ignore[attr-defined]


def _set_apart(
    declared: list[Declaration], plugin: str, games: Container[object]
) -> list[Declaration]:
    """Renames an effect that has the name of one of the game's, and the plugin's uses of it."""
    clashing = [each for each in declared if isinstance(each, Effect) and _name(each) in games]
    names = {each.name: f"{plugin}.{each.name}" for each in clashing}

    def renamed(each: Declaration) -> Declaration:
        if isinstance(each, Effect) and each.name in names:
            return structs.replace(each, name=names[each.name])
        if isinstance(each, ExtraSpell) and names:
            steps = tuple(
                step | {"effect": names.get(step.get("effect", ""), step.get("effect"))}
                for step in each.ability.effects
            )
            return structs.replace(each, ability=structs.replace(each.ability, effects=steps))
        return each

    return list(map(renamed, declared))


def _described(cause: BaseException) -> str:
    """With the last line of a plugin's own code that it passed through."""
    frames = traceback.extract_tb(cause.__traceback__)
    ours = (str(Path(mudserv.__file__).parent), str(Path(importlib.__file__).parent), "<")
    theirs = [each for each in frames if not each.filename.startswith(ours)]
    where = f" {_place(theirs[-1].filename, theirs[-1].lineno)}" if theirs else ""
    return f"{type(cause).__name__}: {cause}{where}"


def _place(file: str, line: int | None) -> str:
    return f"({Path(file).name}, line {line})"


class _Inspector:
    def __init__(self, on_problem: OnProblem, tables: Tables) -> None:
        self._on_problem = on_problem
        self.admitted: list[Declaration] = []
        self._own = [grammar.word, grammar.text, grammar.number, *_own_declarations()]
        self._tables = tables
        self._seen: dict[int, Declaration] = {id(each): each for each in self._own}
        # A plugin's verb, spell or behavior wins its name from the game's own.
        self._taken = {
            _name(each) for each in self._own if not isinstance(each, Command | Behavior)
        }
        self._games = frozenset(self._taken)
        self._taken |= {("setting", name) for name in Settings.__struct_fields__}

    def inspect(self, plugin: IMudPlugin) -> PluginReport:
        name, before = _name_of(plugin), len(self.admitted)
        problems: list[str] = []
        declared: list[Declaration] = []
        with self._guard(name, "everything", problems):
            verifyObject(IMudPlugin, plugin)
            # One that a module imports from another, of any plugin, is still one.
            fresh = {id(each): each for each in plugin.declarations() if id(each) not in self._seen}
            self._seen |= fresh
            declared = _set_apart(list(fresh.values()), name, self._games)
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
            problems.append(f"{what}: {_described(cause)}")
            problem = PluginProblem(f"Left out of the plugin {plugin}, {problems[-1]}")
            problem.__cause__ = cause
            self._on_problem(problem)

    def _admit(self, declared: Declaration, plugin: str) -> None:
        if not isinstance(declared, Declaration):
            raise TypeError(f"{declared!r} is not a declaration")
        if (name := _name(declared)) and name in self._taken:
            raise ValueError("the {} {!r} is taken".format(*name))
        if isinstance(declared, Command):
            # Players' habits come first: `ca` is still `cast` beside a plugin's `cairn`.
            declared = structs.replace(declared, minor=True, from_plugin=True, topic=plugin)
        if isinstance(declared, Behavior):
            declared = structs.replace(declared, from_plugin=True)
        if isinstance(declared, ExtraSpell):
            known = {*self._tables[classes], *self._tables.removed(classes)}
            if strange := declared.ability.learned_by.keys() - known:
                raise ValueError(f"there is no class {min(strange)!r}")
        _try_out(declared, Rulebook([*self._own, *self.admitted, declared]), self._tables)
        self._taken.add(name)
        self.admitted.append(declared)


def _try_out(declared: Declaration, rulebook: Rulebook, tables: Tables) -> None:
    """Raise whatever start-up would."""
    match declared:
        case Command(verb=verb, aliases=aliases):
            _check_verb(verb, aliases)
            resolvers = {each.name: each for each in rulebook.all(Resolver)}
            _check_handler(declared, Grammar(declared.pattern, resolvers))
        case RemovedVerb(verb=verb):
            _check_verb(verb, ())
        case ExtraChannel(name, channel):
            _check_verb(name, channel.aliases)
            for mistake in channel_mistakes(name, channel):
                raise ValueError(mistake.message)
        case Hook(event=event) if not (isinstance(event, type) and issubclass(event, Event)):
            raise TypeError(f"{event!r} is not a kind of event")
        case ExtraSpell(ability, replaces):
            effects = {each.name: each for each in rulebook.all(Effect)}
            for written in (*ability.effects, *ability.mishaps):
                if replaces and written == ORIGINAL:
                    continue
                _, settings = effect_step(effects, ability.name, written, tables[term_table])
                for _, problem in tables[term_table].problems((ability, settings)):
                    raise ValueError(problem)
        case ProtocolDeclaration():
            template(settings_for([declared]))
    for protocol in rulebook.all(ProtocolDeclaration):
        if protocol.check is not None:
            protocol.check(declared, rulebook)


def _check_handler(command: Command, pattern: Grammar) -> None:
    """Otherwise a player would be the first to find that it cannot be called."""
    if inspect.iscoroutinefunction(command.handler):
        raise TypeError(f"the function for {command.verb!r} cannot be async: a turn never waits")
    first = ("turn", "original") if command.replaces else ("turn",)
    for names in (pattern.names(optional=False), pattern.names(optional=True)):
        try:
            inspect.signature(command.handler).bind(*first, **dict.fromkeys(names))
        except TypeError:
            given = ", ".join([*first, *names])
            code = getattr(command.handler, "__code__", None)
            where = f" {_place(code.co_filename, code.co_firstlineno)}" if code else ""
            message = f"the function for {command.verb!r} must accept ({given}){where}"
            raise TypeError(message) from None


def _check_verb(verb: str, aliases: Iterable[str]) -> None:
    if any(str(name).split() != [name] or name != name.lower() for name in (verb, *aliases)):
        raise ValueError(f"the verb {verb!r} and its aliases must be lower-case words")


def _own_declarations() -> list[Declaration]:
    """The tables here are the bundled ones, because the home's may name what a plugin declares."""
    return [
        *RuleChoice().load().rulebook.all(Declaration),
        *own_protocols(),
        *Rulebook(declared_in(mudserv.rules)).all(RuleSet),
    ]
