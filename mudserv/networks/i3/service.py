"""Intermud-3 as a network. Its code is loaded only for a game that has the `[i3]` table."""

from mudserv.networks.i3.settings import I3Settings
from mudserv.server.protocols import Network, ServiceContext


def make_service(context: ServiceContext, settings: I3Settings) -> object:
    from mudserv.networks.i3.router import I3Service  # noqa: PLC0415

    return I3Service(context, settings)


i3 = Network("i3", I3Settings, make_service)
