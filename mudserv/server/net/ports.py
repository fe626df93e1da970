"""Listening sockets by name, so that a restarted server takes over each one that it still wants."""

import os
import socket
from collections.abc import Iterable
from typing import Any, Final

from twisted.internet import tcp, unix
from twisted.internet.interfaces import IProtocolFactory
from twisted.internet.protocol import connectionDone
from twisted.protocols.tls import TLSMemoryBIOFactory
from twisted.python.lockfile import FilesystemLock

from mudserv.server.net.internals import listen_on

MAX_ACCEPTS: Final = 32
"""In one pass of the reactor."""


class _PacedPort(tcp.Port):
    """Twisted's accepts 100 callers in one pass, and ever more while they keep coming."""

    def doRead(self) -> None:
        self.numberAccepts = MAX_ACCEPTS
        super().doRead()  # type: ignore[no-untyped-call]


class Ports:
    def __init__(self, inherited: Iterable[tuple[str, int]] = ()) -> None:
        self._unclaimed = list(inherited)
        self._bound: list[Any] = []
        self.open: list[tuple[str, Any]] = []

    def inherits(self, name: str) -> bool:
        return any(name == each for each, _ in self._unclaimed)

    def start(self, name: str, port: Any) -> Any:
        """Have a Twisted port listen: on the inherited socket of that name, if there is one."""
        if self.inherits(name):
            # The reactor's own adoption chooses the port's class, and opens a UNIX socket to all.
            listen_on(port, inherited := self.claim(name))
            if getattr(port, "wantPID", False):  # The lock is this process's already.
                port.wantPID, port.lockFile = (
                    False,
                    FilesystemLock(f"{os.fsdecode(inherited.getsockname())}.lock"),
                )
        else:
            self._bound.append(port)
        port.startListening()
        self.open.append((name, port))
        return port

    def claim(self, name: str) -> socket.socket:
        """A copy. The original stays open, in case this start has to be made again."""
        entry = next(each for each in self._unclaimed if each[0] == name)
        self._unclaimed.remove(entry)
        inherited = socket.socket(fileno=os.dup(entry[1]))
        inherited.setblocking(False)
        return inherited

    def descriptors(self) -> list[tuple[str, int]]:
        return [(name, port.fileno()) for name, port in self.open]

    def release_bound(self) -> None:
        """Close those that were not inherited, and remove their files, without a reactor's help."""
        for port in self._bound:
            if port.connected:
                port.connectionLost(connectionDone)


class NamingReactor:
    """Given to an endpoint of any kind, it has that listen through `Ports`."""

    def __init__(self, reactor: Any, ports: Ports, name: str) -> None:
        self._reactor = reactor
        self._ports = ports
        self._name = name

    def __getattr__(self, name: str) -> Any:
        return getattr(self._reactor, name)

    def listenTCP(
        self, port: int, factory: Any, backlog: int = 50, interface: str = "", **more: Any
    ) -> Any:
        listener = _PacedPort(port, factory, backlog, interface, self._reactor, **more)
        return self._ports.start(self._name, listener)

    def listenSSL(self, port: int, factory: Any, contextFactory: Any, **more: Any) -> Any:
        return self.listenTCP(port, TLSMemoryBIOFactory(contextFactory, False, factory), **more)

    def listenUNIX(
        self, address: str, factory: Any, backlog: int = 50, mode: int = 0o666, wantPID: int = 0
    ) -> Any:
        listener = unix.Port(os.fsencode(address), factory, backlog, mode, self._reactor, wantPID)
        return self._ports.start(self._name, listener)

    def adoptStreamPort(self, descriptor: int, family: int, factory: IProtocolFactory) -> Any:
        port = self._reactor.adoptStreamPort(descriptor, family, factory)
        self._ports.open.append((self._name, port))
        return port
