import socket

import pytest
from twisted.internet.protocol import Factory, Protocol

from mudserv.net.polling import MOST_EVENTS, streamline

epollreactor = pytest.importorskip("twisted.internet.epollreactor")


def test_a_pass_serves_a_bounded_number_of_sockets_and_the_next_serves_the_rest():
    reactor, heard = epollreactor.EPollReactor(), []
    streamline(reactor)

    class Listener(Protocol):
        def dataReceived(self, data):
            heard.append(data)

    pairs = [socket.socketpair() for _ in range(MOST_EVENTS + 5)]
    for ours, theirs in pairs:
        reactor.adoptStreamConnection(ours.fileno(), socket.AF_UNIX, Factory.forProtocol(Listener))
        ours.close()
        theirs.send(b"x")

    reactor.iterate()
    assert len(heard) == MOST_EVENTS
    reactor.iterate()
    assert len(heard) == len(pairs)

    reactor.disconnectAll()
    for _, theirs in pairs:
        theirs.close()
