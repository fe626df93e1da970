"""Takes open connections across an exec.

Carrying one changes nothing about it, so a restart can be called off up to the exec itself.
"""

import os
import socket
from contextlib import ExitStack, suppress
from dataclasses import field
from typing import Any

from twisted.internet import tcp, unix
from twisted.internet.interfaces import ITransport
from twisted.internet.protocol import Protocol
from twisted.protocols.policies import ProtocolWrapper
from twisted.protocols.tls import BufferingTLSTransport

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.server.net.internals import flush_tls, is_aborting, unencrypted, unsent
from mudserv.server.net.tls_relay import Relay
from mudserv.server.net.tunnel import Tunnel, TunnelState


@dataclass(slots=True)
class ConnectionState:
    descriptor: int | None = None
    """None if the connection was closing."""
    unsent: bytes = b""
    state: dict[str, Any] = field(default_factory=dict)
    """What its protocol has learned."""
    tunnel: TunnelState | None = None
    """Set if the protocol runs inside a WebSocket."""

    def restore(self, owner: object, names: tuple[str, ...]) -> None:
        """A name that the old code did not carry keeps the value that it has."""
        for name in self.state.keys() & names:
            setattr(owner, name, self.state[name])


class Handover(ExitStack):
    """Leaving it, which an exec never does, closes what was opened for the next process."""

    def __init__(self, *, rehearsal: bool = False) -> None:
        super().__init__()
        self._rehearsal = rehearsal
        """A rehearsal gets no socket, so that nothing it writes can reach a client."""
        self.descriptors: list[int] = []
        """For the next process."""
        self.relays: list[Relay] = []
        """For the process that relays TLS."""

    def save_state(self, transport: Any, owner: object, names: tuple[str, ...]) -> ConnectionState:
        """The connection, with these attributes of `owner`."""
        carried = ConnectionState(state={name: getattr(owner, name) for name in names})
        if not self._rehearsal:
            self._take_socket(transport, carried)
        if isinstance(transport, Tunnel):
            # What is unsent is in frames already, so the protocol must not write it again.
            carried.tunnel, carried.unsent = transport.save_state(carried.unsent), b""
        return carried

    def _take_socket(self, transport: Any, carried: ConnectionState) -> None:
        tls = None
        while isinstance(transport, ProtocolWrapper):
            if isinstance(transport, BufferingTLSTransport):
                tls = transport
                flush_tls(tls)
            transport = transport.transport
        if not transport.connected or transport.disconnecting or is_aborting(transport):
            return
        if tls is None:
            carried.descriptor, carried.unsent = transport.fileno(), unsent(transport)
        else:
            ours, theirs = map(self.enter_context, socket.socketpair())
            self.relays.append(Relay(transport.socket, theirs, tls.getHandle(), unsent(transport)))
            carried.descriptor, carried.unsent = ours.fileno(), unencrypted(tls)
        self.descriptors.append(carried.descriptor)


def adopt(reactor: Any, carried: ConnectionState, protocol: Protocol) -> ITransport:
    """A transport that feeds `protocol`, which is not told of a new connection.

    One that was lost meanwhile is given a closed socket, and so ends in the usual way.
    """
    transport = None
    if carried.descriptor is not None:
        os.set_inheritable(carried.descriptor, False)
        with suppress(OSError):
            transport = _transport_for(reactor, socket.socket(fileno=carried.descriptor))
    if transport is None:
        ours, theirs = socket.socketpair()
        with theirs:
            transport = _transport_for(reactor, ours)
    if carried.tunnel is None:
        transport.protocol = protocol
    else:
        transport.protocol = Tunnel(reactor, transport, protocol, carried.tunnel)
        transport = transport.protocol
    protocol.transport = transport
    return transport  # type: ignore[no-any-return]


def _transport_for(reactor: Any, connection: socket.socket) -> Any:
    """The reactor's own adoption copies the socket, and costs twice as much."""
    try:
        peer = connection.getpeername()
    except OSError:
        connection.close()
        raise
    kind: Any = tcp.Server if isinstance(peer, tuple) else unix.Server
    transport = kind(connection, Protocol(), peer, None, 0, reactor)
    transport.repstr = "<a connection from before a restart>"
    return transport
