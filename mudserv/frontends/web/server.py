"""The web port: it serves the page until a request asks for the WebSocket.

Requests are read by the parser that reads handshakes, so there is no second HTTP server to take
a socket away from.
"""

from collections import Counter
from http import HTTPStatus
from typing import Final

from twisted.internet.interfaces import IAddress, ITransport
from twisted.internet.protocol import Protocol, ServerFactory, connectionDone
from twisted.python.failure import Failure
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from mudserv.engine.text import Data, Layout
from mudserv.engine.world import Refused
from mudserv.frontends.web.browser import Browser
from mudserv.frontends.web.callers import Callers
from mudserv.frontends.web.outgoing import Hello
from mudserv.frontends.web.pages import Pages, refusal
from mudserv.frontends.web.settings import WebSettings
from mudserv.frontends.web.unconfirmed import Unclaimed
from mudserv.frontends.web.vocabulary import Vocabulary
from mudserv.game.characters.creation import class_summaries
from mudserv.game.communication.notices import notice
from mudserv.game.display.browser import BrowserModule
from mudserv.game.staff.bans import source_of
from mudserv.server.net.handover import ConnectionState, adopt
from mudserv.server.net.limiter import ConnectionLimiter, address_of
from mudserv.server.net.sender import Sender

REQUEST_SECONDS: Final = 10.0
MAX_REQUEST: Final = 32 * 1024
MAX_REQUESTS: Final = 100
"""On one connection."""

# A browser fetches a page over this many connections at once.
_CONNECTIONS_PER_PAGE: Final = 6
_END_OF_REQUEST: Final = b"\r\n\r\n"


class WebFactory(ServerFactory["WebProtocol"]):
    noisy = False

    def __init__(self, limiter: ConnectionLimiter, settings: WebSettings) -> None:
        rulebook = limiter.lobby.scheduler.world.rulebook
        self.limiter = limiter
        self.settings = settings
        self.callers = Callers(settings)
        self.pages = Pages(limiter.lobby.name, rulebook.all(BrowserModule))
        self.vocabulary = Vocabulary(rulebook)
        self.table = Data(self.vocabulary.opcodes)
        self.unclaimed = Unclaimed(limiter.limits.linger_seconds)
        self.fetching: Counter[str] = Counter()
        """Connections that are not WebSockets, by their source."""

    def buildProtocol(self, addr: IAddress | None) -> "WebProtocol":
        return WebProtocol(self)

    def adopt(self, carried: ConnectionState) -> None:
        protocol = WebProtocol(self)
        protocol.restore_state(adopt(self.limiter.reactor, carried, protocol), carried)

    def hello(self) -> Hello:
        world = self.limiter.lobby.scheduler.world
        title = self.limiter.lobby.name.casefold()  # The page has that in large letters already.
        greeting = [
            line
            for line in notice(world, "greeting")
            if line.layout != Layout.ART and str(line).casefold() != title
        ]
        longest = self.limiter.limits.line_length
        return Hello(self.pages.version, longest, class_summaries(), greeting)


class WebProtocol(Protocol):
    factory: WebFactory

    def __init__(self, factory: WebFactory) -> None:
        self.factory = factory
        self.browser: Browser | None = None
        self._buffer = b""
        self._requests = 0
        self._source: str | None = None
        """Set while it is counted among those that are fetching."""

    def makeConnection(self, transport: ITransport) -> None:
        factory, limiter = self.factory, self.factory.limiter
        self.transport = transport
        self._peer = address_of(transport)
        self._sender = Sender(transport, limiter.reactor, limiter.limits)
        source = "" if factory.callers.is_proxy(self._peer) else source_of(self._peer)
        most = limiter.limits.connections_per_address * _CONNECTIONS_PER_PAGE
        try:
            if source and factory.fetching[source] >= most:
                raise Refused
            limiter.enter("")
        except Refused:
            self._sender.abort()
            return
        self._source = source
        factory.fetching[source] += 1
        self._deadline = limiter.reactor.callLater(REQUEST_SECONDS, self._sender.close)

    def restore_state(self, transport: ITransport, carried: ConnectionState) -> None:
        """With a WebSocket that was open before a hot restart."""
        self._sender = Sender(transport, self.factory.limiter.reactor, self.factory.limiter.limits)
        self.browser = Browser(self.factory, self._sender, "")
        self.browser.restore_state(carried)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._sender.lost()
        self._stop_fetching()
        if self.browser is not None:
            self.browser.lost()

    def dataReceived(self, data: bytes) -> None:
        if self.browser is not None:
            self.browser.receive(data)
            return
        self._buffer += data
        while self._sender.open and self.browser is None and _END_OF_REQUEST in self._buffer:
            head, end, self._buffer = self._buffer.partition(_END_OF_REQUEST)
            self._serve(head + end)
        if self.browser is not None:
            early, self._buffer = self._buffer, b""
            self.browser.receive(early)
        elif len(self._buffer) > MAX_REQUEST:
            status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
            self._finish(refusal(status, "The request is too long."))

    def _serve(self, head: bytes) -> None:
        handshake = ServerProtocol(subprotocols=[Subprotocol("comm")])
        handshake.receive_data(head)
        request = next(iter(handshake.events_received()), None)
        if not isinstance(request, Request):
            self._finish(refusal(HTTPStatus.BAD_REQUEST, "That request cannot be read."))
        elif (path := request.path.partition("?")[0]) == "/ws":
            self._upgrade(handshake, request)
        else:
            self._send_page(request, path)

    def _send_page(self, request: Request, path: str) -> None:
        response = self.factory.pages.answer(request, path)
        if request.method == "HEAD":
            response.body = b""
        self._requests += 1
        # No browser sends a request ahead of an answer, and one read can hold dozens.
        closing = self._buffer or "close" in ",".join(request.headers.get_all("Connection")).lower()
        if closing or request.protocol != "HTTP/1.1" or self._requests >= MAX_REQUESTS:
            self._finish(response)
        else:
            self._sender.write(response.serialize())
            self._deadline.reset(REQUEST_SECONDS)

    def _upgrade(self, handshake: ServerProtocol, request: Request) -> None:
        callers = self.factory.callers
        if not callers.welcome(request.headers):
            self._finish(refusal(HTTPStatus.FORBIDDEN, "Pages of other sites may not connect."))
            return
        response = handshake.accept(request)
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            self._finish(response)
            return
        self._sender.write(response.serialize())
        address = callers.address(self._peer, request.headers)
        self.browser = Browser(self.factory, self._sender, address)
        self._stop_fetching()
        self.browser.start()

    def _finish(self, response: Response) -> None:
        if "Connection" not in response.headers:
            response.headers["Connection"] = "close"
        self._sender.write(response.serialize())
        self._sender.close()

    def _stop_fetching(self) -> None:
        source, self._source = self._source, None
        if source is None:
            return
        self.factory.limiter.leave("")
        self.factory.fetching[source] -= 1
        if not self.factory.fetching[source]:
            del self.factory.fetching[source]
        if self._deadline.active():
            self._deadline.cancel()
        del self._deadline
