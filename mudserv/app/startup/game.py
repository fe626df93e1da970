"""A whole game, short of its sockets. The server, the operator's commands and tests share this."""

from collections.abc import Callable
from random import Random
from typing import Any, Final

from msgspec import Struct
from twisted.internet.defer import Deferred, execute
from twisted.internet.interfaces import IReactorTime

from mudserv.app.startup.rules import RuleChoice, Rules
from mudserv.building.files.pending_edits import with_pending_edits
from mudserv.building.files.sync import ZoneFileSync
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.zone import Manifest, WorldSource
from mudserv.engine.world import World
from mudserv.engine.world.records import Logs
from mudserv.game.ruleset import install
from mudserv.game.scripts import Scripts
from mudserv.scripting import ScriptService
from mudserv.server.limits import Limits
from mudserv.server.sessions.scheduler import Scheduler
from mudserv.server.store import Database, Store
from mudserv.server.store.logs import StoredLogs

NO_WORLD: Final = WorldSource(manifest=Manifest(), zones=())


class Game(Struct, frozen=True):
    world: World
    store: Store
    scheduler: Scheduler


def assemble(
    source: WorldSource,
    database: Database,
    clock: IReactorTime,
    *,
    limits: Limits,
    rng: Random,
    on_fault: Callable[[Exception], None],
    rules: Rules | None = None,
    offload: Callable[..., Deferred[Any]] = execute,
    floors: bool = True,
) -> Game:
    """A game with all that `database` holds, ready for `Scheduler.start`.

    Without `offload`, the database is used in the caller's own thread.
    """
    rules = rules or RuleChoice().load()
    catalog = Catalog(with_pending_edits(source, database.records()))
    world = World(
        catalog, rules.rulebook, rules.tables, clock=clock.seconds, rng=rng, on_fault=on_fault
    )
    install(world, rules.rule_set)
    store = Store(world, database, clock, offload, floors=floors)
    scheduler = Scheduler(world, store, clock, limits)
    world.provide(Scripts, ScriptService(world))
    world.provide(ZoneFileSync, ZoneFileSync(scheduler))
    world.provide(Logs, StoredLogs(scheduler, store))
    return Game(world, store, scheduler)


def without_world(
    database: Database,
    clock: IReactorTime,
    on_fault: Callable[[Exception], None],
    rules: Rules | None = None,
) -> Game:
    """All the rules and no rooms, for work on a game that is not being played."""
    return assemble(
        NO_WORLD, database, clock, limits=Limits(), rng=Random(), on_fault=on_fault, rules=rules
    )
