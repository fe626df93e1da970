"""The server's listening sockets, short of intermud's."""

import socket
from dataclasses import dataclass
from typing import Any, Final

from twisted.internet.defer import Deferred, DeferredList, maybeDeferred
from twisted.internet.endpoints import AdoptedStreamServerEndpoint, serverFromString
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IProtocolFactory
from twisted.python.failure import Failure

from mudserv.app.problem import OperatorError
from mudserv.game.staff.bans import parse_address
from mudserv.server.net.layers import layered
from mudserv.server.net.ports import NamingReactor, Ports
from mudserv.server.net.tls import Certificate

BACKLOG: Final = 1024
"""Twisted's 50 turns away most of a crowd that reconnects at once."""


def default_endpoint(port: int, *, public: bool) -> str:
    if not public:
        return f"tcp:{port}:interface=127.0.0.1"
    return rf"tcp6:{port}:interface=\:\:" if socket.has_dualstack_ipv6() else f"tcp:{port}"


@dataclass(frozen=True, slots=True)
class Listener:
    kind: str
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


class Listeners:
    def __init__(self, reactor: Any, ports: Ports, *, local_only: bool) -> None:
        self._reactor = reactor
        self._ports = ports
        self._local_only = local_only
        self.all: list[Listener] = []

    def open(
        self,
        kind: str,
        description: str,
        factory: IProtocolFactory,
        certificate: Certificate | None = None,
    ) -> None:
        plain, factory = layered(description, factory, self._reactor, certificate)
        try:
            endpoint = self._endpoint(f"{kind} {plain}", plain)
        except Exception as error:  # Each kind of endpoint fails in its own way.
            raise OperatorError(
                f"{description!r} is no endpoint for {kind} ({error}): "
                "write one as tcp:4000 or tcp:4000:interface=127.0.0.1"
            ) from None
        outcome: list[Any] = []
        endpoint.listen(factory).addBoth(outcome.append)
        port: Any = outcome[0] if outcome else None
        if isinstance(port, Failure):
            raise OperatorError(
                f"cannot listen for {kind} on {description}: {cause_of(port.value)}"
            )
        if not hasattr(port, "stopListening"):
            raise OperatorError(f"{description!r} is no endpoint for {kind}: it does not listen")
        secure = certificate is not None or plain.startswith(("ssl:", "tls:"))
        self.all.append(Listener(kind, secure, port, port.getHost()))
        if self._local_only and not self.all[-1].local:
            raise OperatorError(f"--benchmark is for loopback only, and {description} is not")
        if "backlog=" not in plain and hasattr(port, "socket"):
            port.socket.listen(BACKLOG)

    def _endpoint(self, name: str, description: str) -> Any:
        reactor: Any = NamingReactor(self._reactor, self._ports, name)
        if description.startswith("systemd:") and self._ports.inherits(name):
            # systemd gave its sockets to the first process alone.
            inherited = self._ports.claim(name)
            family = inherited.family
            return AdoptedStreamServerEndpoint(reactor, inherited.detach(), family)
        return serverFromString(reactor, description)

    def first_port(self, kind: str, *, secure: bool) -> int | None:
        ports = (each.number for each in self.all if (each.kind, each.secure) == (kind, secure))
        return next(filter(None, ports), None)

    def close(self) -> Deferred[Any]:
        return DeferredList([maybeDeferred(each.port.stopListening) for each in self.all])


def cause_of(error: BaseException | None) -> str:
    cause = error.socketError if isinstance(error, CannotListenError) else error
    return getattr(cause, "strerror", None) or str(cause)
