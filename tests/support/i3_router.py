"""A stand-in for an Intermud-3 router, which a test speaks through."""

from twisted.internet import reactor
from twisted.internet.protocol import Factory
from twisted.protocols.basic import Int32StringReceiver

from mudserv.networks.i3 import mudmode
from tests.support.reacting import until

UP = [-1, "192.0.2.7", 9000, 0, 0, "lib", "lib", "FluffOS", "LP", "open", "", {"tell": 1}, 0]


class _Connection(Int32StringReceiver):
    def connectionMade(self):
        self.factory.connection = self

    def stringReceived(self, string):
        assert string.endswith(b"\0")
        packet = mudmode.decode(string[:-1].decode())
        self.factory.received.append(packet)
        if packet[0] == "startup-req-3":
            self.factory.greet(packet[2])


class Router(Factory):
    protocol = _Connection
    noisy = False

    def __init__(self):
        self.received = []
        self.refusal = ""
        self.port = reactor.listenTCP(0, self, interface="127.0.0.1")
        self.address = f"127.0.0.1:{self.port.getHost().port}"

    def greet(self, mud):
        self.mud = mud
        if self.refusal:
            self.send("error", "*hub", 0, 0, "not-allowed", self.refusal, 0)
            self.connection.transport.loseConnection()
            return
        self.send("startup-reply", "*hub", 0, 0, [["*hub", "127.0.0.1 1"]], 4242)
        muds = {"Far Shore": UP, "Down": [0, *UP[1:]], "Gone": 0, mud: UP}
        self.send("mudlist", "*hub", 0, 0, 1, muds)

    def send(self, kind, from_mud, from_user, to_user, *fields):
        packet = [kind, 5, from_mud, from_user, self.mud, to_user, *fields]
        self.connection.sendString(mudmode.encode(packet).encode() + b"\0")

    async def next(self, kind):
        """The oldest packet of this kind that no test has taken, less its first three fields."""
        packet = await until(lambda: next((p for p in self.received if p[0] == kind), None))
        self.received.remove(packet)
        return packet[3:]
