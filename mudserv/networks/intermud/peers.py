"""The peer table, in which a name belongs to one address for as long as it answers there."""

from collections.abc import Iterator
from typing import ClassVar, Final

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Facet
from mudserv.engine.world.records import Records
from mudserv.networks.intermud.messages import UNKNOWN, Mud
from mudserv.networks.intermud.settings import Address, IntermudSettings, ip_address, parse_address
from mudserv.server.rates import Occupancy

FULL_LIFE: Final = 3


class Unwelcome(Exception):
    """Why a mud cannot be recorded."""


@dataclass(slots=True, eq=False)
class Peer:
    mud: Mud
    address: Address
    """Where its traffic goes. The host is empty until a listed peer's name has been looked up."""
    source: Address
    """Where its traffic comes from, which a NAT can make differ."""
    listed: bool = False
    keyed: bool = False
    proven: bool = False
    """It is known to receive at its address, so replies to it cannot be aimed at a bystander."""
    challenge: str = ""
    time_to_live: int = FULL_LIFE
    bytes_in: int = 0
    bytes_out: int = 0
    messages_in: int = 0
    messages_out: int = 0

    @property
    def name(self) -> str:
        return self.mud.name

    def is_named(self, name: str) -> bool:
        return name.lower() == self.mud.name.lower()

    def revive(self) -> None:
        self.time_to_live = min(self.time_to_live + 1, FULL_LIFE)


class StoredPeer(Facet):
    key: ClassVar[str] = "intermud peer"

    mud: Mud
    address: Address
    source: Address


class StoredMute(Facet):
    key: ClassVar[str] = "intermud mute"


class PeerTable:
    def __init__(self, own: Mud, settings: IntermudSettings, records: Records) -> None:
        self.own = Peer(own, ("", own.udp_port), ("", 0), listed=True, proven=True)
        self._limits = settings.limits
        self._records = records
        self._by_name: dict[str, Peer] = {}
        self._by_address: dict[Address, Peer] = {}
        self._per_host = Occupancy()
        for name, listed in settings.peers.items():
            # Every mud of a network can then be given the same list.
            if not self.own.is_named(name):
                host, port = parse_address(listed.address, name)
                address = (host if ip_address(host) else "", port)
                mud, keyed = Mud(name=name, udp_port=port), bool(listed.key)
                self._index(Peer(mud, address, address, listed=True, keyed=keyed, proven=True))
        for name, stored in records.all(StoredPeer).items():
            taken = self.named(name) or self.at(stored.address) or self.at(stored.source)
            if settings.listed_only or taken:
                records.delete(StoredPeer, name)
            else:
                self._index(Peer(stored.mud, stored.address, stored.source))

    def __iter__(self) -> Iterator[Peer]:
        return iter(list(self._by_name.values()))

    def named(self, name: str) -> Peer | None:
        """This mud is found too."""
        return self.own if self.own.is_named(name) else self._by_name.get(name.lower())

    def at(self, address: Address) -> Peer | None:
        return self._by_address.get(address)

    def meet(self, mud: Mud, source: Address) -> Peer:
        """Record or refresh a mud that has spoken for itself."""
        address = (source[0], mud.udp_port)
        known, speaker = self.named(mud.name), self.at(source)
        if known is not None:
            if known is not speaker:
                raise Unwelcome(f"the name {known.name} belongs to another address")
            self._refresh(known, mud)
            return known
        holder = self.at(address)
        if (speaker and speaker.listed) or holder not in (None, speaker):
            raise Unwelcome(f"it calls itself {mud.name}, but that is another mud's address")
        if holder is not None:
            self._rename(holder, mud.name)
        return self._add(mud, address, address if self.at(source) else source)

    def hear_of(self, mud: Mud, host: str) -> Peer:
        """Record a mud on the bootmaster's word, which counts for less than a peer's own."""
        address = (host, mud.udp_port)
        known, holder = self.named(mud.name), self.at(address)
        if known is not None and known is holder:
            if known.mud.intermud_version == UNKNOWN and not known.keyed:
                self._refresh(known, mud)
            return known
        rivals = [peer for peer in (known, holder) if peer is not None]
        if any(peer.listed or peer.time_to_live == FULL_LIFE for peer in rivals):
            raise Unwelcome(f"{mud.name} or its address is already known otherwise")
        for peer in rivals:
            self.forget(peer)
        return self._add(mud, address, address)

    def relocate(self, peer: Peer, address: Address) -> None:
        """Move a listed peer, whose address nobody else may keep."""
        if (holder := self.at(address)) is not None and not holder.listed:
            self.forget(holder)
        self._unindex(peer)
        peer.address = peer.source = address
        self._index(peer)

    def forget(self, peer: Peer) -> None:
        self._records.delete(StoredPeer, peer.name.lower())
        self._unindex(peer)

    def muted(self, name: str) -> bool:
        return self._records.get(StoredMute, name.lower()) is not None

    def set_muted(self, name: str, muted: bool) -> None:
        if muted:
            self._records.put(name.lower(), StoredMute())
        else:
            self._records.delete(StoredMute, name.lower())

    def _rename(self, peer: Peer, name: str) -> None:
        """A mud has come back under a new name, which is no way out of a mute."""
        if self.muted(peer.name):
            self.set_muted(peer.name, False)
            self.set_muted(name, True)
        self.forget(peer)

    def _refresh(self, peer: Peer, mud: Mud) -> None:
        short_form = mud.intermud_version == UNKNOWN != peer.mud.intermud_version
        if mud == peer.mud or short_form:
            return
        address = (peer.address[0], mud.udp_port)
        if not peer.listed and address != peer.address:
            if self.at(address) not in (None, peer):
                raise Unwelcome(f"{mud.name} declares another mud's port")
            self._unindex(peer)
            peer.address, peer.proven, peer.challenge = address, False, ""
            self._index(peer)
        peer.mud = mud
        self._store(peer, durable=False)

    def _add(self, mud: Mud, address: Address, source: Address) -> Peer:
        if len(self._by_name) >= self._limits.peers:
            raise Unwelcome(f"the table is full, with {self._limits.peers} muds")
        if self._per_host[address[0]] >= self._limits.peers_per_host:
            raise Unwelcome(f"its host already has {self._limits.peers_per_host} muds")
        peer = Peer(mud, address, source)
        self._index(peer)
        self._store(peer, durable=True)
        return peer

    def _store(self, peer: Peer, *, durable: bool) -> None:
        if not peer.listed:
            stored = StoredPeer(peer.mud, peer.address, peer.source)
            self._records.put(peer.name.lower(), stored, durable=durable)

    def _index(self, peer: Peer) -> None:
        self._by_name[peer.name.lower()] = peer
        self._by_address[peer.address] = self._by_address[peer.source] = peer
        self._per_host.enter(peer.address[0])

    def _unindex(self, peer: Peer) -> None:
        del self._by_name[peer.name.lower()]
        self._by_address.pop(peer.address, None)
        self._by_address.pop(peer.source, None)
        self._per_host.leave(peer.address[0])
