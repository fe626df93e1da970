"""One running MUD: its services, which start in order and stop in reverse."""

import os
import time
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace
from twisted.application.service import MultiService, Service
from twisted.internet.defer import Deferred
from twisted.internet.threads import deferToThread
from twisted.logger import Logger, globalLogPublisher

from mudserv.app.operations.administration import Administration
from mudserv.app.operations.alerts import Alerts, Faults
from mudserv.app.operations.backup_schedule import BackupSchedule
from mudserv.app.operations.collector import Collector
from mudserv.app.operations.control import ControlService
from mudserv.app.operations.logs import JsonLog
from mudserv.app.operations.monitoring import LagMeter, resident_memory
from mudserv.app.operations.requests import Reply, Request, Restart, ServerReport
from mudserv.app.operations.shutdown import ReactorPower
from mudserv.app.problem import OperatorError, escape_unprintable_output
from mudserv.app.restart.environment import RestartEnvironment
from mudserv.app.restart.restarter import Restarter
from mudserv.app.restart.takeover import noting_faults
from mudserv.app.startup.banner import banner
from mudserv.app.startup.game import assemble
from mudserv.app.startup.game_service import GameService
from mudserv.app.startup.home_checks import CheckedHome
from mudserv.app.startup.process import loading, room_for_connections
from mudserv.app.startup.protocols import make_services, protocols_with
from mudserv.building.files.sync import Folder, ZoneFileSync
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.packed import PackedZones
from mudserv.game.characters.pvp import Conduct
from mudserv.game.networks import Networks
from mudserv.game.staff.audit import OPERATOR, record
from mudserv.game.staff.ports import Power
from mudserv.game.staff.restarting import Restarts
from mudserv.game.staff.world_report import LeftOut
from mudserv.server.accounts.host_names import system_resolver
from mudserv.server.accounts.passwords import Hasher
from mudserv.server.limits import Limits
from mudserv.server.listeners import Listeners
from mudserv.server.net.limiter import ConnectionLimiter
from mudserv.server.net.ports import Ports
from mudserv.server.net.tls import Certificate, CertificateProblem
from mudserv.server.protocols import ServiceContext
from mudserv.server.sessions.assembly import open_lobby
from mudserv.server.workers import Workers


class Server(MultiService):
    """Takes its sockets when it is made, and starts no thread until `startService`.

    twistd forks a daemon between the two, and after that could only report a taken port with a
    traceback, in a log.
    """

    _log = Logger()

    def __init__(self, reactor: Any, opening: CheckedHome, environment: RestartEnvironment) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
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
            rules=opening.rules,
            offload=self._database_thread.run,
            floors=environment.snapshot is None,
        )
        scheduler = self.game.scheduler
        scheduler.world.date = time.time
        scheduler.world.part(LeftOut).summary = opening.reading.left_out if opening.reading else ""
        scheduler.world.provide(Power, ReactorPower(reactor))
        scheduler.world.part(Conduct).settings = settings.play
        scheduler.world.port(ZoneFileSync).folder = _editable_folder(opening)
        hasher = Hasher.threaded(reactor, cheap=opening.benchmark)
        self.workers = [each for each in (self._database_thread, hasher.workers) if each]
        self.lobby = open_lobby(
            scheduler, hasher, opening.name, settings.reserved_names, system_resolver(reactor)
        )
        self.alerts = Alerts(self.lobby)
        self.game.store.on_trouble = self.alerts.review_saving
        self._backups = BackupSchedule(reactor, self.alerts, opening.home, settings.backups)
        self.started_at = reactor.seconds()
        self.pid = os.getpid()
        """Of the process that the operator knows, even in a restart's stand-in."""
        self.restarts = 0
        self.faults_at_start: frozenset[str] = frozenset()
        self._lag = LagMeter()
        scheduler.on_pulse.add(self._lag.note_pulse)
        self._json_log = JsonLog(opening.home, settings.logs)
        self._administration = Administration(self.game, self.lobby, self.status)
        self._restarter = Restarter(self)
        scheduler.world.provide(Restarts, self._restarter)
        self.ports = Ports(environment.ports)
        self._limiter = ConnectionLimiter(self.lobby)
        self._add_services(restarted=environment.snapshot is not None)

    def _add_services(self, *, restarted: bool) -> None:
        reactor, opening, settings = self.reactor, self.opening, self.opening.settings
        context = ServiceContext(
            reactor=reactor,
            lobby=self.lobby,
            limiter=self._limiter,
            ports=self.ports,
            home=opening.home.path,
            warn=self.alerts.warn,
            certificate=self._load_certificate(),
            public=settings.public,
            benchmark=opening.benchmark,
            game=settings.game,
        )
        self.protocols = make_services(protocols_with(opening.plugins), context, settings)
        site = self._monitoring_site() if settings.metrics.listen else None
        self._metrics = Listeners(context, "metrics", site, url_path="/metrics")
        for description in settings.metrics.listen:
            self._metrics.open(description)
        services: list[Any] = [
            GameService(self.game, self._limiter, self._close_database, restarted=restarted),
            Collector(reactor, self.game.world.entities),
            self._backups,
            context.certificate,
            ControlService(reactor, self.ports, opening.home, self._answer),
            self._metrics,
            *self.protocols.values(),
        ]
        for service in filter(None, services):
            service.setServiceParent(self)

    def _monitoring_site(self) -> object:
        from mudserv.app.operations.metrics import monitoring_site  # noqa: PLC0415

        return monitoring_site(self.game, self.status, lambda: self._faults.count)

    def _load_certificate(self) -> Certificate | None:
        home, tls = self.opening.home.path, self.opening.settings.tls
        if tls is None or not self.opening.settings.game:
            return None
        tls = replace(
            tls, certificate=str(home / tls.certificate), key=tls.key and str(home / tls.key)
        )
        try:
            certificate = Certificate(tls, self.reactor, self.alerts.warn)
        except CertificateProblem as problem:
            raise OperatorError(problem) from None
        self.lobby.concerns.append(certificate.concern)
        return certificate

    async def _answer(self, request: Request) -> Reply:
        if isinstance(request, Restart):
            scheduler = self.game.scheduler
            scheduler.run(record, scheduler.world, OPERATOR, "asked for a restart")
            return Reply(await self._restarter.run(), failed=True)
        return await self._administration.handle(request)

    def status(self) -> ServerReport:
        world = self.game.world
        listening: list[Any] = [*self.protocols.values(), self._metrics]
        return ServerReport(
            running=True,
            name=self.opening.name,
            pid=self.pid,
            uptime_seconds=self.reactor.seconds() - self.started_at,
            restarts=self.restarts,
            characters=len(world.roster),
            players=[player.name for player in world.players.values()],
            connections=self._limiter.connections,
            peers=[peer.name for peer in world.part(Networks).peers()],
            lag_seconds=self._lag.worst,
            memory_bytes=resident_memory(),
            saving_failure=world.tracker.failure,
            backup_failure=self._backups.failure,
            world=_contents(world.catalog),
            addresses=[line for each in listening for line in each.status()],
        )

    def announce(self) -> None:
        escape_unprintable_output()
        print(banner(self.opening, self.status()), flush=True)

    def startService(self) -> None:
        """A service that fails to start, as a plugin's may, costs only itself."""
        Service.startService(self)
        self.pid = os.getpid()  # twistd may have forked.
        globalLogPublisher.addObserver(self._json_log)
        with loading(), noting_faults() as faults:
            for service in self:
                with self._log.failuresHandled("A service could not start"):
                    service.startService()
        self.faults_at_start |= frozenset(faults)
        if isinstance(zones := self.opening.source.zones, PackedZones):
            copying = zones.move_to_copy(self.opening.home.path)
            self.game.scheduler.run_in_slices(copying, at_once=False)
        self._log.info(
            "Serving {name} to at most {connections} connections",
            name=self.opening.name,
            connections=self.game.scheduler.limits.connections,
        )

    def stopService(self) -> Deferred[None]:
        stopping: Deferred[object] = super().stopService()  # type: ignore[no-untyped-call]
        return stopping.addCallback(self._close_log)

    def _close_database(self) -> None:
        self._database_thread.stop()
        self.opening.database.close()
        self.opening.home.unlock()

    def _close_log(self, _: object) -> None:
        globalLogPublisher.removeObserver(self._json_log)
        self._json_log.close()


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
    from mudserv.building.files.worker import FileWorker  # noqa: PLC0415

    worker, root, start_room = FileWorker(), Path(reading.root), opening.settings.start_room
    files = dict(reading.zone_files)
    return Folder(root, files, lambda job: deferToThread(worker.run, job), start_room)


def _limits(opening: CheckedHome) -> Limits:
    limits = opening.settings.limits
    limits = limits.lifted() if opening.benchmark else limits
    return replace(limits, connections=min(limits.connections, room_for_connections()))
