"""If one of these fails under a new Twisted, a private attribute has changed its meaning."""

import socket

import pytest
from twisted.internet import tcp
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.ssl import CertificateOptions
from twisted.internet.task import Clock
from twisted.internet.testing import AccumulatingProtocol, StringTransport
from twisted.protocols.tls import TLSMemoryBIOFactory

from mudserv.server.net import internals

epollreactor = pytest.importorskip("twisted.internet.epollreactor")


@pytest.fixture
def reactor():
    own = epollreactor.EPollReactor()
    yield own
    own.disconnectAll()


@pytest.fixture
def connection(reactor):
    """A transport, and the socket at its other end."""
    ours, theirs = socket.socketpair()
    factory = Factory.forProtocol(AccumulatingProtocol)
    factory.protocolConnectionMade = None
    with ours, theirs:
        yield reactor.adoptStreamConnection(ours.fileno(), socket.AF_UNIX, factory), theirs


def test_is_aborting(connection):
    transport, _ = connection
    assert not internals.is_aborting(transport)
    transport.abortConnection()
    assert internals.is_aborting(transport)


def test_unsent_is_all_that_the_peer_has_not_been_sent(connection):
    transport, peer = connection
    data = bytes(range(256)) * 4096
    transport.write(data)
    transport.doWrite()
    transport.write(b"later")
    assert peer.recv(len(data)) + internals.unsent(transport) == data + b"later"


def test_a_write_before_the_handshake_is_held_and_then_unencrypted():
    wrapped = Factory.forProtocol(Protocol)
    tls = TLSMemoryBIOFactory(CertificateOptions(), False, wrapped, Clock()).buildProtocol(None)
    tls.makeConnection(StringTransport())
    tls.write(b"early")
    assert internals.unencrypted(tls) == b""
    internals.flush_tls(tls)
    assert internals.unencrypted(tls) == b"early"


def test_listen_on(reactor):
    inherited = socket.create_server(("127.0.0.1", 0))
    port = tcp.Port(0, Factory(), interface="127.0.0.1", reactor=reactor)
    internals.listen_on(port, inherited)
    port.startListening()
    assert port.socket is inherited


def test_epoll_parts_deliver_a_read(reactor, connection):
    transport, peer = connection
    poll, selectables, handle = internals.epoll_parts(reactor)
    peer.send(b"hello")
    [(descriptor, event)] = poll(0)
    handle(selectables[descriptor], descriptor, event)
    assert transport.protocol.data == b"hello"


def test_a_transport_is_ended_after_a_read(reactor, connection):
    transport, peer = connection
    peer.shutdown(socket.SHUT_WR)
    internals.end_after_read(reactor, transport, transport.doRead())
    assert transport.disconnected and transport not in reactor.getReaders()
