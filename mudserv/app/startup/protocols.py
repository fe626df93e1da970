"""Finds the front ends and networks, and makes the service of each."""

from collections.abc import Iterable
from functools import cache

from twisted.application.service import IService, MultiService
from twisted.logger import Logger
from zope.interface import implementer
from zope.interface.verify import verifyObject

import mudserv.frontends
import mudserv.networks
from mudserv.app.settings import Settings
from mudserv.engine.world.rulebook import Declaration, Rulebook, declared_in, service_modules
from mudserv.game.networks import Networks
from mudserv.server.net.handover import Handover
from mudserv.server.protocols import (
    CannotServe,
    FrontEnd,
    IFrontEnd,
    INetwork,
    IProtocolService,
    PluginService,
    ProtocolDeclaration,
    ServiceContext,
)

_log = Logger()


@implementer(IProtocolService)
class _Plain(MultiService):
    """Holds a service that has no status, and begins afresh after a hot restart."""

    def __init__(self, service: object) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        IService(service).setServiceParent(self)

    def status(self) -> list[tuple[str, str]]:
        return []

    def save_state(self, handover: Handover) -> None:
        return None

    def restore_state(self, state: object) -> None:
        return None


@cache
def own_protocols() -> list[ProtocolDeclaration]:
    modules = (*service_modules(mudserv.frontends), *service_modules(mudserv.networks))
    return Rulebook(declared_in(*modules)).all(ProtocolDeclaration)


def protocols_with(plugins: Iterable[Declaration] = ()) -> list[ProtocolDeclaration]:
    """Ours and the plugins', with front ends first."""
    found = Rulebook([*own_protocols(), *plugins]).all(ProtocolDeclaration)
    return sorted(found, key=lambda each: not isinstance(each, FrontEnd))


def make_services(
    protocols: Iterable[ProtocolDeclaration], context: ServiceContext, settings: Settings
) -> dict[str, IProtocolService]:
    """A plugin's that fails is logged and left out, unless its settings are to blame."""
    services = {}
    for each in protocols:
        table = getattr(settings, each.name)
        if table is None or (isinstance(each, FrontEnd) and not context.game):
            continue
        try:
            service = each.make(context, table)
            if isinstance(each, PluginService):
                service = _Plain(service)
            else:
                verifyObject(IFrontEnd if isinstance(each, FrontEnd) else INetwork, service)
        except Exception as error:
            if isinstance(error, CannotServe) or each in own_protocols():
                raise
            _log.failure("The service {name} is left out", name=each.name)
            continue
        services[each.name] = service
        if INetwork.providedBy(service) and service.muds is not None:
            context.lobby.scheduler.world.part(Networks).all.append(service.muds)
    return services
