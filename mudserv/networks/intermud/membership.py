"""Joining the network and staying on it: startup, the mudlist, pings and the bootmaster's part."""

import socket
from collections.abc import Callable
from typing import Final

from mudserv.networks.intermud import grammar
from mudserv.networks.intermud.delivery import Delivery
from mudserv.networks.intermud.grammar import Packet
from mudserv.networks.intermud.messages import (
    Introduction,
    ListRequest,
    MudList,
    Ping,
    PingReply,
    Startup,
    Update,
)
from mudserv.networks.intermud.peers import Peer, PeerTable, Unwelcome
from mudserv.networks.intermud.settings import (
    EVERY_INTERFACE,
    Address,
    IntermudSettings,
    ip_address,
    is_loopback,
    parse_address,
)

SOFTWARE: Final = "mudserv"
"""Begins our driver version. Such a peer merges mudlists, and so can be sent several."""

_FIRST_RETRY_SECONDS: Final = 2
_WORRYING_SECONDS: Final = _FIRST_RETRY_SECONDS * 4
_SLOWEST_RETRY_SECONDS: Final = 120

LookUp = Callable[[str, Callable[[str], None]], None]
"""Finds the IP address of a name, and passes it on in a later turn."""


class Membership:
    def __init__(
        self,
        table: PeerTable,
        carrier: Delivery,
        settings: IntermudSettings,
        clock: Callable[[], float],
        look_up: LookUp,
        announce: Callable[[str], None],
    ) -> None:
        self._table = table
        self._carrier = carrier
        self._settings = settings
        self._clock = clock
        self._look_up = look_up
        self._announce = announce
        self.bootmaster: Address | None = None
        self._retry_at: float | None = None
        """Set until the bootmaster has answered."""
        self._retry_seconds: float = _FIRST_RETRY_SECONDS
        self._keep_alive_at = clock() + settings.limits.keep_alive_seconds

    def start(self) -> None:
        for peer in self._table:
            self._ping(peer)
        self._locate()

    def tick(self) -> None:
        now = self._clock()
        if self._retry_at is not None and now >= self._retry_at:
            if self._retry_seconds == _WORRYING_SECONDS:
                self._announce(
                    f"The bootmaster at {self._settings.bootmaster} does not answer. It may be "
                    f"down, or know another {self._table.own.name}. Still trying."
                )
            self._retry_seconds = min(self._retry_seconds * 2, _SLOWEST_RETRY_SECONDS)
            self._ask_bootmaster(Startup(self._table.own.mud).packet())
        if now >= self._keep_alive_at:
            self._keep_alive_at = now + self._settings.limits.keep_alive_seconds
            self._keep_alive()

    def reget(self) -> None:
        """If the bootmaster has forgotten us it will not answer, and a startup follows."""
        self._retry_seconds = _FIRST_RETRY_SECONDS
        self._ask_bootmaster(ListRequest(self._table.own.name).packet())

    def ping_stranger(self, address: Address) -> None:
        self._carrier.reply(None, address, Ping(self._table.own.mud).packet())

    def own_host(self, seen_from: str) -> str:
        host = self._table.own.address[0]
        if host != EVERY_INTERFACE:
            return host
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            # This only consults the routing table: nothing is sent.
            unreachable = probe.connect_ex((seen_from or "127.0.0.1", 1))
            return "127.0.0.1" if unreachable else str(probe.getsockname()[0])

    # What peers send

    def introduced(self, message: Introduction, source: Address) -> None:
        if isinstance(message, Startup) and not self._settings.as_bootmaster:
            raise Unwelcome("it takes this mud for a bootmaster")
        new = self._table.named(message.mud.name) is None
        peer = self._table.meet(message.mud, source)
        peer.revive()
        if isinstance(message, Startup):
            self._send_list(peer)
        elif isinstance(message, Ping):
            self._carrier.reply(peer, source, PingReply(self._table.own.mud).packet())
        if new and isinstance(message, Ping | Update):
            self._announce(f"{peer.name} has just connected to the intermud network.")

    def list_requested(self, request: ListRequest, peer: Peer | None) -> None:
        if not self._settings.as_bootmaster or peer is None or not peer.is_named(request.mud):
            raise Unwelcome("only a bootmaster gives its list, and only to a mud that it knows")
        self._send_list(peer)

    def list_received(self, mudlist: MudList, source: Address) -> None:
        if source != self.bootmaster:
            raise Unwelcome("only the bootmaster's mudlist is believed")
        self._retry_at = None
        for host, mud in mudlist.entries:
            if host == EVERY_INTERFACE or (is_loopback(host) and not is_loopback(source[0])):
                host = source[0]  # It means its own machine, not ours.
            is_bootmaster = (host, mud.udp_port) == source
            if self._settings.listed_only and not is_bootmaster:
                continue
            try:
                peer = self._table.hear_of(mud, host)
            except Unwelcome:
                continue
            if is_bootmaster:
                peer.proven = True
            else:
                self._carrier.probe(peer, Update(self._table.own.mud).packet())

    def _send_list(self, asker: Peer) -> None:
        own_host = self.own_host(asker.address[0])
        entries = [(own_host, self._table.own.mud)]
        # Where only the first datagram will go, the muds that answer should be in it.
        for peer in sorted(self._table, key=lambda peer: -peer.time_to_live):
            if peer is not asker and (host := peer.address[0]):
                beside_us = is_loopback(host) and not is_loopback(asker.address[0])
                entries.append((own_host if beside_us else host, peer.mud))
        head = Packet(MudList.code, ())
        for packet in grammar.portions(head, MudList(entries).rows(), grammar.MAX_DATAGRAM):
            sent = self._carrier.reply(asker, asker.address, packet)
            if not sent or not asker.mud.driver_version.startswith(SOFTWARE):
                break

    # What time brings

    def _keep_alive(self) -> None:
        for peer in self._table:
            if peer.time_to_live or peer.listed:
                peer.time_to_live = max(peer.time_to_live - 1, 0)
                self._ping(peer)
            else:
                self._table.forget(peer)
                self._announce(f"{peer.name} has stopped answering, and is dropped.")
        self._locate()

    def _locate(self) -> None:
        """Look up the hosts in the settings again, as their addresses may change."""
        for name, listed in self._settings.peers.items():
            peer = self._table.named(name)
            if peer is not None and peer is not self._table.own:
                self._find(listed.address, lambda address, peer=peer: self._move(peer, address))
        if self._settings.bootmaster:
            self._find(self._settings.bootmaster, self._found_bootmaster)

    def _find(self, setting: str, found: Callable[..., None]) -> None:
        host, port = parse_address(setting, setting)
        if ip_address(host):
            found((host, port))
        else:
            self._look_up(host, lambda address: found((address, port)))

    def _move(self, peer: Peer, address: Address) -> None:
        if peer.address != address:
            self._table.relocate(peer, address)
            self._ping(peer)

    def _found_bootmaster(self, address: Address) -> None:
        moved, self.bootmaster = address != self.bootmaster, address
        if moved or (self._table.at(address) is None and self._retry_at is None):
            self._retry_seconds = _FIRST_RETRY_SECONDS
            self._ask_bootmaster(Startup(self._table.own.mud).packet())

    def _ask_bootmaster(self, packet: Packet) -> None:
        if self.bootmaster is None:
            return
        self._retry_at = self._clock() + self._retry_seconds
        if (peer := self._table.at(self.bootmaster)) is not None and peer.keyed:
            self._carrier.probe(peer, packet)
        else:
            self._carrier.send_plain(self.bootmaster, packet)

    def _ping(self, peer: Peer) -> None:
        self._carrier.probe(peer, Ping(self._table.own.mud).packet())
