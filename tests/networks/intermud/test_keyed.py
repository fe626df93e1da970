"""Two mudservs that share a key."""

from copy import deepcopy
from random import Random

import pytest

from mudserv.game.networks import Intermud, intermud_command
from mudserv.networks.intermud.signing import Part, Receipt
from mudserv.networks.intermud.streams import ReceiveWindow, StreamPosition
from tests.networks.intermud.test_codec import GRAMMAR
from tests.support.intermud_network import PORT, Mud, Socket

PEERS = {
    "Elm": {"address": f"127.0.0.15:{PORT}", "key": "a secret of some length"},
    "Fir": {"address": f"127.0.0.16:{PORT}", "key": "a secret of some length"},
}


@pytest.fixture
def elm(network):
    return Mud(network, "Elm", "127.0.0.15", peers=PEERS)


@pytest.fixture
def fir(network, elm):
    fir = Mud(network, "Fir", "127.0.0.16", peers=PEERS)
    network.wait(1)
    return fir


def spoil(network, seed):
    """Of all datagrams, 30% are dropped, and of the rest 30% doubled and 30% held back."""
    chance, held = Random(seed), []

    def meddle(datagram):
        passed = [held.pop(chance.randrange(len(held)))] if held and chance.random() < 0.3 else []
        if chance.random() >= 0.3:
            for _ in range(1 + (chance.random() < 0.3)):
                (held if chance.random() < 0.3 else passed).append(datagram)
        return passed

    network.meddle = meddle


def replay(network, datagrams):
    network.in_flight += datagrams
    network.wait(1)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_thousand_tells_over_a_bad_link_arrive_once_and_in_order(network, elm, fir, seed):
    ann, bob = elm.join("Ann"), fir.join("Bob")
    spoil(network, seed)
    texts = [f"{number} | 漢字 🐉" + "é" * 700 * (number % 50 == 0) for number in range(1000)]
    outcomes = "".join(ann.do(f"tell bob@fir {text}") for text in texts)
    network.wait(40)
    assert bob.read().splitlines() == [f'Ann@Elm tells you, "{text}"' for text in texts]
    outcomes += ann.read()
    assert outcomes.count("has been delivered") == 1000 and "No answer" not in outcomes
    for data, *_ in network.carried:
        assert data[:4] in (b"1900", b"1910") and len(data) <= 1024 and GRAMMAR.fullmatch(data)


def test_replays_are_refused_even_after_restarts(network, elm, fir):
    ann, bob = elm.join("Ann"), fir.join("Bob")
    ann.do("tell bob@fir once")
    recorded = list(network.carried)
    assert bob.read() == 'Ann@Elm tells you, "once"'
    for restarted in (None, fir, elm):
        if restarted is not None:
            restarted.restart()
        if restarted is fir:
            bob = fir.join("Bob")
        replay(network, recorded)
        assert bob.read() == ""


@pytest.mark.parametrize("clock_change", [1, -500])
def test_a_link_carries_on_when_the_sender_restarts(network, elm, fir, clock_change):
    bob = fir.join("Bob")
    elm.restart(clock_change)
    elm.join("Cy").do("tell bob@fir back again")
    network.wait(1)
    assert bob.read() == 'Cy@Elm tells you, "back again"'


def test_nothing_is_acknowledged_or_passed_on_before_it_is_on_disk(network, elm, fir):
    ann, bob, driver = elm.join("Ann"), fir.join("Bob"), fir.attach()
    network.wait(2)
    release, before = fir.stall_disk(), len(network.carried)
    ann.do("tell bob@fir hi", "tell zed@fir ho")
    network.wait(1)
    assert {source for _, source, _ in network.carried[before:]} == {elm.address}
    assert (ann.read(), bob.read(), driver.read()) == ("", "", [])
    release()
    assert bob.read() == 'Ann@Elm tells you, "hi"'
    assert driver.read() == ["2000|zed|fir|Ann|Elm|ho|"]
    assert ann.read() == "Your message has been delivered to Fir."


def test_a_receiver_that_crashes_before_its_commit_is_sent_the_tell_again(network, elm, fir):
    ann, _ = elm.join("Ann"), fir.join("Bob")
    network.wait(2)
    fir.stall_disk()
    assert "delivered" not in ann.do("tell bob@fir hi")
    fir.restart(crash=True)
    bob = fir.join("Bob")
    network.wait(1)
    assert bob.read() == 'Ann@Elm tells you, "hi"'
    assert ann.read() == "Your message has been delivered to Fir."


@pytest.mark.parametrize("lost", ["both ways", "on the way back"])
def test_what_is_unacknowledged_outlives_a_stop_and_arrives_once(network, elm, fir, lost):
    ann, bob = elm.join("Ann"), fir.join("Bob")
    passing = elm.address if lost == "on the way back" else None
    network.meddle = lambda datagram: [datagram] * (datagram[1] == passing)
    ann.do(*[f"tell bob@fir {number}" for number in range(100)])
    elm.restart()
    network.meddle = lambda datagram: [datagram]
    network.wait(3)
    elm.restart()
    network.wait(3)
    assert bob.read().splitlines() == [f'Ann@Elm tells you, "{number}"' for number in range(100)]


def test_a_sender_restored_from_a_backup_finds_a_new_stream(network, elm, fir):
    ann, bob = elm.join("Ann"), fir.join("Bob")
    link = elm.daemon.carrier.links["fir"]
    backup = deepcopy(link.outgoing)
    ann.do(*["tell bob@fir before"] * 5)
    link.outgoing = backup
    ann.do("tell bob@fir after")
    network.wait(1)
    assert bob.read().endswith('before"\nAnn@Elm tells you, "after"')


def test_a_late_answer_is_not_taken_for_a_later_tells(network, elm, fir):
    ann, _ = elm.join("Ann"), fir.join("Bob")
    fir.stop()
    ann.do("tell bob@fir first")
    network.wait(11)
    ann.do("tell cy@fir second")
    network.nodes[fir.address] = fir
    network.wait(9)
    assert ann.read().splitlines() == [
        'Of an earlier message, Fir says, "Your message has been delivered"',
        'Fir answers, "cy is not currently on-line."',
    ]


def test_a_handler_that_raises_costs_only_its_own_message(network, elm):
    broken = intermud_command(2500)(lambda world, mud, fields: fields[9])
    fir = Mud(network, "Fir", "127.0.0.16", peers=PEERS, extra=[broken])
    ann, bob = elm.join("Ann"), fir.join("Bob")
    fir.stop()
    elm.game.turn(elm.game.world.port(Intermud).send, "Fir", 2500)
    ann.do("tell bob@fir behind it")
    network.nodes[fir.address] = fir
    with pytest.raises(IndexError):
        network.wait(1)
    network.wait(1)
    assert bob.read() == 'Ann@Elm tells you, "behind it"'


def test_a_datagram_is_good_only_for_its_receiver_and_as_it_was_signed(network, elm, fir):
    oak = Mud(network, "Oak", "127.0.0.17", peers=PEERS)
    ann, listeners = elm.join("Ann", role="admin"), [fir.join("Bob", role="admin")]
    listeners.append(oak.join("Cy", role="admin"))
    network.meddle, before = lambda datagram: [], len(network.carried)
    ann.do("interwiz hello")
    data = network.carried[before][0]
    altered = [data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :] for at in range(len(data))]
    for mud, datagrams in ((elm, [data]), (oak, [data]), (fir, altered)):
        for datagram in datagrams:
            mud.receive(datagram, elm.address)
    assert [each.read() for each in (ann, *listeners)] == ["", "", ""]
    fir.receive(data, elm.address)
    assert listeners[0].read() == "[wiznet] Ann@Elm: hello"


def test_a_part_from_before_its_senders_oldest_does_not_spoil_receipts():
    incoming = ReceiveWindow(StreamPosition())

    assert incoming.accept(Part(stream=1, oldest=5, number=2, last=True, data=b"stale")) == []
    assert incoming.receipt() == Receipt(stream=1, expected=5, early=0)


def test_a_tell_waits_for_a_peer_that_is_down(network, elm, fir):
    ann, bob = elm.join("Ann"), fir.join("Bob")
    fir.stop()
    ann.do("tell bob@fir later")
    before = len(network.carried)
    network.wait(1000, step=1)
    assert ann.read() == "No answer came from Fir in time. Your message will go when it can."
    assert len(network.carried) - before < 80
    network.nodes[fir.address] = fir
    network.wait(31, step=1)
    assert bob.read() == 'Ann@Elm tells you, "later"'


def test_unsigned_messages_in_a_keyed_name_are_refused(network, elm, fir):
    bob = fir.join("Bob")
    for host in ("127.0.0.14", elm.address[0]):
        Socket(network, host).introduce(fir, "Elm").send(fir, "2000|Bob|Fir|Ann|Elm|forged|")
    assert bob.read() == ""


def test_a_wrong_key_is_named_in_the_log(network, elm, log):
    peers = {"Elm": PEERS["Elm"] | {"key": "a different secret"}}
    fir = Mud(network, "Fir", "127.0.0.16", peers=peers)
    ann, bob = elm.join("Ann"), fir.join("Bob")
    ann.do("tell bob@fir hi")
    assert bob.read() == ""
    assert "does elm have the same key" in log[-1]


def test_the_extension_goes_only_to_keyed_peers(network, elm, fir):
    cedar, root = (
        Socket(network, "127.0.0.13").introduce(elm, "Cedar"),
        fir.join("Root", role="admin"),
    )
    elm.join("Ann", role="admin").do("interwiz a|b")
    assert cedar.read() == ["3000|Ann|Elm|a¦b|"]
    assert root.read() == "[wiznet] Ann@Elm: a|b"


def test_a_bootmaster_may_be_keyed(network):
    elm = Mud(network, "Elm", "127.0.0.15", peers=PEERS, as_bootmaster=True)
    Socket(network, "127.0.0.13").introduce(elm, "Cedar")
    fir = Mud(network, "Fir", "127.0.0.16", peers=PEERS, bootmaster=PEERS["Elm"]["address"])
    network.wait(1)
    assert fir.peers == ["Cedar", "Elm"]
