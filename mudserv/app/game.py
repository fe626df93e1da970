"""A whole game, short of its sockets. The server, the operator's commands and tests share this."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any, Final

from twisted.internet.defer import Deferred, execute
from twisted.internet.interfaces import IReactorTime

import mudserv.building.commands
import mudserv.commands
import mudserv.game
import mudserv.scripting
from mudserv.building.unwritten import with_unwritten
from mudserv.building.workshop import Workshop
from mudserv.content.catalog import Catalog
from mudserv.content.zone import Manifest, WorldSource
from mudserv.game.scripts import Scripts
from mudserv.scripting import ScriptDesk
from mudserv.session.hub import Hub
from mudserv.session.limits import Limits
from mudserv.store import Database, Store, strays
from mudserv.store.logs import StoredLogs
from mudserv.world import World
from mudserv.world.facets import Logs
from mudserv.world.rulebook import Declaration, Rulebook, declared_in

NO_WORLD: Final = WorldSource(manifest=Manifest(), zones=())


@dataclass(frozen=True, slots=True)
class Game:
    world: World
    store: Store
    hub: Hub


def assemble(
    source: WorldSource,
    database: Database,
    clock: IReactorTime,
    *,
    limits: Limits,
    rng: Random,
    on_fault: Callable[[Exception], None],
    extra: Iterable[Declaration] = (),
    offload: Callable[..., Deferred[Any]] = execute,
    floors: bool = True,
) -> Game:
    """A game with all that `database` holds, ready for `Hub.start`.

    Without `offload`, the database is used in the caller's own thread.
    """
    rulebook = Rulebook(
        [
            *declared_in(mudserv.game, mudserv.commands, mudserv.scripting),
            *declared_in(mudserv.building.commands),
            *extra,
            *declared_in(strays),
        ]
    )
    catalog = Catalog(with_unwritten(source, database.records()))
    world = World(catalog, rulebook, clock=clock.seconds, rng=rng, on_fault=on_fault)
    store = Store(world, database, clock, offload, floors=floors)
    hub = Hub(world, store, clock, limits)
    world.provide(Scripts, ScriptDesk(world))
    world.provide(Workshop, Workshop(hub))
    world.provide(Logs, StoredLogs(hub, store))
    return Game(world, store, hub)


def without_world(
    database: Database,
    clock: IReactorTime,
    on_fault: Callable[[Exception], None],
    extra: Iterable[Declaration] = (),
) -> Game:
    """All the rules and no rooms, for work on a game that is not being played."""
    return assemble(
        NO_WORLD, database, clock, limits=Limits(), rng=Random(), on_fault=on_fault, extra=extra
    )
