"""One long script, with every verb and many mistakes, reads the same over telnet and WebSocket."""

import pytest

from mudserv.comm import In, Out
from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.text import Message
from mudserv.engine.world import Role
from mudserv.frontends.web.vocabulary import Vocabulary
from mudserv.game.characters.roles import appoint
from mudserv.testing import TestGame
from tests.support import web_wire, wire

MISTAKES = ("lokk", "qui", "s2x", "!", "@", "'", "ü", "<red>", "{actor}", "x" * 300, "3n2q", "0")
ARGUMENTS = ("", " nonsense", " me", " all", " 2.notice 7")
# These end the game for the player, or tell of the connection itself.
LEFT_OUT = {"quit", "shutdown", "restart", "users", "last"}
ESCAPES = ("", "/a")
"""One of these leaves any question that a verb has asked."""


def lines_in(message, codes):
    """The text of the lines that begin a message. What follows them is only the prompt."""
    fields = In(message)
    while fields.is_more_data_available() and (code := fields.unpack_int8u()) != codes["prompt"]:
        if code == codes["bell"]:
            continue
        if code != codes["line"]:
            return  # A form, which only a browser is sent, comes after the words.
        fields.unpack_int8u(), fields.unpack_string()
        yield "".join(span_text(fields) for _ in range(fields.unpack_int16u()))


def span_text(fields):
    flags = fields.unpack_int8u()
    for _ in range((flags & 48).bit_count()):
        fields.unpack_int32()
    for _ in range(fields.unpack_int16u() if flags & 64 else 0):
        fields.unpack_long_string()
    return fields.unpack_very_long_string()


def over_telnet(game):
    client = wire.Wire(game, wire.factory_for(game))
    client.enter("Ann")
    client.send("terminal charset utf-8", "toggle pagelength 0")

    def send(line):
        return wire.text_of(client.send(line)).rpartition("\n")[0]  # The last row is the prompt.

    return send


def over_websocket(game):
    client = web_wire.Wire(game, web_wire.factory_for(game))

    def send(line):
        client.client.send_binary(
            bytes(Out().pack_int8u(client.opcodes["command"]).pack_long_string(line))
        )
        frames = client.exchange()
        return "".join(text for frame in frames for text in lines_in(frame.data, client.opcodes))

    for line in ("create Ann sesame-seed", "terminal charset utf-8", "toggle pagelength 0"):
        send(line)
    return send


def transcript(world, connect, role):
    game = TestGame(world)
    send = connect(game)
    ann = game.world.players["ann"]
    game.turn(appoint, game.world, ann, role)
    send("")
    verbs = sorted(each.verb for each in game.world.part(Dispatcher).verbs(ann.rights).commands)
    script = [verb + rest for verb in verbs if verb not in LEFT_OUT for rest in ARGUMENTS]
    for line in (*MISTAKES, *script):
        ann.busy_until = 0
        words = send(line)
        for escape in ESCAPES:
            words += send(escape) if ann.session.dialogue else ""
        assert ann.session.dialogue is None, line
        yield line, "".join(words.split())


@pytest.mark.parametrize("role", [Role.PLAYER, Role.OWNER])
def test_telnet_and_the_websocket_give_the_same_words(starter_world, role):
    telnet = dict(transcript(starter_world, over_telnet, role))
    assert dict(transcript(starter_world, over_websocket, role)) == telnet
    assert len(telnet) > 500 and all(telnet[line] for line in MISTAKES)


def test_a_message_that_no_opcode_carries_is_a_logged_fault(tarry, logged_errors):
    class Smell(Message): ...

    assert Vocabulary(tarry.world.rulebook).colored.encode(Smell()) == b""
    assert logged_errors.pop()["kind"] == "Smell"
