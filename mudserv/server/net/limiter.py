"""Decides which connections are let in, over all listeners together."""

from twisted.internet.interfaces import ITransport

from mudserv.engine.world import Refused
from mudserv.game.staff.bans import Bans, parse_address, source_of
from mudserv.server.net.sender import Sender
from mudserv.server.rates import LeakyBucket, Occupancy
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
        self._by_source = Occupancy()

    @property
    def connections(self) -> int:
        return self._by_source.total

    def sender_for(self, transport: ITransport) -> Sender:
        return Sender(transport, self.reactor, self.limits, self.lobby.scheduler.writes)

    def input_meter(self) -> LeakyBucket:
        """Counts one client's bytes, so that it cannot spend the server's time on parsing."""
        return LeakyBucket(self.limits.input_burst, self.limits.input_bytes_per_second)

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
        self._by_source.enter(source_of(address))

    def leave(self, address: str) -> None:
        """Once for each `enter` that succeeded."""
        self._by_source.leave(source_of(address))
