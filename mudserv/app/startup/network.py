"""The sockets that the settings ask for, and the protocol behind each."""

import os
import socket
from collections.abc import Callable
from typing import Any, Final

from msgspec.structs import replace
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IProtocolFactory

from mudserv.app.problem import OperatorError
from mudserv.app.settings import TelnetTable, WebTable
from mudserv.app.startup.home_checks import CheckedHome
from mudserv.app.startup.listeners import Listener, Listeners, cause_of, default_endpoint
from mudserv.frontends.telnet import TelnetFactory
from mudserv.frontends.web import WebFactory
from mudserv.networks.intermud.service import IntermudService
from mudserv.networks.intermud.settings import is_loopback
from mudserv.server.net.limiter import ConnectionLimiter
from mudserv.server.net.ports import Ports
from mudserv.server.net.tls import Certificate, CertificateProblem
from mudserv.server.sessions.lobby import Lobby

TELNET_PORTS: Final = (4000, 4001)
WEB_PORTS: Final = (4080, 4443)
"""Plain, and with TLS."""


class Network:
    """Takes its sockets when it is made, or raises `OperatorError`.

    `warn` hears of trouble with the certificate.
    """

    def __init__(
        self,
        reactor: Any,
        opening: CheckedHome,
        ports: Ports,
        lobby: Lobby,
        *,
        metrics: IProtocolFactory,
        warn: Callable[[str], None],
    ) -> None:
        settings = opening.settings
        self._reactor = reactor
        self._opening = opening
        self.limiter = ConnectionLimiter(lobby)
        self.telnet = TelnetFactory(self.limiter, settings.telnet)
        self.web = WebFactory(self.limiter, settings.web)
        self.listeners = Listeners(reactor, ports, local_only=opening.benchmark)
        self.certificate = self._load_certificate(warn) if settings.game else None
        if settings.game:
            self._open_to_players()
        for description in settings.metrics.listen:
            self.listeners.open("metrics", description, metrics)
        self.intermud = self._open_intermud(lobby, ports)

    @property
    def addresses(self) -> list[tuple[str, str]]:
        """Each kind of socket, and where to reach it."""
        tls, (host, port) = self._opening.settings.tls, self.intermud.address
        own_name = tls.hostname if tls else socket.gethostname()
        return [
            *(_labeled(listener, own_name) for listener in self.listeners.all),
            ("intermud", f"{host}:{port} (UDP)"),
            ("driver", str(self.intermud.driver_path)),
        ]

    def _load_certificate(self, warn: Callable[[str], None]) -> Certificate | None:
        home, tls = self._opening.home.path, self._opening.settings.tls
        if tls is None:
            return None
        tls = replace(
            tls, certificate=str(home / tls.certificate), key=tls.key and str(home / tls.key)
        )
        try:
            return Certificate(tls, self._reactor, warn)
        except CertificateProblem as problem:
            raise OperatorError(problem) from None

    def _open_to_players(self) -> None:
        settings = self._opening.settings
        self._listen("telnet", settings.telnet, TELNET_PORTS, self.telnet)
        self.telnet.advertise(
            port=self.listeners.first_port("telnet", secure=False),
            tls_port=self.listeners.first_port("telnet", secure=True),
            hostname=settings.tls.hostname if settings.tls else "",
        )
        self._listen("web", settings.web, WEB_PORTS, self.web)

    def _listen(
        self,
        kind: str,
        table: TelnetTable | WebTable,
        usual_ports: tuple[int, int],
        factory: IProtocolFactory,
    ) -> None:
        public = self._opening.settings.public
        plain, secure = (default_endpoint(port, public=public) for port in usual_ports)
        for description in (plain,) if table.listen is None else table.listen:
            self.listeners.open(kind, description, factory)
        if self.certificate is not None:
            for description in (secure,) if table.listen_tls is None else table.listen_tls:
                self.listeners.open(kind, description, factory, self.certificate)
        elif table.listen_tls:
            raise OperatorError(
                f"{self._opening.home.settings}: {kind}.listen_tls needs a [tls] table"
            )

    def _open_intermud(self, lobby: Lobby, ports: Ports) -> IntermudService:
        opening, settings = self._opening, self._opening.settings.intermud
        try:
            if opening.benchmark:
                settings = replace(settings, limits=replace(settings.limits, rates=False))
                if not is_loopback(host := settings.socket_address(public=False)[0]):
                    raise OperatorError(f"--benchmark is for loopback only, and {host} is not")
            return IntermudService(
                lobby.scheduler,
                self._reactor,
                settings,
                ports,
                name=opening.name,
                home=opening.home.path,
                login_port=self.listeners.first_port("telnet", secure=False) or 0,
                public=opening.settings.public,
                game=opening.settings.game,
            )
        except ValueError as error:
            raise OperatorError(error) from None
        except CannotListenError as error:
            where = error.port
            place = f"{error.interface}:{where}" if isinstance(where, int) else os.fsdecode(where)
            raise OperatorError(
                f"cannot listen for intermud on {place}: {cause_of(error)}"
            ) from None


def _labeled(listener: Listener, own_name: str) -> tuple[str, str]:
    where = listener.address(own_name)
    if listener.kind != "telnet" and listener.number:
        page = "metrics" if listener.kind == "metrics" else ""
        where = f"http{'s' if listener.secure else ''}://{where}/{page}"
    return listener.kind + ("+tls" if listener.secure else ""), where
