"""The one way that bytes reach a client.

`transport.write` only buffers, and costs two changes to the poll set. On a plain socket with
nothing queued it is safe to send at once instead, at less than half the cost.
"""

from collections.abc import Callable
from typing import Any, Final

from twisted.internet import tcp, unix
from twisted.internet.interfaces import IDelayedCall, IPullProducer, IReactorTime, ITransport
from twisted.logger import Logger
from twisted.protocols.policies import ProtocolWrapper
from zope.interface import implementer

from mudserv.server.limits import Limits
from mudserv.server.net.layers import ProxiedProtocol
from mudserv.server.sessions.write_queue import WriteQueue

CLOSING_SECONDS: Final = 10.0
"""How long a closing connection may take to read what is left."""

_READ_SIZE: Final = 512
"""One pass reads from every client that is ready, and each read may be full of tiny commands."""

_log = Logger()


@implementer(IPullProducer)
class Sender:
    __slots__ = (
        "_base",
        "_deadline",
        "_most",
        "_reactor",
        "_writes",
        "backlog",
        "open",
        "plain",
        "send",
        "transport",
    )

    def __init__(
        self, transport: ITransport, reactor: IReactorTime, limits: Limits, writes: WriteQueue
    ) -> None:
        self.transport = transport
        self._reactor = reactor
        self._writes = writes
        self._most = limits.output_backlog
        self._deadline: IDelayedCall | None = None
        self.open = True
        self.backlog = 0
        """Bytes queued since the transport's buffer was last empty."""
        self.send: Callable[[bytes], int] | None = None

        base: Any = transport
        wrappers = set()
        while isinstance(base, ProtocolWrapper):
            wrappers.add(type(base))
            base = base.transport
        self._base = base
        # By exact class: a TLS wrapper has all the same methods, and would leak plain text.
        self.plain = type(base) in (tcp.Server, unix.Server) and wrappers <= {ProxiedProtocol}
        base.bufferSize = _READ_SIZE
        if type(base) is tcp.Server:
            base.setTcpNoDelay(True)
            base.setTcpKeepAlive(True)

    def write(self, data: bytes) -> None:
        writes = self._writes
        writes.waiting.append((self, data))
        if not writes.held:
            writes.release()

    def take_back(self) -> None:
        """From a protocol that has written to the transport itself, as its producer."""
        self.transport.unregisterProducer()  # type: ignore[attr-defined]

    def close(self) -> None:
        """After what has been written, or at a deadline if that is never read."""
        self._writes.release()
        if self.open:
            self.stopProducing()
            self._deadline = self._reactor.callLater(CLOSING_SECONDS, self.abort)
            self.transport.loseConnection()

    def abort(self) -> None:
        self.lost()
        self._base.abortConnection()

    def lost(self) -> None:
        """Call from `connectionLost`."""
        self.stopProducing()
        if self._deadline is not None and self._deadline.active():
            self._deadline.cancel()

    def buffer(self, data: bytes) -> None:
        if not self.open or not data:
            return
        if self.backlog > self._most:
            _log.info("Cut off {peer}, which stopped reading", peer=self.transport.getPeer())
            self.abort()
            return
        if not self.backlog:
            self.send = None
            self._base.registerProducer(self, False)
        self.backlog += len(data)
        self.transport.write(data)

    def resumeProducing(self) -> None:
        """The buffer has drained. Registering calls this too, before there is a backlog."""
        if self.backlog:
            self.backlog = 0
            self._base.unregisterProducer()
            if self.plain and self.open:
                self.send = self._base.socket.send

    def stopProducing(self) -> None:
        self.open = False
        self.send = None
