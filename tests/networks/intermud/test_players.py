"""Intermud as a player meets it."""

import pytest

from mudserv.engine.dispatch import Dispatcher, command
from mudserv.engine.text import Bell
from mudserv.engine.world import Rights
from mudserv.game.networks import Intermud, intermud_command
from tests.support.intermud_network import PORT, Mud, Socket


@pytest.fixture
def birch(network, alder):
    return Mud(network, "Birch", "127.0.0.12", peers={"Alder": {"address": f"127.0.0.11:{PORT}"}})


def vanish(mud, staff):
    staff.seat.player.staff_invisible = True
    mud.game.turn(mud.game.world.refresh, staff.seat.player)


def test_tell_and_reply(alder, birch):
    ann, bob = alder.join("Ann"), birch.join("Bob")
    assert ann.do("tell bob@birch hello") == (
        'You tell Bob@Birch, "hello"\nYour message has been delivered to Birch.'
    )
    assert bob.read() == 'Ann@Alder tells you, "hello"'
    bob.do("reply and to you", "intertell ANN@ALDER again")
    assert ann.read() == 'Bob@Birch tells you, "and to you"\nBob@Birch tells you, "again"'


def test_the_sender_always_learns_the_outcome(network, alder, birch):
    ann = alder.join("Ann")
    assert 'Birch answers, "bob is not currently on-line."' in ann.do("tell bob@birch hi")
    assert ann.do("tell bob@elm hi") == "Unknown mud 'elm'. mudlist shows them all."
    assert "Name a player and a mud" in ann.do("tell bob@ hi")
    birch.stop()
    ann.do("tell bob@birch hi", "who @birch", "page bob@birch")
    network.wait(11)
    assert ann.read().splitlines() == ["No answer came from Birch in time."] * 2


def test_a_player_who_has_lost_their_link_is_not_on_line(alder, birch):
    ann, bob = alder.join("Ann"), birch.join("Bob")
    birch.game.turn(birch.game.lobby.disconnect, bob.seat)
    assert bob.seat.player.present
    assert ann.do("tell bob@birch hi").endswith('"bob is not currently on-line."')


def test_delivered_is_said_only_once_the_player_has_the_words(network, alder, cedar):
    ann = alder.join("Ann")
    release = alder.stall_disk()
    ann.do("ignore somebody@else")  # All that follows waits behind its commit.
    cedar.send(alder, "2000|Ann|Alder|Bob|Cedar|hi|")
    assert (ann.read(), cedar.read()) == ("", [])
    release()
    assert ann.read().endswith('Bob@Cedar tells you, "hi"')
    assert cedar.read() == ["2010|Bob|Cedar|Server|Alder|Your message has been delivered|"]


def test_an_answer_that_fits_two_tells_vouches_for_neither(network, alder, cedar):
    ann = alder.join("Ann")
    ann.do("tell bob@cedar lost on the way", "tell cy@cedar hi")
    cedar.send(alder, "2010|Ann|Alder|Server|Cedar|Your message has been delivered")
    network.wait(11)
    assert ann.read().splitlines() == [
        "One of your messages has been delivered to Cedar.",
        "No answer came from Cedar in time.",
    ]


def test_many_muds_together_cannot_ask_who_without_limit(network, alder):
    muds = [Socket(network, f"127.0.1.{at}").introduce(alder, f"Mud{at}") for at in range(100)]
    for at, mud in enumerate(muds):
        mud.send(alder, f"2020|Alder|Bob|Mud{at}|")
    assert 40 < sum(len(mud.read()) for mud in muds) <= 50


def test_a_page_rings_and_is_answered_only_on_failure(alder, birch):
    ann, bob = alder.join("Ann"), birch.join("Bob")
    assert ann.do("page bob@birch") == "You page Bob@Birch."
    assert any(isinstance(message, Bell) for message in bob.seat.messages)
    ann.do("interpage bob@birch wake up")
    assert bob.read() == 'Ann@Alder pages you.\nAnn@Alder pages you: "wake up"'
    assert "cy is not currently on-line" in ann.do("page cy@birch")


def test_who(alder, birch):
    ann = alder.join("Ann")
    assert ann.do("who @birch") == "You ask Birch who is playing.\nBirch lists nobody."
    birch.join("Bob").seat.player.title = "the Bold"
    assert ann.do("interwho birch").endswith("Playing on Birch:\n@Birch [  1] Bob the Bold")


def test_a_long_who_comes_whole_in_datagrams_that_the_original_can_read(network, alder, birch):
    for first in "abcdefgh":
        for second in "abcdefghij":
            birch.join(f"Z{first}{second}").seat.player.title = "of the Very Long Title"
    assert alder.join("Ann").do("who @birch").count("Long Title") == 80
    assert max(len(data) for data, *_ in network.carried) <= 1024


def test_one_who_cannot_be_answered_without_end(alder, cedar):
    ann = alder.join("Ann")
    ann.do("who @cedar")
    cedar.send(alder, *["2030|Alder|Ann|Cedar|" + "Bob|" * 200] * 5)
    heard = ann.read()
    assert heard.count("Bob") == 512
    assert heard.endswith("Bob\nThe rest of Cedar's list is left out.")


def test_invisible_staff_stay_hidden(alder, birch):
    ann, root = alder.join("Ann"), birch.join("Root", role="owner")
    absent = ann.do("tell cy@birch hi").replace("cy", "root").replace("Cy", "Root")
    vanish(birch, root)
    assert ann.do("tell root@birch hi") == absent
    assert "Root" not in ann.do("who @birch")
    assert "delivered" in root.do("tell ann@alder boo")
    assert ann.read() == 'Someone@Birch tells you, "boo"'


@pytest.mark.parametrize("entry", ["bob@birch", "@birch"])
def test_ignore_covers_remote_names(alder, birch, entry):
    ann, bob = alder.join("Ann", role="builder"), birch.join("Bob", role="builder")
    ann.do(f"ignore {entry}")
    assert "delivered" not in bob.do(
        "tell ann@alder hi", "page ann@alder", "iwiz hi", "iwiz *waves"
    )
    assert ann.read() == ""


def test_the_staff_channel(alder, birch):
    root, ann, bob = (
        alder.join("Root", role="admin"),
        alder.join("Ann"),
        birch.join("Bob", role="builder"),
    )
    assert bob.do("interwiz hello") == "[wiznet] Bob@Birch: hello"
    bob.do("interwiz *waves", "wiznet this stays here")
    assert root.read() == "[wiznet] Bob@Birch: hello\n[wiznet] Bob@Birch waves"
    assert ann.read() == ""
    assert "no command" in ann.do("interwiz hi") and "no command" in ann.do("intermud purge")


def test_remote_text_is_only_text(alder, cedar):
    ann = alder.join("Ann")
    ann.do("who @cedar")
    cedar.send(
        alder,
        "2000|Ann|Alder|Bob|Cedar|<red>{actor}\x1b[2J\r\nRoot tells you|",
        "2000|Ann|Alder|Root tells you, hi. Bob|Cedar|forged name|",
        "2010|Ann|Alder|Server|Cedar|nobody asked|",
        "2030|Alder|Ann|Cedar|Root tells you, hi|",
    )
    assert ann.read().splitlines() == [
        'Bob@Cedar tells you, "<red>{actor}  Root tells you"',
        "Playing on Cedar:",
        "@Cedar Root tells you, hi",
    ]


def test_what_a_player_types_adds_no_field_and_a_long_tell_is_divided(alder, cedar):
    ann = alder.join("Ann")
    ann.do("tell bob@cedar a|b é 漢")
    assert cedar.read() == ["2000|bob|cedar|Ann|Alder|a¦b é ?|"]
    assert "cannot be a player's name" in ann.do("tell b|b@cedar hi")
    text = " ".join(["word"] * 500)
    ann.do(f"tell bob@cedar {text}")
    sent = cedar.read()
    assert max(map(len, sent)) <= 1024
    assert "".join(each.split("|")[5] for each in sent) == text
    cedar.send(alder, *["2010|Ann|Alder|Server|Cedar|Your message has been delivered"] * 4)
    assert ann.read().count("delivered") == 2


def test_a_muted_mud_is_not_heard_but_still_pinged_and_told(alder, cedar):
    root = alder.join("Root", role="admin")
    assert root.do("intermud mute Cedar") == "Cedar is now muted."
    cedar.send(
        alder, "2000|Root|Alder|Bob|Cedar|hi|", "2020|Alder|Bob|Cedar|", "3000|Bob|Cedar|hi|"
    )
    cedar.send(alder, "2040|Root|Alder|Bob|Cedar|hi|", f"1020|{PORT}|Cedar|4000|F8000000|")
    assert root.read() == ""
    root.do("tell bob@cedar hi")
    assert [text[:4] for text in cedar.read()] == ["1030", "2000"]


def test_upkeep(network, alder, cedar, log):
    root = alder.join("Root", role="admin")
    assert root.do("mudinfo cedar") == (
        "Cedar is at 127.0.0.13 4000. It runs Circle 3.00, with intermud 0.55, "
        "and offers wiz, tell, page, who, board."
    )
    root.do("intermud debug", "tell bob@cedar hi", "intermud debug", "tell bob@cedar ho")
    assert log[-1].endswith("b'2000|bob|cedar|Root|Alder|hi|'")
    assert root.do("intermud stats").splitlines()[1].split() == ["Cedar", "0", "58", "0", "2", "3"]
    assert root.do("intermud reget") == "This mud has no bootmaster to ask."
    assert "No other mud" in root.do("intermud purge", "mudlist")


def test_peers_may_only_message_and_query(alder):
    verbs = alder.game.world.part(Dispatcher).verbs(Rights.PEER)
    assert {each.verb for each in verbs.commands} == {"tell", "page", "who", "interwiz"}


def test_a_peer_cannot_fill_the_log_through_a_handler_that_raises(network, log):
    broken = intermud_command(2500)(lambda world, mud, fields: fields[9])
    elm = Mud(network, "Elm", "127.0.0.15", extra=[broken])
    cedar = Socket(network, "127.0.0.13").introduce(elm, "Cedar")
    for _ in range(50):
        elm.daemon.datagram_received(b"2500|short|", cedar.address)
    assert len(elm.game.faults) == 10 and len(log) < 25
    assert "the handler of 2500 raised IndexError" in log[-1]
    elm.game.faults.clear()
    assert cedar.send(elm, "2020|Elm|Bob|Cedar|").read() == ["2030|Cedar|Bob|Elm|"]


@pytest.mark.parametrize("code", [2000, 1900, 4000])
def test_a_plugin_cannot_send_a_command_that_is_not_its_to_declare(alder, cedar, code):
    with pytest.raises(ValueError, match="is not free"):
        alder.game.world.port(Intermud).send("Cedar", code, "words")


def test_a_plugin_adds_a_command(network):
    heard = []

    @command("finger <mud:word>")
    def finger(turn, mud):
        """Ask."""
        turn.world.port(Intermud).send(mud, 2500, "ann")
        turn.world.port(Intermud).send(mud, 2510, "secret")

    extra = [
        finger,
        intermud_command(2500)(lambda world, *said: heard.append(said)),
        intermud_command(2510, keyed_only=True)(lambda world, *said: heard.append(said)),
    ]
    Mud(network, "Elm", "127.0.0.15", extra=extra)
    peers = {"Elm": {"address": f"127.0.0.15:{PORT}"}}
    Mud(network, "Fir", "127.0.0.16", extra=extra, peers=peers).join("Ann").do("finger elm")
    assert heard == [("Fir", ["ann"])]
    with pytest.raises(ValueError, match="2000, which is taken"):
        Mud(network, "Oak", "127.0.0.17", extra=[intermud_command(2000)(print)])
