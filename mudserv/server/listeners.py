"""Services that listen on Twisted endpoints."""

import socket
from collections.abc import Iterable, Sequence
from typing import Any, Final

from msgspec import Struct
from twisted.application.service import Service
from twisted.internet.defer import Deferred, DeferredList, maybeDeferred
from twisted.internet.endpoints import AdoptedStreamServerEndpoint, serverFromString
from twisted.internet.error import CannotListenError
from twisted.python.failure import Failure
from zope.interface import implementer

from mudserv.game.staff.bans import parse_address
from mudserv.server.net.handover import ConnectionState, Handover
from mudserv.server.net.layers import layered
from mudserv.server.net.ports import NamingReactor
from mudserv.server.protocols import CannotServe, IFrontEnd, ServiceContext

BACKLOG: Final = 1024
"""Twisted's 50 turns away most of a crowd that reconnects at once."""


def default_endpoint(port: int, *, public: bool) -> str:
    if not public:
        return f"tcp:{port}:interface=127.0.0.1"
    return rf"tcp6:{port}:interface=\:\:" if socket.has_dualstack_ipv6() else f"tcp:{port}"


class Listener(Struct, frozen=True):
    secure: bool
    port: Any
    bound: Any
    """Its address, which the port cannot tell once it is closed."""

    @property
    def number(self) -> int | None:
        """None for a UNIX socket."""
        return getattr(self.bound, "port", None)

    @property
    def local(self) -> bool:
        """Whether only this machine can reach it."""
        address = parse_address(getattr(self.bound, "host", ""))
        return address is None or address.is_loopback

    def address(self, own_name: str) -> str:
        """Where to connect. `own_name` stands in for every interface."""
        bound = self.bound
        address = parse_address(getattr(bound, "host", ""))
        if address is None:
            return f"unix:{bound.name.decode(errors='replace')}"
        host = f"[{address}]" if address.version == 6 else str(address)
        return f"{own_name if address.is_unspecified else host}:{bound.port}"


class Listeners(Service):
    """The sockets of one factory. With a `url_path`, their addresses are shown as URLs."""

    def __init__(
        self, context: ServiceContext, kind: str, factory: Any, *, url_path: str = ""
    ) -> None:
        self._context = context
        self._kind = kind
        self._factory = factory
        self._url_path = url_path
        self._open: list[Listener] = []

    def open(self, description: str, *, tls: bool = False) -> None:
        kind, context = self._kind, self._context
        certificate = context.certificate if tls else None
        plain, factory = layered(description, self._factory, context.reactor, certificate)
        try:
            endpoint = self._endpoint(f"{kind} {plain}", plain)
        except Exception as error:  # Each kind of endpoint fails in its own way.
            raise CannotServe(
                f"{description!r} is no endpoint for {kind} ({error}): "
                "write one as tcp:4000 or tcp:4000:interface=127.0.0.1"
            ) from None
        outcome: list[Any] = []
        endpoint.listen(factory).addBoth(outcome.append)
        port: Any = outcome[0] if outcome else None
        if isinstance(port, Failure):
            raise CannotServe(f"cannot listen for {kind} on {description}: {cause_of(port.value)}")
        if not hasattr(port, "stopListening"):
            raise CannotServe(f"{description!r} is no endpoint for {kind}: it does not listen")
        secure = tls or plain.startswith(("ssl:", "tls:"))
        self._open.append(Listener(secure, port, port.getHost()))
        if context.benchmark and not self._open[-1].local:
            raise CannotServe(f"--benchmark is for loopback only, and {description} is not")
        if "backlog=" not in plain and hasattr(port, "socket"):
            port.socket.listen(BACKLOG)

    def _endpoint(self, name: str, description: str) -> Any:
        ports = self._context.ports
        reactor: Any = NamingReactor(self._context.reactor, ports, name)
        if description.startswith("systemd:") and ports.inherits(name):
            # systemd gave its sockets to the first process alone.
            inherited = ports.claim(name)
            family = inherited.family
            return AdoptedStreamServerEndpoint(reactor, inherited.detach(), family)
        return serverFromString(reactor, description)

    def first_port(self, *, secure: bool) -> int:
        """Returns 0 if there is none."""
        return next(filter(None, (each.number for each in self._open if each.secure == secure)), 0)

    def status(self) -> list[tuple[str, str]]:
        certificate, lines = self._context.certificate, []
        for each in self._open:
            where = each.address(certificate.hostname if certificate else socket.gethostname())
            if self._url_path and each.number:
                where = f"http{'s' if each.secure else ''}://{where}{self._url_path}"
            lines.append((self._kind + ("+tls" if each.secure else ""), where))
        return lines

    def stopService(self) -> Deferred[Any]:
        return stop_listening(each.port for each in self._open)


@implementer(IFrontEnd)
class StreamFrontEnd(Listeners):
    """A front end whose clients each have a socket.

    For a restart, each client of `client_type` has a `save_state(handover)`, and the factory an
    `adopt(state)`.
    """

    def __init__(
        self, context: ServiceContext, kind: str, factory: Any, client_type: Any, url_path: str = ""
    ) -> None:
        super().__init__(context, kind, factory, url_path=url_path)
        self._client_type = client_type

    def listen(
        self, plain: Sequence[str] | None, tls: Sequence[str] | None, usual_ports: tuple[int, int]
    ) -> None:
        """On these endpoints. None stands for the usual port."""
        context = self._context
        usual, usual_tls = ([default_endpoint(port, public=context.public)] for port in usual_ports)
        if tls and context.certificate is None:
            raise CannotServe(f"in the settings, {self._kind}.listen_tls needs a [tls] table")
        for description in usual if plain is None else plain:
            self.open(description)
        for description in usual_tls if tls is None and context.certificate else tls or ():
            self.open(description, tls=True)

    def clients(self) -> list[Any]:
        everyone = [session.client for session in self._context.lobby.sessions]
        return [each for each in everyone if type(each) is self._client_type]

    def save_state(self, handover: Handover) -> list[ConnectionState]:
        return [each.save_state(handover) for each in self.clients()]

    def restore_state(self, state: list[ConnectionState]) -> None:
        for connection in state:
            self._factory.adopt(connection)


def stop_listening(ports: Iterable[Any]) -> Deferred[Any]:
    """Closing fails if a socket's file has been deleted, which is no matter by now."""
    return DeferredList([maybeDeferred(port.stopListening) for port in ports], consumeErrors=True)


def cause_of(error: BaseException | None) -> str:
    cause = error.socketError if isinstance(error, CannotListenError) else error
    return getattr(cause, "strerror", None) or str(cause)
