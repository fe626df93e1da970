"""Telnet inside a WebSocket, as `telnet.mudstandards.org`."""

import zlib

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect
from websockets.uri import parse_uri

from harness.browser import TIMEOUT, WORLD
from harness.server import Server
from mudserv.frontends.telnet import TelnetFactory, TelnetSettings
from mudserv.frontends.web import WebFactory, WebSettings
from mudserv.server.net.limiter import ConnectionLimiter
from mudserv.server.net.tunnel import IDLE_FRAMES
from mudserv.testing import TestGame
from tests.support.web_wire import Wire
from tests.support.wire import YARD, gmcp_of

TELNET = "telnet.mudstandards.org"


@pytest.fixture
def wire():
    game = TestGame(YARD)
    limiter = ConnectionLimiter(game.lobby)
    streams = {TELNET: TelnetFactory(limiter, TelnetSettings())}
    wire = Wire(
        game, WebFactory(limiter, WebSettings(proxies=("192.0.2.1",)), None, streams), False
    )
    wire.client = ClientProtocol(parse_uri("ws://localhost/ws"), subprotocols=["other", TELNET])
    request = wire.client.connect()
    request.headers["X-Forwarded-For"] = "2001:db8::7"
    wire.client.send_request(request)
    assert wire.exchange()[0].data.startswith(b"\xff\xfd")
    yield wire
    wire.protocol.connectionLost()
    assert limiter.connections == 0


def test_options_and_lines_pass_however_they_are_split_and_the_address_is_the_callers(wire):
    for byte in b"\xff\xfd\xc9create Ann sesame-seed\r\n":
        wire.client.send_binary(bytes([byte]))
    assert gmcp_of(b"".join(frame.data for frame in wire.exchange()))["Room.Info"]["name"] == "Yard"
    assert [each.client.address for each in wire.game.lobby.sessions] == ["2001:db8::7"]
    wire.client.send_binary(b"quit\r\n")
    assert wire.exchange()[-1].opcode == Opcode.CLOSE and wire.client.close_rcvd.code == 1000


def test_pings_go_both_ways_and_a_flood_of_them_is_cut_off(wire):
    wire.client.send_ping(b"hi")
    wire.game.wait(WebSettings().ping_seconds)
    assert [frame.opcode for frame in wire.exchange()] == [Opcode.PING, Opcode.PONG]
    for _ in range(IDLE_FRAMES + 1):
        wire.client.send_ping(b"")
    wire.exchange()
    assert wire.client.close_rcvd.code == 1008


def test_a_text_message_is_refused_with_the_reason(wire):
    wire.client.send_text(b"look")
    wire.exchange()
    assert "Only binary" in wire.client.close_rcvd.reason and wire.transport.disconnecting


def test_a_compressed_stream_and_half_a_frame_last_through_a_restart(tmp_path):
    with (
        Server(tmp_path / "home", "--world", WORLD) as server,
        connect(
            f"ws://127.0.0.1:{server.ports['web']}/ws",
            subprotocols=[TELNET],
            ping_interval=None,
            proxy=None,
        ) as socket,
    ):

        def read_until(wanted, decode=bytes):
            data = b""
            while wanted not in data:
                data += decode(socket.recv(TIMEOUT))
            return data

        inflate = zlib.decompressobj().decompress
        socket.send(b"\xff\xfd\x56\xff\xfa\x18\0Mudlet\xff\xf0create Ann sesame-seed\r\n")
        inflate(read_until(b"\xff\xfa\x56\xff\xf0").partition(b"\xff\xfa\x56\xff\xf0")[2])
        read_until(b"Exits", inflate)
        for word in (b"once", b"twice"):
            frame = Frame(Opcode.BINARY, b"say %b\r\n" % word).serialize(mask=True)
            socket.socket.sendall(frame[:8])
            server.mudserv("restart")
            socket.socket.sendall(frame[8:])
            read_until(word, inflate)
        status = server.mudserv("status")
        assert TELNET in status and "1 mudlet, 1 of these by WebSocket" in status
