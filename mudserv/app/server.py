"""One running MUD: its game, its listeners, and the order in which they start and stop."""

import os
import sys
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, Final

from msgspec.structs import replace
from twisted.application.service import Service
from twisted.internet.defer import Deferred, DeferredList, maybeDeferred
from twisted.internet.defer import TimeoutError as TooSlow
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IProtocolFactory
from twisted.internet.task import deferLater
from twisted.internet.threads import deferToThread, deferToThreadPool
from twisted.logger import Logger, globalLogPublisher
from twisted.python.threadpool import ThreadPool

from mudserv.app.administration import Administration
from mudserv.app.alerts import Alerts, Faults
from mudserv.app.banner import addresses, banner, contents
from mudserv.app.collector import Collector
from mudserv.app.control import listen_for_control
from mudserv.app.game import assemble
from mudserv.app.listeners import Listeners, cause_of, default_endpoint
from mudserv.app.logs import JsonLog
from mudserv.app.monitoring import LagMeter, monitoring_site, resident_memory
from mudserv.app.opening import Opening
from mudserv.app.plugins import installed_plugins
from mudserv.app.power import ReactorPower
from mudserv.app.problem import Problem, escape_unprintable_output
from mudserv.app.process import room_for_connections
from mudserv.app.requests import Reply, Request, Restart, Status
from mudserv.app.restart.heritage import Heritage
from mudserv.app.restart.restarter import Restarter
from mudserv.app.schedule import BackupSchedule
from mudserv.app.settings import TelnetTable, WebTable
from mudserv.building.errands import send_clerk
from mudserv.building.workshop import Folder, Workshop
from mudserv.game.characters.presence import extract
from mudserv.game.combat.conduct import Conduct
from mudserv.game.staff.audit import OPERATOR, record
from mudserv.game.staff.desk import Power
from mudserv.game.staff.restarting import Restarts
from mudserv.intermud.service import IntermudService
from mudserv.intermud.settings import is_loopback
from mudserv.net.gate import Gate
from mudserv.net.ports import Ports
from mudserv.net.tls import Certificate, CertificateProblem
from mudserv.session.limits import Limits
from mudserv.session.lobby import Lobby
from mudserv.session.passwords import Hasher
from mudserv.telnet import TelnetFactory
from mudserv.web import WebFactory

TELNET_PORTS: Final = (4000, 4001)
WEB_PORTS: Final = (4080, 4443)
"""Plain, and with TLS."""
LAST_SAVE_SECONDS: Final = 20.0
_GOODBYE_SECONDS: Final = 1.0


class Server(Service):
    """Takes its sockets when it is made, and starts no thread until `startService`.

    twistd forks a daemon between the two, and after that could only report a taken port with a
    traceback, in a log.
    """

    _log = Logger()

    def __init__(self, reactor: Any, opening: Opening, heritage: Heritage) -> None:
        self.reactor = reactor
        self.opening = opening
        settings = opening.settings
        self._faults = Faults()
        self._writer = ThreadPool(1, 1, "database")
        self.game = assemble(
            opening.source,
            opening.database,
            reactor,
            limits=_limits(opening),
            rng=Random(),
            on_fault=self._faults,
            extra=installed_plugins(rehearsal=heritage.rehearsal),
            offload=partial(deferToThreadPool, reactor, self._writer),
            floors=heritage.parcel is None,
        )
        hub = self.game.hub
        hub.world.provide(Power, ReactorPower(reactor))
        hub.world.part(Conduct).settings = settings.play
        self._workshop = hub.world.port(Workshop)
        self._workshop.folder = _editable_folder(opening)
        hasher = Hasher.threaded(reactor, cheap=opening.benchmark)
        self.lobby = Lobby(hub, hasher, name=opening.name, reserved_names=settings.reserved_names)
        self.gate = Gate(self.lobby)
        self.alerts = Alerts(self.lobby)
        self.game.store.on_trouble = self.alerts.review_saving
        self.started_at = reactor.seconds()
        self.restarts = 0
        self.faults_at_start: frozenset[str] = frozenset()
        self._lag = LagMeter(reactor)
        self._json_log = JsonLog(opening.home, settings.logs)
        self._chores: list[Any] = [
            self._lag,
            Collector(reactor, hub.world.entities),
            BackupSchedule(reactor, self.alerts, opening.home, settings.backups),
        ]
        self._administration = Administration(self.game, self.lobby, self.status)
        self._restarter = Restarter(self)
        hub.world.provide(Restarts, self._restarter)
        self.ports = Ports(heritage.ports)
        self._open_ports()

    def _open_ports(self) -> None:
        reactor, opening, settings = self.reactor, self.opening, self.opening.settings
        self.listeners = Listeners(reactor, self.ports, local_only=opening.benchmark)
        self.telnet = TelnetFactory(self.gate, settings.telnet)
        self.web = WebFactory(self.gate, settings.web)
        if settings.game:
            self._open_to_players()
        for description in settings.metrics.listen:
            site = monitoring_site(self.game, self.status, lambda: self._faults.count)
            self.listeners.open("metrics", description, site)
        self.intermud = self._open_intermud()
        self._control = listen_for_control(reactor, self.ports, opening.home, self._answer)

    async def _answer(self, request: Request) -> Reply:
        if isinstance(request, Restart):
            hub = self.game.hub
            hub.run(record, hub.world, OPERATOR, "asked for a restart")
            return Reply(await self._restarter.run(), failed=True)
        return await self._administration.handle(request)

    def _open_to_players(self) -> None:
        settings = self.opening.settings
        certificate = self._load_certificate()
        self._listen("telnet", settings.telnet, TELNET_PORTS, self.telnet, certificate)
        self.telnet.advertise(
            port=self.listeners.first_port("telnet", secure=False),
            tls_port=self.listeners.first_port("telnet", secure=True),
            hostname=settings.tls.hostname if settings.tls else "",
        )
        self._listen("web", settings.web, WEB_PORTS, self.web, certificate)

    def _load_certificate(self) -> Certificate | None:
        home, tls = self.opening.home.path, self.opening.settings.tls
        if tls is None:
            return None
        tls = replace(
            tls, certificate=str(home / tls.certificate), key=tls.key and str(home / tls.key)
        )
        try:
            certificate = Certificate(tls, self.reactor, self.alerts.warn)
        except CertificateProblem as problem:
            raise Problem(problem) from None
        self._chores.append(certificate)
        self.lobby.concerns.append(certificate.concern)
        return certificate

    def _listen(
        self,
        kind: str,
        table: TelnetTable | WebTable,
        ports: tuple[int, int],
        factory: IProtocolFactory,
        certificate: Certificate | None,
    ) -> None:
        plain, secure = (
            default_endpoint(port, public=self.opening.settings.public) for port in ports
        )
        for description in (plain,) if table.listen is None else table.listen:
            self.listeners.open(kind, description, factory)
        if certificate is not None:
            for description in (secure,) if table.listen_tls is None else table.listen_tls:
                self.listeners.open(kind, description, factory, certificate)
        elif table.listen_tls:
            raise Problem(f"{self.opening.home.settings}: {kind}.listen_tls needs a [tls] table")

    def _open_intermud(self) -> IntermudService:
        opening, settings = self.opening, self.opening.settings.intermud
        try:
            if opening.benchmark:
                settings = replace(settings, limits=replace(settings.limits, rates=False))
                if not is_loopback(host := settings.socket_address(public=False)[0]):
                    raise Problem(f"--benchmark is for loopback only, and {host} is not")
            service = IntermudService(
                self.game.hub,
                self.reactor,
                settings,
                name=opening.name,
                home=opening.home.path,
                login_port=self.listeners.first_port("telnet", secure=False) or TELNET_PORTS[0],
                public=opening.settings.public,
                game=opening.settings.game,
            )
            service.listen(self.ports)
        except ValueError as error:
            raise Problem(error) from None
        except CannotListenError as error:
            where = error.port
            place = f"{error.interface}:{where}" if isinstance(where, int) else os.fsdecode(where)
            raise Problem(f"cannot listen for intermud on {place}: {cause_of(error)}") from None
        return service

    @property
    def addresses(self) -> list[tuple[str, str]]:
        host, port = self.intermud.address
        return [
            *addresses(self.opening, self.listeners.all),
            ("intermud", f"{host}:{port} (UDP)"),
            ("driver", str(self.intermud.driver_path)),
        ]

    def status(self) -> Status:
        world = self.game.world
        return Status(
            running=True,
            name=self.opening.name,
            pid=os.getpid(),
            uptime_seconds=self.reactor.seconds() - self.started_at,
            restarts=self.restarts,
            characters=len(world.roster),
            players=[player.name for player in world.players.values()],
            connections=self.gate.connections,
            peers=[peer.name for peer in self.intermud.protocol.daemon.table],
            lag_seconds=self._lag.worst,
            memory_bytes=resident_memory(),
            saving_failure=world.ledger.failure,
            world=contents(world.catalog),
            addresses=self.addresses,
        )

    def announce(self) -> None:
        escape_unprintable_output()
        print(banner(self.opening, self.status()), flush=True)

    def startService(self) -> None:
        super().startService()  # type: ignore[no-untyped-call]
        globalLogPublisher.addObserver(self._json_log)
        self._writer.start()
        for chore in self._chores:
            chore.start()
        self._log.info(
            "Serving {name} to at most {connections} connections",
            name=self.opening.name,
            connections=self.game.hub.limits.connections,
        )

    def stopService(self) -> Deferred[None]:
        super().stopService()  # type: ignore[no-untyped-call]
        return Deferred.fromCoroutine(self._stop())

    async def _stop(self) -> None:
        hub = self.game.hub
        # Closing fails if a socket's file has been deleted, which must not cost the last save.
        closing = [chore.stop for chore in self._chores]
        closing += [self.listeners.close, self._control.stopListening, self.intermud.stopService]
        await DeferredList([maybeDeferred(close) for close in closing], consumeErrors=True)
        hub.run(self.lobby.stop, "The game is shutting down. Goodbye!")
        for player in list(hub.world.players.values()):
            hub.run(extract, hub.world, player)
        try:
            await hub.checkpoint().addTimeout(LAST_SAVE_SECONDS, self.reactor)
        except TooSlow:
            self._log.error("The last changes are lost: {why}", why=hub.world.ledger.failure)
            self.reactor.addSystemEventTrigger("after", "shutdown", _fail)
            return
        await self._workshop.stop()
        await self._say_goodbye()
        hub.stop()
        self.game.store.writer.stop()
        self._writer.stop()
        self.opening.database.close()
        self._log.info("Saved and stopped")
        globalLogPublisher.removeObserver(self._json_log)
        self._json_log.close()
        self.opening.home.unlock()

    async def _say_goodbye(self) -> None:
        deadline = self.reactor.seconds() + _GOODBYE_SECONDS
        while not self.game.hub.idle or self.gate.connections:
            if self.reactor.seconds() > deadline:
                return
            await deferLater(self.reactor, 0.01)


def _editable_folder(opening: Opening) -> Folder | None:
    reading = opening.reading
    if reading is None or reading.format != "mudserv":
        return None

    def clerk(request: bytes) -> Deferred[bytes]:
        return deferToThread(send_clerk, request)

    return Folder(Path(reading.root), dict(reading.zone_files), clerk, opening.settings.start_room)


def _limits(opening: Opening) -> Limits:
    limits = opening.settings.limits
    limits = limits.lifted() if opening.benchmark else limits
    return replace(limits, connections=min(limits.connections, room_for_connections()))


def _fail() -> None:
    # twistd has no other way to a failing status, and the writer may never return.
    sys.stdout.flush()
    os._exit(1)
