"""Two mudservs that share a key."""

from random import Random

import pytest

from tests.intermud.network import PORT, Mud, Socket
from tests.intermud.test_codec import GRAMMAR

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
