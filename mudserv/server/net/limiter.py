"""Decides which connections are let in, over all listeners together."""

from collections import Counter

from twisted.internet.interfaces import ITransport

from mudserv.engine.world import Refused
from mudserv.game.staff.bans import Bans, parse_address, source_of
from mudserv.server.sessions.lobby import Lobby


def address_of(transport: ITransport) -> str:
    """The peer's IP address, or nothing if it has none."""
    address = parse_address(getattr(transport.getPeer(), "host", ""))
    return "" if address is None else str(address)


class ConnectionLimiter:
    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self.limits = lobby.scheduler.limits
        self.reactor = lobby.scheduler.reactor
        self.connections = 0
        self._by_source: Counter[str] = Counter()

    def enter(self, address: str) -> None:
        """Count a connection in, or raise `Refused`. With no address, only the total applies."""
        if ban := self.lobby.scheduler.world.part(Bans).on_address(address):
            raise ban.refusal("Your address")
        if self.connections >= self.limits.connections:
            raise Refused("The game is full. Please try again later.")
        if address and self._by_source[source_of(address)] >= self.limits.connections_per_address:
            raise Refused("There are too many connections from your address.")
        self.count(address)

    def count(self, address: str) -> None:
        """Without a check, for one that was let in before a restart."""
        self.connections += 1
        self._by_source[source_of(address)] += 1

    def leave(self, address: str) -> None:
        """Once for each `enter` that succeeded."""
        source = source_of(address)
        self.connections -= 1
        self._by_source[source] -= 1
        if not self._by_source[source]:
            del self._by_source[source]
