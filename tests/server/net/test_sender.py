"""The sender on real sockets, with a reader in a thread."""

import socket
import ssl
from contextlib import asynccontextmanager
from random import Random

import pytest
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.task import Clock, deferLater
from twisted.internet.threads import deferToThread

from harness.certificates import write_certificate
from mudserv.server.limits import Limits
from mudserv.server.net.layers import layered
from mudserv.server.net.sender import CLOSING_SECONDS, Sender
from mudserv.server.net.tls import Certificate, TlsSettings
from mudserv.server.sessions.write_queue import WriteQueue

CHUNK = 50_000


class Line(Protocol):
    """Both ends of one connection."""

    def __init__(self, limits):
        self.limits, self.clock, self.writes = limits, Clock(), WriteQueue()
        self.made, self.ended = Deferred(), Deferred()

    def connectionMade(self):
        self.sender = Sender(self.transport, self.clock, self.limits, self.writes)
        self.made.callback(None)

    def connectionLost(self, reason):
        self.sender.lost()
        self.ended.callback(None)

    def read_all(self):
        return deferToThread(lambda: self.client.makefile("rb").read())


@pytest.fixture(params=["plain", "tls"])
def connected(request, tmp_path):
    files = write_certificate(tmp_path)
    settings = TlsSettings(certificate=str(files[0]), key=str(files[1]), hostname="localhost")
    certificate = Certificate(settings, reactor, print) if request.param == "tls" else None

    @asynccontextmanager
    async def connect(**limits):
        line = Line(Limits(**limits))
        _, factory = layered("", Factory.forProtocol(lambda: line), reactor, certificate)
        port = reactor.listenTCP(0, factory, interface="127.0.0.1")
        line.client = socket.create_connection(("127.0.0.1", port.getHost().port), timeout=60)
        await line.made
        if certificate:
            wrap = ssl.create_default_context(cafile=files[0]).wrap_socket
            line.client = await deferToThread(wrap, line.client, server_hostname="localhost")
        assert line.sender.plain == (certificate is None)
        try:
            yield line
        finally:
            line.client.close()
            await line.ended
            await port.stopListening()
            await deferLater(reactor, 0)

    return connect


async def fill(line, until):
    while not until():
        line.sender.write(b"x" * CHUNK)
        await deferLater(reactor, 0)


async def test_every_byte_arrives_in_order_through_stalls_and_a_close(connected):
    data = Random(1).randbytes(200 * CHUNK)
    async with connected(output_backlog=len(data)) as line:
        for start in range(0, len(data), CHUNK):
            if start == len(data) // 4 * 3:
                assert line.sender.backlog
                reading = line.read_all()
            line.sender.write(data[start : start + CHUNK])
            await deferLater(reactor, 0)
        line.sender.close()
        assert await reading == data


async def test_only_a_plain_socket_is_written_to_at_once(connected):
    async with connected() as line:
        line.sender.write(b"first")
        assert await deferToThread(line.client.recv, 99) == b"first"
        line.sender.write(b"second")
        assert (line.sender.backlog == 0) == line.sender.plain
        assert await deferToThread(line.client.recv, 99) == b"second"


async def test_held_writes_wait_and_go_ahead_of_a_close(connected):
    async with connected() as line:
        line.sender.write(b"first ")
        assert await deferToThread(line.client.recv, 99) == b"first "
        line.writes.held = True
        line.sender.write(b"last ")
        line.sender.write(b"words")
        assert len(line.writes.waiting) == 2
        line.sender.close()
        assert await line.read_all() == b"last words"


async def test_a_reader_that_stalls_is_cut_off_at_the_cap(connected):
    async with connected(output_backlog=4 * CHUNK) as line:
        await fill(line, until=lambda: line.ended.called)
        assert line.sender.backlog <= 5 * CHUNK


async def test_a_close_that_is_never_read_ends_at_the_deadline(connected):
    async with connected(output_backlog=10**9) as line:
        await fill(line, until=lambda: line.sender.backlog > 200 * CHUNK)
        line.sender.close()
        await deferLater(reactor, 0)
        assert not line.ended.called
        line.clock.advance(CLOSING_SECONDS)
        await line.ended
