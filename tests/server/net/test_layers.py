import socket

import pytest
from twisted.internet.address import IPv4Address
from twisted.internet.testing import StringTransport

from mudserv.game.staff.bans import Ban, Bans
from mudserv.server.net.layers import HEADER_SECONDS, layered
from mudserv.testing import TestGame
from tests.support.wire import YARD, factory_for

V1 = b"PROXY TCP4 192.0.2.7 198.51.100.1 5000 4000\r\n"
V2 = (
    b"\r\n\r\n\0\r\nQUIT\n\x21\x21\0\x24"
    + socket.inet_pton(socket.AF_INET6, "2001:db8::7")
    + bytes(20)
)


@pytest.fixture
def game():
    return TestGame(YARD)


def call(game, *reads):
    endpoint, factory = layered("haproxy:tcp:4000", factory_for(game), game.clock)
    assert endpoint == "tcp:4000"
    protocol = factory.buildProtocol(None)
    transport = StringTransport(peerAddress=IPv4Address("TCP", "127.0.0.1", 1))
    protocol.makeConnection(transport)
    for data in reads:
        protocol.dataReceived(data)
    game.settle()
    return transport


@pytest.mark.parametrize(("header", "address"), [(V1, "192.0.2.7"), (V2, "2001:db8::7")])
def test_the_real_address_is_known_before_the_greeting(game, header, address):
    assert call(game, header[:-1]).value() == b""
    assert b"Name: " in call(game, *[bytes([byte]) for byte in header]).value()
    call(game, header + b"create Ann open-sesame\r\n")
    assert game.world.players["ann"].session.address == address

    game.turn(game.world.part(Bans).add, address, Ban())
    assert b"banned" in call(game, header).value()


@pytest.mark.parametrize(
    "header",
    [
        b"create Ann open-sesame\r\n",
        b"PROXY TCP4 a b c d\r\n",
        b"PROXY TCP4 nobody 198.51.100.1 5000 4000\r\n",
        b"PROXY" + b"x" * 200,
        b"PROXY UNKNOWN " + b"x" * 200,
        V2[:15] + b"\x20" + V2[16:],
        V2[:12] + b"\x99" + V2[13:],
    ],
)
def test_a_bad_header_is_hung_up_on(game, header):
    transport = call(game, header)
    assert transport.disconnecting and transport.value() == b""


def test_a_header_that_never_comes_is_not_waited_for(game):
    transport = call(game, b"PRO")
    assert not transport.disconnecting
    game.wait(HEADER_SECONDS + 1)
    assert transport.disconnecting


@pytest.mark.parametrize(
    ("header", "address"),
    [
        (b"PROXY UNKNOWN\r\n", "127.0.0.1"),
        (b"PROXY TCP6 2001:db8::7 2001:db8::1 5000 4000\r\n", "2001:db8::7"),
        (V2[:12] + b"\x20\0\0\0", "127.0.0.1"),
        (V2[:13] + b"\x11\0\x10" + bytes([192, 0, 2, 7]) + bytes(8) + b"\4\0\1\0", "192.0.2.7"),
    ],
    ids=["unknown caller", "text for IPv6", "health check", "binary with an extension"],
)
def test_every_form_of_header_is_read_to_its_end(game, header, address):
    call(game, header + b"create Ann open-sesame\r\n")
    assert game.world.players["ann"].session.address == address
