import socket
from types import SimpleNamespace

import pytest
from twisted.internet.protocol import Factory, Protocol

from mudserv.net.polling import MOST_EVENTS, streamline
from mudserv.net.ports import MOST_ACCEPTS, NamingReactor, Ports

epollreactor = pytest.importorskip("twisted.internet.epollreactor")


def test_a_pass_serves_a_bounded_number_of_sockets_and_the_next_serves_the_rest():
    reactor, heard = epollreactor.EPollReactor(), []
    hub = SimpleNamespace()
    streamline(reactor, hub)

    class Listener(Protocol):
        def dataReceived(self, data):
            heard.append(data)

    pairs = [socket.socketpair() for _ in range(MOST_EVENTS + 5)]
    for ours, theirs in pairs:
        reactor.adoptStreamConnection(ours.fileno(), socket.AF_UNIX, Factory.forProtocol(Listener))
        ours.close()
        theirs.send(b"x")

    reactor.iterate()
    assert len(heard) == MOST_EVENTS and hub.crowded
    reactor.iterate()
    assert len(heard) == len(pairs) and not hub.crowded

    reactor.disconnectAll()
    for _, theirs in pairs:
        theirs.close()


def test_a_crowd_of_callers_is_accepted_a_few_at_a_time():
    reactor, accepted = epollreactor.EPollReactor(), []
    factory = Factory.forProtocol(lambda: accepted.append(1) or Protocol())
    port = NamingReactor(reactor, Ports(), "test").listenTCP(0, factory, 128, "127.0.0.1")
    address = port.socket.getsockname()
    callers = [socket.create_connection(address) for _ in range(3 * MOST_ACCEPTS)]

    while len(accepted) < len(callers):
        before = len(accepted)
        reactor.iterate(1)
        assert len(accepted) - before <= MOST_ACCEPTS

    reactor.disconnectAll()
    for caller in callers:
        caller.close()
