"""Whole games joined by a network that exists only in memory, on one clock."""

import struct
from collections import deque

import msgspec
from twisted.internet.defer import Deferred
from twisted.internet.testing import StringTransport

from mudserv.engine.world.timers import PULSE
from mudserv.game.networks import Networks
from mudserv.networks.intermud.daemon import Daemon, describe
from mudserv.networks.intermud.settings import IntermudSettings
from mudserv.testing import TestGame

PORT = 17121
ZONE = 'id = 1\nname = "Test"\n[[rooms]]\nid = 1\nname = "A room"'


def framed(text):
    body = text.encode("latin-1")
    return struct.pack("=I", len(body)) + body


def unframed(data):
    texts = []
    while data:
        end = 4 + struct.unpack_from("=I", data)[0]
        assert end <= len(data)
        texts.append(data[4:end].decode("latin-1"))
        data = data[end:]
    return texts


class Network:
    def __init__(self):
        self.nodes = {}
        self.in_flight = deque()
        self.carried = []
        """Every datagram ever sent, as (data, source, destination)."""
        self.names = {}
        self.meddle = lambda datagram: [datagram]

    def post(self, data, source, destination):
        self.carried.append((data, source, destination))
        self.in_flight += self.meddle((data, source, destination))

    def settle(self):
        while self.in_flight:
            data, source, destination = self.in_flight.popleft()
            if destination in self.nodes:
                self.nodes[destination].receive(data, source)

    def wait(self, seconds, step=PULSE):
        for _ in range(round(seconds / step)):
            for node in self.nodes.values():
                if isinstance(node, Mud):
                    node.game.clock.advance(step)
                    node.game.scheduler.run(node.daemon.tick)
                    node.game.settle()
            self.settle()


class Mud:
    """A mudserv. `settings` are those of its `[intermud]` table."""

    def __init__(self, network, name, host, *, game=True, extra=(), **settings):
        self.network, self.name, self.address = network, name, (host, PORT)
        self.settings = msgspec.convert(settings, IntermudSettings)
        self._has_game, self._extra = game, extra
        self._start(None, 1000)

    def _start(self, database, now):
        self.game = TestGame(ZONE, database=database, extra=self._extra)
        self.game.clock.rightNow = now
        self.daemon = Daemon(
            self.game.scheduler,
            self.settings,
            describe(self.name, PORT, 4000),
            self.address[0],
            write=lambda data, destination: self.network.post(data, self.address, destination),
            look_up=self._look_up,
            game=self._has_game,
        )
        self.game.world.part(Networks).all.append(self.daemon.outbound)
        self.network.nodes[self.address] = self
        self.daemon.start()
        self.network.settle()

    def _look_up(self, host, found):
        if host in self.network.names:
            found(self.network.names[host])

    def stop(self):
        self.game.settle()
        self.network.nodes.pop(self.address, None)

    def restart(self, clock_change=1, *, crash=False):
        if not crash:
            self.daemon.stop()
            self.stop()
        self._start(self.game.database, self.game.clock.seconds() + clock_change)

    def stall_disk(self):
        """No commit ends until the function that is returned is called."""
        writer, gate = self.game.store.writer, Deferred()
        commit = writer._commit
        writer._commit = lambda batch: gate.addCallback(lambda _: commit(batch))

        def release():
            writer._commit = commit
            gate.callback(None)
            self.game.settle()
            self.network.settle()

        return release

    def receive(self, data, source):
        self.daemon.datagram_received(data, source)
        self.game.settle()

    def join(self, name, **options):
        return Player(self.game.join(name, **options), self.network)

    def attach(self):
        return Driver(self)

    @property
    def peers(self):
        return sorted(peer.name for peer in self.daemon.table)


class Player:
    def __init__(self, seat, network):
        self.seat, self.network, self.read = seat, network, seat.read

    def do(self, *lines):
        """What the commands brought, with whatever other muds answered at once."""
        first = self.seat.do(*lines)
        self.network.settle()
        return "\n".join(filter(None, [first, self.read()]))


class Driver:
    def __init__(self, mud):
        self.mud = mud
        self.transport = StringTransport()
        self.protocol = mud.daemon.drivers.buildProtocol(None)
        self.protocol.makeConnection(self.transport)

    def feed(self, data):
        self.protocol.dataReceived(data)
        self.mud.game.settle()
        self.mud.network.settle()

    def send(self, *texts):
        self.feed(b"".join(map(framed, texts)))
        return self

    def read(self):
        texts = unframed(self.transport.value())
        self.transport.clear()
        return texts

    def close(self):
        self.protocol.connectionLost()
        self.mud.game.settle()
        self.mud.network.settle()


class Socket:
    """A bare UDP socket, which says only what it is told to."""

    def __init__(self, network, host, port=PORT):
        self.network, self.address, self._received = network, (host, port), []
        network.nodes[self.address] = self

    def receive(self, data, source):
        self._received.append(data.decode("latin-1"))

    def send(self, mud, *messages):
        for message in messages:
            data = message if isinstance(message, bytes) else message.encode("latin-1")
            self.network.post(data, self.address, mud.address)
        self.network.settle()
        return self

    def introduce(self, mud, name):
        return self.send(mud, f"1070|{name}|4000|{self.address[1]}|3.00|0.55|1|F8000000|")

    def read(self):
        received, self._received = self._received, []
        return received
