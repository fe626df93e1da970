"""Every use of a private attribute of Twisted. Each has a test, to run before raising its bound."""

import socket
from collections.abc import Callable
from typing import Any


def is_aborting(transport: Any) -> bool:
    return bool(transport._aborting)


def unsent(transport: Any) -> bytes:
    """What a socket's transport has been given, and has yet to send."""
    return b"".join([transport.dataBuffer[transport.offset :], *transport._tempDataBuffer])


def flush_tls(tls: Any) -> None:
    """Encrypt the small writes that a TLS transport holds until the reactor's next pass."""
    tls._aggregator.flush()


def unencrypted(tls: Any) -> bytes:
    """What a TLS transport cannot send until its handshake is over."""
    return b"".join(tls._appSendBuffer)


def listen_on(port: Any, inherited: socket.socket) -> None:
    """Have `startListening` take this socket, and not bind one."""
    port._preexistingSocket = inherited


def epoll_parts(reactor: Any) -> tuple[Callable[..., Any], dict[int, Any], Callable[..., None]]:
    """An epoll reactor's `poll`, its transports by descriptor, and its handler of one event."""
    return reactor._poller.poll, reactor._selectables, reactor._doReadOrWrite


def end_after_read(reactor: Any, transport: Any, why: BaseException) -> None:
    """What the reactor does with a transport whose `doRead` has returned or raised `why`."""
    reactor._disconnectSelectable(transport, why, True)
