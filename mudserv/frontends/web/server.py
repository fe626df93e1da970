"""The web port. `twisted.web` answers each request, until one asks for the WebSocket.

`WebProtocol` stands between the socket and the HTTP channel. It keeps the limits that
`twisted.web` lacks, and lets go of the channel at the handshake, so a player's frames never pass
through it.
"""

from collections.abc import Mapping
from http import HTTPStatus
from io import BytesIO
from pathlib import Path
from typing import Any, Final

from twisted.internet.interfaces import IAddress, ITransport
from twisted.internet.protocol import Protocol, ServerFactory, connectionDone
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET, Request, Site
from websockets import http11
from websockets.datastructures import Headers
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from mudserv.engine.world import Refused
from mudserv.frontends.web.browser import Browser
from mudserv.frontends.web.callers import Callers, headers_of
from mudserv.frontends.web.pages import SAFEGUARDS, Pages, refusal
from mudserv.frontends.web.settings import WebSettings
from mudserv.frontends.web.shared import Shared
from mudserv.frontends.web.site.website import Website
from mudserv.game.display.browser import BrowserModule
from mudserv.game.staff.bans import source_of
from mudserv.server.net.handover import ConnectionState, adopt
from mudserv.server.net.limiter import ConnectionLimiter, address_of
from mudserv.server.net.tunnel import Tunnel, TunnelState
from mudserv.server.rates import Occupancy

REQUEST_SECONDS: Final = 10.0
MAX_REQUEST: Final = 32 * 1024
"""Bytes, with the body."""
MAX_REQUESTS: Final = 100
"""On one connection."""

# A browser fetches a page over this many connections at once.
_CONNECTIONS_PER_PAGE: Final = 6
_TOO_LONG: Final = b"HTTP/1.1 431 Request Header Fields Too Large\r\nConnection: close\r\n\r\n"


class WebFactory(Shared, ServerFactory["WebProtocol"]):
    noisy = False

    def __init__(
        self,
        limiter: ConnectionLimiter,
        settings: WebSettings,
        templates: Path | None = None,
        streams: Mapping[str, Any] | None = None,
    ) -> None:
        """`streams` has other front ends' factories by subprotocol, and may be filled later."""
        lobby = limiter.lobby
        self.streams = {} if streams is None else streams
        rulebook, terms = lobby.scheduler.world.rulebook, lobby.scheduler.world.terms
        self.callers = Callers(settings)
        self.website = Website(lobby, self.callers, templates) if settings.website else None
        menu = self.website.menu if self.website else {}
        self.pages = Pages(lobby.name, rulebook.all(BrowserModule), terms, menu)
        if self.website:
            self.website.hang_on(self.pages)
        self.pages.putChild(b"ws", _Handshake(self))
        self.site = Site(self.pages, parsePOSTFormSubmission=False)
        super().__init__(limiter, settings, self.pages.version)
        self.fetching = Occupancy()
        """Connections that are not WebSockets, by their source."""

    @property
    def subprotocols(self) -> list[Subprotocol]:
        return [Subprotocol(name) for name in ("comm", *self.streams)]

    def buildProtocol(self, addr: IAddress | None) -> "WebProtocol":
        return WebProtocol(self)

    def adopt(self, carried: ConnectionState) -> None:
        protocol = WebProtocol(self)
        protocol.restore_state(adopt(self.limiter.reactor, carried, protocol), carried)


class _Request(Request):
    def gotLength(self, length: int | None) -> None:
        self.content = BytesIO()  # Twisted opens a file for a body that claims to be long.
        self._has_body = length != 0

    def process(self) -> None:
        channel: Any = self.channel
        for name, value in SAFEGUARDS.items():
            self.responseHeaders.addRawHeader(name, value)
        channel.answered += 1
        # No browser sends a request ahead of an answer, and one read can hold dozens.
        channel.unread = channel.clearLineBuffer()
        if channel.unread or self._has_body or channel.answered >= MAX_REQUESTS:
            channel.persistent = False
            self.responseHeaders.setRawHeaders("Connection", ["close"])
        super().process()  # type: ignore[no-untyped-call]


class _Channel(HTTPChannel):
    requestFactory = _Request
    totalHeadersSize = MAX_LENGTH = MAX_REQUEST

    site: Site
    answered = 0
    unread = b""
    """What followed the last request in the same read."""
    handshake: tuple[http11.Response, Headers] | None = None
    """The response that accepts a WebSocket, and the headers that asked for it."""


class _Handshake(Resource):
    isLeaf = True

    def __init__(self, factory: WebFactory) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._factory = factory

    def render_GET(self, request: Any) -> Any:
        headers = headers_of(request)
        if not self._factory.callers.welcome(headers):
            return refusal(request, HTTPStatus.FORBIDDEN, "Pages of other sites may not connect.")
        asked = http11.Request(
            "/ws", headers, method=request.method.decode(), protocol=request.clientproto.decode()
        )
        response = ServerProtocol(subprotocols=self._factory.subprotocols).accept(asked)
        if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            request.channel.handshake = response, headers
            return NOT_DONE_YET
        request.setResponseCode(response.status_code)
        for name, value in response.headers.raw_items():
            request.setHeader(name, value)
        request.channel.persistent = False
        return bytes(response.body)


class WebProtocol(Protocol):
    factory: WebFactory

    def __init__(self, factory: WebFactory) -> None:
        self.factory = factory
        self.browser: Browser | None = None
        self._tunnel: Tunnel | None = None
        self._channel: Any = None
        """Set while the connection is counted among those that are fetching."""

    def makeConnection(self, transport: ITransport) -> None:
        factory, limiter = self.factory, self.factory.limiter
        self.transport = transport
        self._peer = address_of(transport)
        self._sender = limiter.sender_for(transport)
        self._source = "" if factory.callers.is_proxy(self._peer) else source_of(self._peer)
        most = limiter.limits.connections_per_address * _CONNECTIONS_PER_PAGE
        try:
            if self._source and factory.fetching[self._source] >= most:
                raise Refused
            limiter.enter("")
        except Refused:
            self._sender.abort()
            return
        factory.fetching.enter(self._source)
        self._deadline = limiter.reactor.callLater(REQUEST_SECONDS, self._close)
        self._request_size = 0
        self._channel = _Channel()  # type: ignore[no-untyped-call]
        self._channel.site = factory.site
        self._channel.makeConnection(transport)

    def restore_state(self, transport: ITransport, carried: ConnectionState) -> None:
        """With a WebSocket that was open before a hot restart."""
        self._sender = self.factory.limiter.sender_for(transport)
        self.browser = Browser(self.factory, self._sender, "")
        self.browser.restore_state(carried)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._sender.lost()
        self._stop_fetching(reason)
        if self.browser is not None:
            self.browser.lost()
        elif self._tunnel is not None:
            self._tunnel.connectionLost(reason)

    def dataReceived(self, data: bytes) -> None:
        if self.browser is not None:
            self.browser.receive(data)
        elif self._tunnel is not None:
            self._tunnel.dataReceived(data)
        elif self._channel is not None and self._sender.open:
            self._read_request(self._channel, data)

    def _read_request(self, channel: Any, data: bytes) -> None:
        self._request_size += len(data)
        if self._request_size > MAX_REQUEST:
            channel.write(_TOO_LONG)
            self._close()
            return
        answered = channel.answered
        channel.dataReceived(data)
        if channel.handshake is not None:
            self._upgrade(*channel.handshake)
            self.dataReceived(channel.unread)
        elif channel.answered > answered:
            self._request_size = 0
            self._deadline.reset(REQUEST_SECONDS)

    def _upgrade(self, response: http11.Response, headers: Headers) -> None:
        self._stop_fetching(connectionDone)
        self._sender.take_back()
        factory, settings = self.factory, self.factory.settings
        address = factory.callers.address(self._peer, headers)
        if stream := factory.streams.get(response.headers["Sec-WebSocket-Protocol"]):
            state = TunnelState(
                address, settings.message_size, settings.ping_seconds, response.serialize()
            )
            protocol = stream.buildProtocol(None)
            self._tunnel = Tunnel(factory.limiter.reactor, self.transport, protocol, state)
            protocol.makeConnection(self._tunnel)
        else:
            self._sender.write(response.serialize())
            self.browser = Browser(factory, self._sender, address)
            self.browser.start()

    def _close(self) -> None:
        self._sender.take_back()
        self._sender.close()

    def _stop_fetching(self, reason: Failure) -> None:
        channel, self._channel = self._channel, None
        if channel is None:
            return
        channel.connectionLost(reason)
        self.factory.limiter.leave("")
        self.factory.fetching.leave(self._source)
        if self._deadline.active():
            self._deadline.cancel()
        del self._deadline
