"""What may lie between a socket and a protocol: a PROXY header, and then TLS."""

from typing import Final, cast

from twisted.internet.interfaces import IAddress, IProtocolFactory, IReactorTime, ITransport
from twisted.internet.protocol import connectionDone
from twisted.protocols.policies import ProtocolWrapper, WrappingFactory
from twisted.protocols.tls import TLSMemoryBIOFactory
from twisted.python.failure import Failure
from zope.interface import directlyProvides, providedBy

from mudserv.server.net.proxy_header import read_header
from mudserv.server.net.tls import Certificate

HEADER_SECONDS: Final = 10.0

_PROXIED: Final = "haproxy:"


def layered(
    description: str,
    factory: IProtocolFactory,
    reactor: IReactorTime,
    certificate: Certificate | None = None,
) -> tuple[str, IProtocolFactory]:
    """The endpoint to listen on in place of `description`, and the factory to give it."""
    if certificate is not None:
        factory = TLSMemoryBIOFactory(certificate, False, factory, reactor)
        factory.noisy = False
    if description.startswith(_PROXIED):
        factory = _ProxiedFactory(factory, reactor)
    return description.removeprefix(_PROXIED), factory


class ProxiedProtocol(ProtocolWrapper):
    """Connects its protocol only once the PROXY header has told who is calling.

    Twisted's own wrapper connects it first and gives no sign of the header, so a server that
    speaks first could apply no ban.
    """

    factory: "_ProxiedFactory"

    def makeConnection(self, transport: ITransport) -> None:
        directlyProvides(self, providedBy(transport))
        self.transport = transport
        self._peer = transport.getPeer()
        self._header: bytes | None = b""
        self._deadline = self.factory.reactor.callLater(HEADER_SECONDS, transport.loseConnection)

    def getPeer(self) -> IAddress:
        return self._peer

    def dataReceived(self, data: bytes) -> None:
        if self._header is not None:
            data = self._read_header(self._header + data)
        if data:
            self.wrappedProtocol.dataReceived(data)

    def _read_header(self, data: bytes) -> bytes:
        """Returns what follows it."""
        self._header = data
        try:
            header = read_header(data)
        except ValueError:
            cast("ITransport", self.transport).loseConnection()
            return b""
        if header is None:
            return b""
        self._header = None
        self._deadline.cancel()
        self._peer = header.caller or self._peer
        self.wrappedProtocol.makeConnection(cast("ITransport", self))
        return data[header.length :]

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self._header is None:
            self.wrappedProtocol.connectionLost(reason)
        elif self._deadline.active():
            self._deadline.cancel()


class _ProxiedFactory(WrappingFactory[ProxiedProtocol]):
    protocol = ProxiedProtocol
    noisy = False

    def __init__(self, wrapped: IProtocolFactory, reactor: IReactorTime) -> None:
        super().__init__(wrapped)  # type: ignore[no-untyped-call]
        self.reactor = reactor
