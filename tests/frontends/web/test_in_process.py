"""The web port on a game's own clock: time limits, proxies and plugins."""

from pathlib import Path

import pytest
from websockets.datastructures import Headers
from websockets.frames import Opcode
from zope.interface.verify import verifyObject

from harness.browser import WORLD
from mudserv.comm import Out
from mudserv.engine.text import Data, sentence
from mudserv.engine.world.rulebook import Rulebook
from mudserv.frontends.web import WebSettings
from mudserv.frontends.web.callers import Callers
from mudserv.frontends.web.server import REQUEST_SECONDS
from mudserv.frontends.web.vocabulary import Vocabulary
from mudserv.game.display.browser import Request, client_opcode, server_opcode
from mudserv.importers import load_world
from mudserv.server.limits import Limits
from mudserv.server.sessions.client import IClient
from mudserv.testing import TestGame
from tests.support.web_wire import Wire, factory_for


def serve(*extra):
    game = TestGame(load_world(WORLD), extra=extra)
    game.scheduler.limits = Limits()
    return game, factory_for(game)


def text(words):
    return words.encode("utf-16-le")


def test_a_socket_that_answers_pings_stays_and_one_that_does_not_is_closed():
    game, factory = serve()
    wire = Wire(game, factory)
    assert verifyObject(IClient, wire.protocol.browser)
    ann = wire.enter("Ann")
    for _ in range(3):
        game.wait(25), game.wait(25)
        assert Opcode.PING in [frame.opcode for frame in wire.exchange()]
        wire.exchange()
    assert ann.session.connected
    for _ in range(4):
        game.wait(25)
    assert wire.transport.disconnecting
    assert ann.present and not ann.session.connected
    wire.protocol.connectionLost()
    assert factory.limiter.connections == 0


def test_a_request_that_never_ends_is_closed():
    game, factory = serve()
    wire = Wire(game, factory, upgrade=False)
    wire.protocol.dataReceived(b"GET / HTTP/1.1\r\n")
    game.wait(REQUEST_SECONDS + 1)
    assert wire.transport.disconnecting
    wire.protocol.connectionLost()
    assert (factory.limiter.connections, factory.fetching.total) == (0, 0)


def test_too_many_sockets_from_one_address_are_told_so():
    game, factory = serve()
    wires = [Wire(game, factory) for _ in range(factory.limiter.limits.connections_per_address + 1)]
    assert wires[-2].client.close_rcvd is None
    assert wires[-1].client.close_rcvd.code == 1013
    assert "too many connections" in wires[-1].client.close_rcvd.reason


def test_a_flood_is_cut_off():
    game, factory = serve()
    wire = Wire(game, factory)
    wire.send("watch", bytes((wire.opcodes["watch"],)) * 100)
    assert "too fast" in wire.client.close_rcvd.reason


def test_a_reader_that_has_stopped_is_cut_off():
    game, factory = serve()
    wire = Wire(game, factory)
    ann = wire.enter("Ann")
    for _ in range(200):
        game.turn(lambda: ann.tell("{words}", words="x" * 4000))
    assert wire.transport.disconnecting


def test_surveys_are_rationed():
    game, factory = serve()
    wire = Wire(game, factory)
    wire.enter("Ann")
    game.wait(1)
    assert text("Yard") in wire.send("survey")
    assert not wire.send("survey")


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "address"),
    [
        ((), "192.0.2.1", "203.0.113.9", "192.0.2.1"),
        (("192.0.2.0/24",), "192.0.2.1", "198.51.100.7, 203.0.113.9", "203.0.113.9"),
        (("192.0.2.0/24",), "192.0.2.1", "203.0.113.9, 192.0.2.2", "203.0.113.9"),
        (("192.0.2.1",), "192.0.2.1", "nonsense", "192.0.2.1"),
        (("unix",), "", "203.0.113.9", "203.0.113.9"),
        (("192.0.2.1",), "", "203.0.113.9", ""),
    ],
)
def test_only_a_configured_proxy_is_believed(proxies, peer, forwarded, address):
    callers = Callers(WebSettings(proxies=proxies))
    assert callers.address(peer, Headers({"X-Forwarded-For": forwarded})) == address


@server_opcode("tide", float)
def tide(out, height):
    out.pack_float(height)


@client_opcode("ask")
def ask(fields):
    return Request(fields.unpack_string(), {})


def test_a_plugins_opcodes_travel_both_ways_through_the_dispatcher():
    game, factory = serve(tide, ask)
    wire = Wire(game, factory)
    assert text("carrying") not in wire.send("ask", Out().pack_string("inventory"))
    ann = wire.enter("Ann")
    assert text("You are carrying") in wire.send("ask", Out().pack_string("inventory"))
    assert text("You may not use") in wire.send("ask", Out().pack_string("shutdown"))
    game.turn(ann.send, Data(1.5))
    packed = Out().pack_int8u(wire.opcodes["tide"]).pack_float(1.5)
    assert wire.exchange()[0].data.startswith(bytes(packed))


def test_a_faulty_plugin_costs_neither_the_socket_nor_other_output(logged_errors):
    game, factory = serve(
        server_opcode("tide", float)(lambda out, height: 1 / 0),
        client_opcode("ask")(lambda fields: 1 / 0),
    )
    wire = Wire(game, factory)
    ann = wire.enter("Ann")
    with pytest.raises(ZeroDivisionError):
        wire.send("ask")
    game.turn(ann.send, Data(1.5), sentence("Still here."))
    assert text("Still here.") in wire.exchange()[0].data
    assert logged_errors.pop()["name"] == "tide"


def test_a_plugin_cannot_take_a_name_in_use():
    with pytest.raises(ValueError, match="two opcodes are named 'ping'"):
        serve(client_opcode("ping")(str))


def test_the_opcode_reference_is_current():
    page = Path(__file__).parents[3] / "docs" / "comm.md"
    reference = Vocabulary(Rulebook(())).reference()
    assert reference in page.read_text(), f"{page} should hold:\n\n{reference}"
