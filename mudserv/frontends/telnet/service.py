"""Telnet as a front end."""

from collections import Counter
from typing import Final

from mudserv.engine.world.rulebook import Declaration, Rulebook
from mudserv.frontends.telnet.gmcp import GmcpIn, GmcpOut
from mudserv.frontends.telnet.protocol import TelnetFactory, TelnetProtocol
from mudserv.frontends.telnet.shared import TelnetSettings
from mudserv.server.listeners import StreamFrontEnd
from mudserv.server.net.tunnel import Tunnel
from mudserv.server.protocols import FrontEnd, Option, ServiceContext

_MOST_PROGRAMS: Final = 8


class TelnetTable(TelnetSettings, frozen=True, kw_only=True):
    listen: tuple[str, ...] | None = None
    """Twisted endpoints, such as ["tcp:4000", "haproxy:tcp:4002:interface=127.0.0.1"].
    Unless set, port 4000."""
    listen_tls: tuple[str, ...] | None = None
    """The same, with the certificate in [tls]. Unless set, port 4001 once there is one."""


class TelnetService(StreamFrontEnd):
    def status(self) -> list[tuple[str, str]]:
        """Also counts the players who came by WebSocket, and those of each client program."""
        clients = self.clients()
        programs = Counter(each.terminal.program for each in clients).most_common(_MOST_PROGRAMS)
        counts = [f"{count} {program}" for program, count in programs]
        if tunneled := sum(isinstance(each.transport, Tunnel) for each in clients):
            counts.append(f"{tunneled} of these by WebSocket")
        return super().status() + ([("terminals", ", ".join(counts))] if counts else [])


def make_service(context: ServiceContext, settings: TelnetTable) -> StreamFrontEnd:
    factory = TelnetFactory(context.limiter, settings)
    service = TelnetService(context, "telnet", factory, TelnetProtocol)
    service.listen(settings.listen, settings.listen_tls, usual_ports=(4000, 4001))
    context.subprotocols["telnet.mudstandards.org"] = factory
    context.login_port = service.first_port(secure=False)
    factory.advertise(
        port=context.login_port,
        tls_port=service.first_port(secure=True),
        hostname=context.certificate.hostname if context.certificate else "",
    )
    return service


def _check(declared: Declaration, rulebook: Rulebook) -> None:
    if isinstance(declared, GmcpIn | GmcpOut):
        names = [each.name for each in rulebook.all(type(declared))]
        if names.count(declared.name) > 1:
            raise ValueError(f"the GMCP message {declared.name!r} is taken")


_HELP = "A Twisted endpoint for telnet. May be repeated. [default: port 4000]"
telnet = FrontEnd(
    "telnet", TelnetTable, make_service, options=(Option("telnet", "listen", _HELP),), check=_check
)
