"""The service on the real reactor."""

import socket

import pytest_twisted
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.protocol import DatagramProtocol

from mudserv.networks.intermud import service
from mudserv.networks.intermud.settings import IntermudSettings
from mudserv.server.net.ports import Ports
from mudserv.server.protocols import ServiceContext
from mudserv.testing import TestGame
from tests.support.intermud_network import ZONE


class Counting(DatagramProtocol):
    count = 0

    def datagramReceived(self, datagram, addr):
        self.count += 1


@pytest_twisted.ensureDeferred
async def test_empty_datagrams_count_towards_one_pass():
    protocol = Counting()
    port = service.PacedPort(0, protocol, "127.0.0.1", reactor=reactor)
    port.startListening()
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        for _ in range(service.MAX_PER_PASS * 2):
            sender.sendto(b"", port.socket.getsockname())
    port.doRead()
    in_one_pass = protocol.count
    await port.stopListening()
    assert 0 < in_one_pass <= service.MAX_PER_PASS


@pytest_twisted.ensureDeferred
async def test_it_replaces_a_dead_socket_looks_up_names_and_cleans_up(tmp_path):
    settings = IntermudSettings(listen="127.0.0.1:0")
    with socket.socket(socket.AF_UNIX) as dead:
        dead.bind(service.socket_address(tmp_path / settings.driver))
    lobby = TestGame(ZONE).lobby
    context = ServiceContext(
        reactor=reactor, lobby=lobby, limiter=None, ports=Ports(), home=tmp_path
    )
    running = service.IntermudService(context, settings)
    running.startService()
    found = Deferred()
    running.look_up("localhost", found.callback)
    assert await found == "127.0.0.1"
    await running.stopService()
    assert not running.driver_path.exists()
