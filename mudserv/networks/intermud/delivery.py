"""Gets a packet to a peer: sealed and retried if it is keyed, and otherwise as it stands."""

import secrets
import string
from collections.abc import Callable
from typing import Final

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world.records import Records
from mudserv.networks.intermud import grammar, signing
from mudserv.networks.intermud.event_log import EventLog, label
from mudserv.networks.intermud.grammar import Packet
from mudserv.networks.intermud.messages import TellReply, Who
from mudserv.networks.intermud.peers import Peer, PeerTable
from mudserv.networks.intermud.settings import Address, IntermudSettings
from mudserv.networks.intermud.signing import Part, Receipt
from mudserv.networks.intermud.streams import (
    ReceiveWindow,
    SendWindow,
    StreamPosition,
    Unacknowledged,
)
from mudserv.server.rates import Throttle

_NEARLY_SPENT: Final = 75
_DEAR: Final = 4
"""What a reply costs an unproven address, unless it is a tell's, which is short."""


@dataclass(slots=True)
class KeyedLink:
    peer: Peer
    outgoing: SendWindow
    incoming: ReceiveWindow
    moved_at: float = float("-inf")
    """When something new last got through, in either direction."""


class Delivery:
    def __init__(
        self,
        table: PeerTable,
        settings: IntermudSettings,
        records: Records,
        journal: EventLog,
        clock: Callable[[], float],
        write: Callable[[bytes, Address], None],
    ) -> None:
        self._table = table
        self._records = records
        self._journal = journal
        self._clock = clock
        self._write = write
        self._limited = settings.limits.rates
        self._keys: dict[str, bytes] = {}
        self.links: dict[str, KeyedLink] = {}
        self._stopped = False
        for name, listed in settings.peers.items():
            if (peer := table.named(name)) is not None and peer.keyed:
                self.links[name.lower()] = self._open_link(peer)
                self._keys[name.lower()] = listed.key.encode()
        self._parts = Throttle(2000, 500, clock)
        self._to_address = Throttle(100, 4, clock)
        self._to_host = Throttle(1000, 20, clock)
        self._to_anyone = Throttle(4000, 200, clock)
        self._challenges = Throttle(1, 1 / 30, clock)

    def _open_link(self, peer: Peer) -> KeyedLink:
        name = peer.name.lower()
        if (backlog := self._records.get(Unacknowledged, name)) is None:
            outgoing = SendWindow(stream=int(self._clock() * 1e6) + 1)
        else:
            outgoing = backlog.resume()
            self._records.delete(Unacknowledged, name)
        return KeyedLink(
            peer,
            outgoing,
            ReceiveWindow(self._records.get(StreamPosition, name) or StreamPosition()),
        )

    def stop(self) -> None:
        """Store what is unacknowledged. No part goes after this, or its number would be reused."""
        self._stopped = True
        for name, link in self.links.items():
            if (out := link.outgoing).waiting:
                self._records.put(name, Unacknowledged(out.stream, out.oldest, list(out.waiting)))

    def link(self, peer: Peer) -> KeyedLink | None:
        return self.links[peer.name.lower()] if peer.keyed else None

    def max_bytes(self, peer: Peer) -> int:
        """How long a packet for it may be. Past the larger figure, its drivers would lose text."""
        return grammar.MAX_FRAME if peer.keyed else grammar.MAX_DATAGRAM

    def send(self, peer: Peer, packet: Packet) -> bool:
        """Returns False if it cannot go: it is too long, or too much is waiting."""
        link = self.link(peer)
        if link is None:
            return self.send_plain(peer.address, packet)
        message = signing.payload(packet)
        if not link.outgoing.has_room(len(message)):
            return False
        self._journal.traffic("To", peer.name, message)
        link.outgoing.add(message, self._clock())
        self._transmit(link)
        return True

    def send_plain(self, address: Address, packet: Packet) -> bool:
        data = grammar.datagram(packet)
        if len(data) > grammar.MAX_DATAGRAM:
            return False
        self._journal.traffic("To", address, data)
        if address[0]:
            self._write(data, address)
        return True

    def probe(self, peer: Peer, packet: Packet) -> None:
        """Send what is repeated anyway, and so must not pile up for a keyed peer that is down."""
        link = self.link(peer)
        if link is None or not (link.outgoing.waiting and link.outgoing.retries):
            self.send(peer, packet)

    def reply(self, peer: Peer | None, address: Address, packet: Packet) -> bool:
        """Send what a datagram has asked for, whose source may be forged to aim us at another."""
        if peer is not None and peer.keyed:
            return self.send(peer, packet)
        if self._limited and not (peer is not None and peer.proven):
            cost = 1 if packet.code == TellReply.code else _DEAR
            allowed = (
                self._to_address.take(label(address), cost)
                and self._to_host.take(address[0], cost)
                and self._to_anyone.take(cost=cost)
            )
            if peer is not None and (
                not allowed or self._to_address.count(label(address)) > _NEARLY_SPENT
            ):
                self._challenge(peer)
            if not allowed:
                return False
        return self.send_plain(address, packet)

    def _challenge(self, peer: Peer) -> None:
        """Ask a who for a player that nobody could guess: the one thing that any mud echoes."""
        if self._challenges.take(label(peer.address)):
            peer.challenge = "".join(secrets.choice(string.ascii_lowercase) for _ in range(12))
            self.send(peer, Who(peer.name, peer.challenge, self._table.own.name).packet())

    def open(self, data: bytes) -> tuple[Peer, list[bytes], Receipt | None]:
        """Take a sealed datagram. Returns its sender, the messages now complete, and what is owed.

        Neither may be acted on until the progress is on disk, or a crash would undo it.
        """
        name, content = signing.unseal(data, self._table.own.name, self._keys)
        link, now = self.links[name], self._clock()
        if isinstance(content, Receipt):
            if link.outgoing.acknowledge(content, now):
                link.moved_at = now
            self._transmit(link)
            return link.peer, [], None
        new = link.incoming.is_new(content)
        # Counted apart, so that a flood of replays cannot crowd out the peer itself.
        if self._limited and not self._parts.take(f"{name} {new}"):
            return link.peer, [], None
        messages = []
        if new:
            messages = link.incoming.accept(content)
            self._records.put(name, link.incoming.progress)
            link.moved_at = now
            link.outgoing.hurry(now)
        return link.peer, messages, link.incoming.receipt()

    def tick(self) -> None:
        for link in self.links.values():
            self._transmit(link)

    def _transmit(self, link: KeyedLink) -> None:
        if not self._stopped:
            for part in link.outgoing.due(self._clock()):
                self.send_sealed(link.peer, part)

    def send_sealed(self, peer: Peer, content: Part | Receipt) -> None:
        if peer.address[0]:
            key = self._keys[peer.name.lower()]
            self._write(signing.seal(content, self._table.own.name, peer.name, key), peer.address)
