"""A WebSocket client of a `TestGame`, byte for byte but with no socket."""

from twisted.internet.address import IPv4Address
from twisted.internet.testing import StringTransport
from websockets.client import ClientProtocol
from websockets.frames import Frame
from websockets.uri import parse_uri

from mudserv.frontends.web import WebFactory, WebSettings
from mudserv.game.characters.creation import new_player
from mudserv.server.net.limiter import ConnectionLimiter


def factory_for(game):
    return WebFactory(ConnectionLimiter(game.lobby), WebSettings())


class Wire:
    def __init__(self, game, factory, upgrade=True):
        self.game = game
        self.opcodes = factory.vocabulary.opcodes
        self.transport = StringTransport(peerAddress=IPv4Address("TCP", "192.0.2.1", 1))
        self.transport.abortConnection = self.transport.loseConnection
        self.protocol = factory.buildProtocol(None)
        self.protocol.makeConnection(self.transport)
        self.client = ClientProtocol(parse_uri("ws://localhost/ws"), subprotocols=["comm"])
        if upgrade:
            self.client.send_request(self.client.connect())
            self.exchange()

    def enter(self, name):
        player = new_player(self.game.world, name, "warrior")
        session = self.protocol.browser.session
        self.game.turn(lambda: self.game.lobby.admit(session, player, new=True))
        self.exchange()
        return player

    def exchange(self):
        """Send what the client has ready, and return the frames that have come."""
        self.protocol.dataReceived(b"".join(self.client.data_to_send()))
        self.game.settle()
        self.client.receive_data(self.transport.value())
        self.transport.clear()
        return [event for event in self.client.events_received() if isinstance(event, Frame)]

    def send(self, name, fields=b""):
        self.client.send_binary(bytes((self.opcodes[name],)) + bytes(fields))
        return b"".join(frame.data for frame in self.exchange())
