"""GMCP and MSDP."""

from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct

from mudserv.engine.content.terms import Slot
from mudserv.engine.text import Data
from mudserv.engine.world import Group, Refused, topics
from mudserv.frontends.telnet import gmcp_in, gmcp_out
from mudserv.frontends.telnet.codes import GMCP, MSDP, subnegotiation
from mudserv.testing import TestGame
from tests.support.wire import DO_GMCP, YARD, Wire, factory_for, gmcp, gmcp_of, payloads, text_of

DO_MSDP = b"\xff\xfd\x45"
MUDLET = ["Char 1", "Char.Skills 1", "Char.Items 1", "Room 1", "Char.Login 1"]


def hurt(game, name):
    player = game.world.players[name]
    player.health -= 1
    game.turn(game.world.changed, player, topics.VITALS)
    return player.health


def test_state_comes_at_login_and_then_only_when_it_changes(game, ann):
    assert ann.first["Char.Status"]["name"] == "Ann"
    assert ann.first["Char.Vitals"]["hp"] == ann.first["Char.Vitals"]["maxhp"] > 0
    assert ann.first["Room.Info"] == {
        "num": 1,
        "name": "Yard",
        "area": "Farm",
        "environment": "city",
        "exits": {"n": 2, "se": 2},
        "doors": {},
        "coords": "1,0,0,0",
    }
    assert gmcp_of(ann.send("look")) == {}
    assert gmcp_of(ann.send("north"))["Room.Info"]["num"] == 2

    health = hurt(game, "ann")
    quiet = ann.read()
    assert text_of(quiet) == "" and list(gmcp_of(quiet)) == ["Char.Vitals"]
    assert gmcp_of(quiet)["Char.Vitals"]["hp"] == health


def test_after_the_first_list_only_the_item_that_changed_is_sent(game, dial, ann):
    assert ann.first["Char.Items.List"] == {"location": "inv", "items": []}
    player = game.world.players["ann"]
    kept = game.item(1, player)
    ann.read()

    rake = game.item(1, player)
    item = {"id": str(rake.id), "name": "a long rake", "icon": "other", "attrib": ""}
    assert gmcp_of(ann.read()) == {"Char.Items.Add": {"location": "inv", "item": item}}
    game.turn(lambda: game.world.move(rake, to=player, slot=Slot.WIELD))
    wielded = {"location": "inv", "item": item | {"attrib": "l"}}
    assert gmcp_of(ann.read()) == {"Char.Items.Update": wielded}
    game.turn(game.world.destroy, rake)
    assert gmcp_of(ann.read()) == {"Char.Items.Remove": wielded}

    again = dial()
    listed = gmcp_of(again.send(DO_GMCP, "connect Ann sesame-seed"))["Char.Items.List"]
    assert [each["id"] for each in listed["items"]] == [str(kept.id)]


def test_one_who_quits_is_not_told_that_their_belongings_are_gone(game, ann):
    game.item(1, game.world.players["ann"]), game.item(1, 1)
    ann.read()

    assert list(gmcp_of(ann.send("get rake", "quit"))) == ["Core.Goodbye"]


def test_items_talk_and_the_group(game, ann):
    bob = game.join("Bob")
    rake = game.item(1, game.world.players["ann"])
    ann.read()
    listed = gmcp_of(ann.send(gmcp("Char.Items.Inv", "")))["Char.Items.List"]
    assert [(item["id"], item["name"]) for item in listed["items"]] == [(str(rake.id), rake.name)]

    bob.do("say hi")
    said = {"channel": "say", "talker": "Bob", "text": 'Bob says, "hi"'}
    assert gmcp_of(ann.read()) == {"Comm.Channel.Text": said}

    player = game.world.players["ann"]
    player.group = Group(id=0, members=[bob.player, player])
    game.turn(game.world.changed, player, topics.GROUP)
    group = gmcp_of(ann.read())["Group"]
    assert (group["leader"], group["count"], group["members"][1]["info"]["hp"]) == ("Bob", 2, 100)


def test_a_client_gets_the_modules_that_it_supports(dial):
    wire = dial()
    many = [f"Other.Module{n} 1" for n in range(120)]
    wire.send(DO_GMCP, gmcp("Core.Supports.Set", [*many, "room 1"]))
    assert list(gmcp_of(wire.enter("Ann"))) == ["Room.Info"]
    assert list(gmcp_of(wire.send(gmcp("Core.Supports.Add", ["Char.Vitals 1"])))) == ["Char.Vitals"]
    wire.send(gmcp("Core.Supports.Remove", ["Room"]))
    assert "Room.Info" not in gmcp_of(wire.send("north"))
    assert gmcp_of(wire.send(subnegotiation(GMCP, b"Core.Ping"))) == {"Core.Ping": None}
    assert gmcp_of(wire.send("quit"))["Core.Goodbye"]


def test_nothing_is_sent_after_gmcp_is_turned_off(ann):
    ann.send(b"\xff\xfe\xc9")
    assert gmcp_of(ann.send("north", "say hi")) == {}


def test_char_login_takes_over_and_resends_all_state(game, dial, ann):
    wire = dial()
    offer = gmcp_of(wire.send(DO_GMCP, gmcp("Core.Supports.Set", MUDLET)))
    assert offer == {"Char.Login.Default": {"type": ["password-credentials"]}}
    assert wire.send(gmcp("Char.Login.Credentials", {})) == b""

    def log_in(password):
        credentials = {"account": "ann", "password": password}
        return gmcp_of(wire.send(gmcp("Char.Login.Credentials", credentials)))

    assert log_in("wrong one")["Char.Login.Result"] == {
        "success": False,
        "message": "That is not the password.",
    }
    entered = log_in("sesame-seed")
    assert entered["Char.Login.Result"] == {"success": True}
    assert entered["Room.Info"] == ann.first["Room.Info"]
    assert "taken over" in gmcp_of(ann.read())["Core.Goodbye"] and ann.closed


class Score(Struct):
    points: int


@gmcp_out("Darts.Score", Score)
def score(value):
    return value.points


@gmcp_in("Darts.Throw", int)
def throw(world, player, points):
    if points > 60:
        raise Refused("No dart scores that.")
    player.send(Data(Score(points)))


def test_a_plugin_adds_messages_in_both_directions():
    game = TestGame(YARD, extra=[score, throw])
    wire = Wire(game, factory_for(game))
    assert wire.send(DO_GMCP, gmcp("Darts.Throw", 5)) == b""
    wire.enter("Ann")
    assert wire.send(gmcp("darts.throw", 20)) == subnegotiation(GMCP, b"Darts.Score 20")
    assert wire.send(gmcp("Darts.Throw", "twenty")) == b""
    assert "No dart scores that." in text_of(wire.send(gmcp("Darts.Throw", 99)))


def test_msdp_lists_sends_and_reports_changes(game, dial):
    wire = dial()
    wire.send(DO_MSDP)

    def ask(request):
        return b"".join(payloads(wire.send(subnegotiation(MSDP, request)), MSDP))

    assert ask(b"\x01LIST\x02COMMANDS").startswith(b"\x01COMMANDS\x02\x05\x02LIST\x02REPORT")
    assert ask(b"\x01SEND\x02SERVER_ID\x02NO_SUCH") == b"\x01SERVER_ID\x02mudserv"
    assert ask(b"\x01REPORT\x02\x05\x02HEALTH\x02ROOM_EXITS\x06") == b""
    (first,) = payloads(wire.enter("Ann"), MSDP)
    assert first.endswith(b"\x01ROOM_EXITS\x02\x03\x01n\x022\x01se\x022\x04")

    health = hurt(game, "ann")
    assert payloads(wire.read(), MSDP) == [b"\x01HEALTH\x02%d" % health]
    assert ask(b"\x01SEND\x02LEVEL") == b"\x01LEVEL\x021"
    ask(b"\x01UNREPORT\x02HEALTH")
    hurt(game, "ann")
    assert wire.read() == b""
    ask(b"\x01RESET\x02REPORTABLE_VARIABLES")
    assert ask(b"\x01LIST\x02REPORTED_VARIABLES") == b"\x01REPORTED_VARIABLES\x02\x05\x06"


WORDS = st.sampled_from(
    [
        b"Core.Supports.Set ",
        b"Char.Login.Credentials ",
        b"[" * 3000,
        b'["',
        b'"]',
        b"{}",
        b"MTTS ",
        b"\x00",
        b"\x01",
        b"\x02",
        b"\x03",
        b"LIST",
        b"REPORT",
        b"MTTS",
        b"CHARSET",
        b"[TTABLE]",
        b"9",
    ]
)
PAYLOADS = st.lists(WORDS | st.binary(max_size=4), max_size=6).map(b"".join)


def test_no_payload_of_any_option_upsets_the_connection(dial):
    wire = dial()
    wire.send(DO_GMCP, DO_MSDP)
    wire.enter("Ann")

    @given(st.lists(st.tuples(st.sampled_from([24, 31, 39, 42, 69, 70, 201]), PAYLOADS)))
    def survives(sent):
        wire.send(*[subnegotiation(option, data.replace(b"\n", b"")) for option, data in sent])
        assert b"still" in wire.send(b"\r\n", "say still")

    survives()
