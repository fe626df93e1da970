"""A telnet client of a `TestGame`, byte for byte but with no socket."""

import json
import re
import zlib

from twisted.internet.address import IPv4Address
from twisted.internet.testing import StringTransport

from mudserv.frontends.telnet import TelnetFactory, TelnetSettings
from mudserv.frontends.telnet.codes import GMCP, subnegotiation
from mudserv.server.net.limiter import ConnectionLimiter

DO_GMCP = b"\xff\xfd\xc9"
YARD = """
id = 1
name = "Farm"
items = [{ id = 1, name = "a long rake", keywords = "rake long", presence = "A rake lies here." }]

[[rooms]]
id = 1
name = "Yard"
terrain = "city"
exits.north.to = 2
exits.southeast.to = 2

[[rooms]]
id = 2
name = "Shed"
terrain = "inside"
exits.south.to = 1
"""

_COMPRESSION_STARTS = b"\xff\xfa\x56\xff\xf0"
_CONTROL = re.compile(rb"\xff\xfa.*?\xff\xf0|\xff[\xfb-\xfe].|\xff[\xef\xf9]|\x1b\[[\d;]*m", re.S)


def factory_for(game, **settings):
    return TelnetFactory(ConnectionLimiter(game.lobby), TelnetSettings(**settings))


def text_of(data, charset="utf-8"):
    return _CONTROL.sub(b"", data).decode(charset).replace("\r\n", "\n")


def payloads(data, option):
    return re.findall(rb"\xff\xfa%b(.*?)\xff\xf0" % re.escape(bytes([option])), data, re.S)


def gmcp_of(data):
    """The last body of each message, by name."""
    parts = [payload.decode().partition(" ") for payload in payloads(data, GMCP)]
    return {name: json.loads(body or "null") for name, _, body in parts}


def gmcp(name, body=None):
    return subnegotiation(GMCP, f"{name} {json.dumps(body)}".encode())


class Wire:
    def __init__(self, game, factory, address="127.0.0.1"):
        self._game = game
        self._inflater = None
        self.transport = StringTransport(peerAddress=IPv4Address("TCP", address, 1))
        self.protocol = factory.buildProtocol(None)
        self.protocol.makeConnection(self.transport)
        self.greeting = self.read()

    @property
    def closed(self):
        return self.transport.disconnecting

    def send(self, *reads):
        """Each argument is one read: bytes, or a line. Returns the answer."""
        for data in reads:
            self.protocol.dataReceived(f"{data}\r\n".encode() if isinstance(data, str) else data)
        return self.read()

    def enter(self, name):
        return self.send(f"create {name} sesame-seed")

    def read(self):
        """What has come, with any compression undone."""
        self._game.settle()
        data = self.transport.value()
        self.transport.clear()
        self.protocol.sender.resumeProducing()
        return self._inflated(data)

    def drop(self):
        self.protocol.connectionLost()
        self._game.settle()

    def _inflated(self, data):
        if self._inflater is None:
            plain, marker, data = data.partition(_COMPRESSION_STARTS)
            if not marker:
                return plain
            self._inflater = zlib.decompressobj()
            return plain + marker + self._inflated(data)
        plain = self._inflater.decompress(data)
        if not self._inflater.eof:
            return plain
        rest, self._inflater = self._inflater.unused_data, None
        return plain + self._inflated(rest)
