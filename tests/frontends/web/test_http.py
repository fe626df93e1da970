"""The limits that the web port keeps around `twisted.web`."""

import tempfile

import pytest
from twisted.web.pages import forbidden

from mudserv.frontends.web.server import MAX_REQUEST, MAX_REQUESTS, REQUEST_SECONDS
from tests.frontends.web.test_in_process import Wire, serve

HEAD = b"HEAD / HTTP/1.1\r\n\r\n"


@pytest.fixture
def wire():
    return Wire(*serve(), upgrade=False)


def ask(wire, request):
    wire.transport.clear()
    wire.protocol.dataReceived(request)
    return wire.transport.value()


def test_a_connection_gets_only_so_many_answers(wire):
    for _ in range(MAX_REQUESTS):
        assert not wire.transport.disconnecting
        answer = ask(wire, HEAD)
    assert b" 200 " in answer and b"Connection: close" in answer and wire.transport.disconnecting


def test_only_a_whole_request_earns_more_time(wire):
    for piece in (HEAD, HEAD, b"GET", b" /"):
        assert not wire.transport.disconnecting
        ask(wire, piece)
        wire.game.wait(REQUEST_SECONDS * 0.3)
    wire.game.wait(REQUEST_SECONDS * 0.2)
    assert wire.transport.disconnecting


def test_a_long_body_is_refused_and_takes_no_file(wire, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", pytest.fail)
    assert ask(wire, b"POST / HTTP/1.1\r\nContent-Length: 9999999\r\n\r\n") == b""
    assert b" 431 " in ask(wire, bytes(MAX_REQUEST)) and wire.transport.disconnecting


def test_nothing_is_answered_after_a_request_with_a_body(wire):
    answer = ask(wire, b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi" + HEAD)
    assert answer.count(b"HTTP/1.1") == 1 and wire.transport.disconnecting


def test_another_resource_gets_the_safeguards(wire):
    wire.protocol.factory.pages.putChild(b"motto", forbidden(message="Onward"))
    answer = ask(wire, b"GET /motto HTTP/1.1\r\n\r\n")
    assert b"Onward" in answer and b"default-src 'none'" in answer


def test_a_frame_that_comes_with_the_handshake_is_read_wherever_the_reads_end():
    game, factory = serve()
    for cut in range(1, 12):
        wire = Wire(game, factory, upgrade=False)
        wire.client.send_request(wire.client.connect())
        data = b"".join(wire.client.data_to_send()) + b"\x89\x82\0\0\0\0hi"
        ask(wire, data[:-cut])
        wire.protocol.dataReceived(data[-cut:])
        assert b"\x8a\x02hi" in wire.transport.value()
        wire.protocol.connectionLost()
