"""One running MUD: its game, its network, and the order in which they start and stop."""

import os
import sys
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, Final, Protocol

from msgspec.structs import replace
from twisted.application.service import Service
from twisted.internet.defer import Deferred, DeferredList, maybeDeferred
from twisted.internet.defer import TimeoutError as TooSlow
from twisted.internet.task import deferLater
from twisted.internet.threads import deferToThread
from twisted.logger import Logger, globalLogPublisher

from mudserv.app.operations.administration import Administration
from mudserv.app.operations.alerts import Alerts, Faults
from mudserv.app.operations.backup_schedule import BackupSchedule
from mudserv.app.operations.collector import Collector
from mudserv.app.operations.control import listen_for_control
from mudserv.app.operations.logs import JsonLog
from mudserv.app.operations.monitoring import LagMeter, monitoring_site, resident_memory
from mudserv.app.operations.requests import Reply, Request, Restart, ServerReport
from mudserv.app.operations.shutdown import ReactorPower
from mudserv.app.problem import escape_unprintable_output
from mudserv.app.restart.environment import RestartEnvironment
from mudserv.app.restart.restarter import Restarter
from mudserv.app.startup.banner import banner
from mudserv.app.startup.game import assemble
from mudserv.app.startup.home_checks import CheckedHome
from mudserv.app.startup.network import Network
from mudserv.app.startup.plugins import installed_plugins
from mudserv.app.startup.process import room_for_connections
from mudserv.building.files.sync import Folder, ZoneFileSync
from mudserv.building.files.worker import FileWorker
from mudserv.engine.content.catalog import Catalog
from mudserv.game.characters.presence import extract
from mudserv.game.characters.pvp import Conduct
from mudserv.game.staff.audit import OPERATOR, record
from mudserv.game.staff.ports import Power
from mudserv.game.staff.restarting import Restarts
from mudserv.server.accounts.passwords import Hasher
from mudserv.server.net.ports import Ports
from mudserv.server.sessions.limits import Limits
from mudserv.server.sessions.lobby import Lobby
from mudserv.server.sessions.workers import Workers

LAST_SAVE_SECONDS: Final = 20.0
_GOODBYE_SECONDS: Final = 1.0


class _Chore(Protocol):
    """Upkeep that goes on for as long as the server runs."""

    def start(self) -> object: ...

    def stop(self) -> object: ...


class Server(Service):
    """Takes its sockets when it is made, and starts no thread until `startService`.

    twistd forks a daemon between the two, and after that could only report a taken port with a
    traceback, in a log.
    """

    _log = Logger()

    def __init__(self, reactor: Any, opening: CheckedHome, environment: RestartEnvironment) -> None:
        self.reactor = reactor
        self.opening = opening
        settings = opening.settings
        self._faults = Faults()
        self._database_thread = Workers(reactor, 1, "database")
        self.game = assemble(
            opening.source,
            opening.database,
            reactor,
            limits=_limits(opening),
            rng=Random(),
            on_fault=self._faults,
            extra=installed_plugins(rehearsal=environment.rehearsal),
            offload=self._database_thread.run,
            floors=environment.snapshot is None,
        )
        scheduler = self.game.scheduler
        scheduler.world.provide(Power, ReactorPower(reactor))
        scheduler.world.part(Conduct).settings = settings.play
        self._file_sync = scheduler.world.port(ZoneFileSync)
        self._file_sync.folder = _editable_folder(opening)
        hasher = Hasher.threaded(reactor, cheap=opening.benchmark)
        self.lobby = Lobby(
            scheduler, hasher, name=opening.name, reserved_names=settings.reserved_names
        )
        self.alerts = Alerts(self.lobby)
        self.game.store.on_trouble = self.alerts.review_saving
        self._backups = BackupSchedule(reactor, self.alerts, opening.home, settings.backups)
        self.started_at = reactor.seconds()
        self.restarts = 0
        self.faults_at_start: frozenset[str] = frozenset()
        self._lag = LagMeter(reactor)
        self._json_log = JsonLog(opening.home, settings.logs)
        self._administration = Administration(self.game, self.lobby, self.status)
        self._restarter = Restarter(self)
        scheduler.world.provide(Restarts, self._restarter)
        self.ports = Ports(environment.ports)
        metrics = monitoring_site(self.game, self.status, lambda: self._faults.count)
        self.network = Network(
            reactor, opening, self.ports, self.lobby, metrics=metrics, warn=self.alerts.warn
        )
        self._control = listen_for_control(reactor, self.ports, opening.home, self._answer)
        self._chores: list[_Chore] = [
            self._lag,
            Collector(reactor, scheduler.world.entities),
            self._backups,
        ]
        if certificate := self.network.certificate:
            self._chores.append(certificate)
            self.lobby.concerns.append(certificate.concern)

    async def _answer(self, request: Request) -> Reply:
        if isinstance(request, Restart):
            scheduler = self.game.scheduler
            scheduler.run(record, scheduler.world, OPERATOR, "asked for a restart")
            return Reply(await self._restarter.run(), failed=True)
        return await self._administration.handle(request)

    def status(self) -> ServerReport:
        world = self.game.world
        return ServerReport(
            running=True,
            name=self.opening.name,
            pid=os.getpid(),
            uptime_seconds=self.reactor.seconds() - self.started_at,
            restarts=self.restarts,
            characters=len(world.roster),
            players=[player.name for player in world.players.values()],
            connections=self.network.limiter.connections,
            peers=[peer.name for peer in self.network.intermud.daemon.table],
            lag_seconds=self._lag.worst,
            memory_bytes=resident_memory(),
            saving_failure=world.tracker.failure,
            backup_failure=self._backups.failure,
            world=_contents(world.catalog),
            addresses=self.network.addresses,
        )

    def announce(self) -> None:
        escape_unprintable_output()
        print(banner(self.opening, self.status()), flush=True)

    def startService(self) -> None:
        super().startService()  # type: ignore[no-untyped-call]
        globalLogPublisher.addObserver(self._json_log)
        for chore in self._chores:
            chore.start()
        self._log.info(
            "Serving {name} to at most {connections} connections",
            name=self.opening.name,
            connections=self.game.scheduler.limits.connections,
        )

    def stopService(self) -> Deferred[None]:
        super().stopService()  # type: ignore[no-untyped-call]
        return Deferred.fromCoroutine(self._stop())

    async def _stop(self) -> None:
        scheduler, network = self.game.scheduler, self.network
        # Closing fails if a socket's file has been deleted, which must not cost the last save.
        closing = [chore.stop for chore in self._chores]
        closing += [network.listeners.close, self._control.stopListening, network.intermud.stop]
        await DeferredList([maybeDeferred(close) for close in closing], consumeErrors=True)
        scheduler.run(self.lobby.stop, "The game is shutting down. Goodbye!")
        for player in list(scheduler.world.players.values()):
            scheduler.run(extract, scheduler.world, player)
        try:
            await scheduler.checkpoint().addTimeout(LAST_SAVE_SECONDS, self.reactor)
        except TooSlow:
            self._log.error("The last changes are lost: {why}", why=scheduler.world.tracker.failure)
            self.reactor.addSystemEventTrigger("after", "shutdown", _fail)
            return
        await self._file_sync.stop()
        await self._say_goodbye()
        scheduler.stop()
        self.game.store.writer.stop()
        self._database_thread.stop()
        self.opening.database.close()
        self._log.info("Saved and stopped")
        globalLogPublisher.removeObserver(self._json_log)
        self._json_log.close()
        self.opening.home.unlock()

    async def _say_goodbye(self) -> None:
        deadline = self.reactor.seconds() + _GOODBYE_SECONDS
        while not self.game.scheduler.idle or self.network.limiter.connections:
            if self.reactor.seconds() > deadline:
                return
            await deferLater(self.reactor, 0.01)


def _contents(catalog: Catalog) -> dict[str, int]:
    return {
        "zones": len(catalog.zones),
        "rooms": len(catalog.rooms),
        "mobs": len(catalog.mobs),
        "objects": len(catalog.items),
    }


def _editable_folder(opening: CheckedHome) -> Folder | None:
    reading = opening.reading
    if reading is None or reading.format != "mudserv":
        return None

    run_job, start_room = partial(deferToThread, FileWorker().run), opening.settings.start_room
    return Folder(Path(reading.root), dict(reading.zone_files), run_job, start_room)


def _limits(opening: CheckedHome) -> Limits:
    limits = opening.settings.limits
    limits = limits.lifted() if opening.benchmark else limits
    return replace(limits, connections=min(limits.connections, room_for_connections()))


def _fail() -> None:
    # twistd has no other way to a failing status, and the writer may never return.
    sys.stdout.flush()
    os._exit(1)
