"""A network's service on the real reactor, beside a game that is played in process."""

import time
from contextlib import asynccontextmanager

from twisted.internet import reactor
from twisted.internet.task import deferLater

from harness.server import TIMEOUT
from mudserv.game.networks import Networks
from mudserv.server.net.ports import Ports
from mudserv.server.protocols import ServiceContext


async def until(condition):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + TIMEOUT
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        await deferLater(reactor, 0.005)
    return result


async def heard(seat, words):
    """All that the seat is told, up to these words."""
    told = []
    await until(lambda: told.append(seat.read()) or words in told[-1])
    return "\n".join(filter(None, told))


def made(game, network, settings, home=None):
    """The service, whose `warnings` are those that it gives to staff."""
    warnings = []
    context = ServiceContext(
        reactor=reactor, lobby=game.lobby, limiter=None, ports=Ports(), home=home
    )
    context.warn, context.login_port = warnings.append, 4000
    service = network.make(context, settings)
    service.warnings = warnings
    if service.muds is not None:
        game.world.part(Networks).all.append(service.muds)
    return service


@asynccontextmanager
async def started(service):
    service.startService()
    try:
        yield service
    finally:
        await service.stopService()
        await deferLater(reactor, 0.01)
