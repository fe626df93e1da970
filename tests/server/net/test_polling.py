import socket
from types import SimpleNamespace

import pytest
from twisted.internet.error import ConnectionDone
from twisted.internet.protocol import Factory, Protocol

from mudserv.engine.text import Bell
from mudserv.engine.world.output import Feed, Outbox, PendingOutput
from mudserv.server.net import polling
from mudserv.server.net.polling import MAX_EVENTS, patch_epoll_reactor
from mudserv.server.net.ports import MAX_ACCEPTS, NamingReactor, Ports

epollreactor = pytest.importorskip("twisted.internet.epollreactor")


@pytest.fixture
def loop():
    reactor, callers = epollreactor.EPollReactor(), []
    scheduler = SimpleNamespace(world=SimpleNamespace(pending_output=PendingOutput()))
    patch_epoll_reactor(reactor, scheduler)

    def connect(on_data, on_loss=lambda reason: None):
        listener = Protocol()
        listener.dataReceived, listener.connectionLost = on_data, on_loss
        ours, theirs = socket.socketpair()
        with ours:
            factory = Factory.forProtocol(lambda: listener)
            reactor.adoptStreamConnection(ours.fileno(), socket.AF_UNIX, factory)
        callers.append(theirs)
        return theirs

    yield SimpleNamespace(reactor=reactor, scheduler=scheduler, connect=connect)
    reactor.disconnectAll()
    for caller in callers:
        caller.close()


def test_a_pass_serves_a_bounded_number_of_sockets_and_the_next_serves_the_rest(loop):
    heard = []
    callers = [loop.connect(heard.append) for _ in range(MAX_EVENTS + 5)]
    for caller in callers:
        caller.send(b"x")

    loop.reactor.iterate()
    assert len(heard) == MAX_EVENTS and loop.scheduler.crowded
    loop.reactor.iterate()
    assert len(heard) == len(callers) and not loop.scheduler.crowded


def test_a_fault_in_reading_is_logged_and_costs_only_its_own_connection(loop, monkeypatch):
    logged, heard, lost = [], [], []
    monkeypatch.setattr(polling, "_log", SimpleNamespace(failure=logged.append))
    faulty = loop.connect(lambda data: 1 / 0, lambda reason: lost.append(reason.type))
    faulty.send(b"x")
    loop.connect(heard.append).send(b"y")

    loop.reactor.iterate()
    assert (len(logged), lost, heard) == (1, [ZeroDivisionError], [b"y"])
    assert faulty.recv(1) == b""


def test_a_caller_who_stops_sending_is_disconnected(loop):
    lost = []
    loop.connect(print, lambda reason: lost.append(reason.type)).shutdown(socket.SHUT_WR)
    loop.reactor.iterate()
    assert lost == [ConnectionDone]


@pytest.mark.parametrize(("listeners", "lines_in_a_pass"), [(2, 1), (100, 4)])
def test_only_a_line_to_a_crowd_waits_for_more_input_and_not_for_long(
    loop, monkeypatch, listeners, lines_in_a_pass
):
    heard, post = [], loop.scheduler.world.pending_output
    monkeypatch.setattr(polling, "perf_counter", lambda: len(heard) * 0.0011)
    room = Feed(post)
    for _ in range(listeners):
        room.add(Outbox(post, None))

    def speak_for_ever(data):
        heard.append(data)
        room.send(Bell())
        speaker.send(b"again")

    speaker = loop.connect(speak_for_ever)
    speaker.send(b"hello")
    loop.reactor.iterate()
    assert len(heard) == lines_in_a_pass


def test_a_crowd_of_callers_is_accepted_a_few_at_a_time():
    reactor, accepted = epollreactor.EPollReactor(), []
    factory = Factory.forProtocol(lambda: accepted.append(1) or Protocol())
    port = NamingReactor(reactor, Ports(), "test").listenTCP(0, factory, 128, "127.0.0.1")
    address = port.socket.getsockname()
    callers = [socket.create_connection(address) for _ in range(3 * MAX_ACCEPTS)]

    while len(accepted) < len(callers):
        before = len(accepted)
        reactor.iterate(1)
        assert len(accepted) - before <= MAX_ACCEPTS

    reactor.disconnectAll()
    for caller in callers:
        caller.close()
