import msgspec
import pytest

from mudserv.networks.intermud.settings import IntermudSettings
from tests.support.intermud_network import PORT, Mud, Socket

HUB = f"127.0.0.10:{PORT}"


def ping(name, port=PORT):
    return f"1020|{port}|{name}|4000|1|3.00|0.55|F8000000|"


@pytest.fixture
def hub(network):
    return Mud(network, "Hub", "127.0.0.10", as_bootmaster=True)


def test_a_mud_on_its_own_sends_nothing(network, alder):
    network.wait(1000, step=100)
    assert network.carried == []


def test_a_lost_startup_is_retried_until_it_is_answered(network):
    birch = Mud(network, "Birch", "127.0.0.12", bootmaster=HUB)
    network.wait(3)
    hub = Mud(network, "Hub", "127.0.0.10", as_bootmaster=True)
    network.wait(200, step=1)
    assert (hub.peers, birch.peers) == (["Birch"], ["Hub"])
    assert [data[:4] for data, *_ in network.carried] == [b"1000"] * 3 + [b"1050"]


def test_hosts_may_be_names_that_resolve_only_later(network, hub):
    birch = Mud(network, "Birch", "127.0.0.12", bootmaster=f"hub.test:{PORT}")
    assert birch.peers == []
    network.names["hub.test"] = "127.0.0.10"
    network.wait(300, step=100)
    assert birch.peers == ["Hub"]


def test_peers_and_mutes_outlast_a_restart_and_the_bootmaster(network, hub):
    birch = Mud(network, "Birch", "127.0.0.12", bootmaster=HUB)
    elm = Mud(network, "Elm", "127.0.0.15", bootmaster=HUB)
    birch.join("Root", role="admin").do("intermud mute hub")
    hub.stop()
    birch.restart()
    eve, bob = elm.join("Eve"), birch.join("Bob")
    assert "Hub    127.0.0.10 4000 (muted)" in bob.do("mudlist")
    network.wait(1300, step=100)
    assert birch.peers == ["Elm"]
    assert "delivered" in bob.do("tell eve@elm still here")
    assert eve.read() == 'Bob@Birch tells you, "still here"'
    hub.restart()
    network.wait(300, step=100)
    assert birch.peers == ["Elm", "Hub"]


def test_a_silent_peer_is_pinged_three_times_and_dropped(network, alder, cedar):
    network.wait(900, step=100)
    assert [text[:4] for text in cedar.read()] == ["1020"] * 3
    cedar.send(alder, "3000|Bob|Cedar|one more life|")
    network.wait(300, step=100)
    assert alder.peers == ["Cedar"]
    network.wait(300, step=100)
    assert alder.peers == []


def test_traffic_goes_to_the_declared_port_and_only_a_ping_reply_to_the_source(network, alder):
    behind_nat, declared = Socket(network, "127.0.0.13", 50000), Socket(network, "127.0.0.13")
    behind_nat.send(alder, ping("Cedar"), "2000|nobody|Alder|Bob|Cedar|hi|")
    assert [text[:4] for text in behind_nat.read()] == ["1030"]
    assert [text[:4] for text in declared.read()] == ["2010"]


@pytest.mark.parametrize("address", [("127.0.0.14", PORT), ("127.0.0.13", 999)])
def test_a_name_is_bound_to_its_address(network, alder, cedar, address):
    ann, stranger = alder.join("Ann"), Socket(network, *address)
    for name in ("Cedar", "CEDAR", "Alder"):
        stranger.send(alder, ping(name), ping(name, address[1]), f"2000|Ann|Alder|Bob|{name}|hi|")
    stranger.introduce(alder, "Dogwood")
    stranger.send(
        alder, ping("Cedar"), "2000|Ann|Alder|Bob|Cedar|hi|", "2000|Ann|Alder|B|Alder|hi|"
    )
    assert ann.read() == ""
    assert alder.peers == ["Cedar", "Dogwood"]
    ann.do("tell bob@cedar secret")
    assert cedar.read() == ["2000|bob|cedar|Ann|Alder|secret|"]
    assert {text[:4] for text in stranger.read()} == {"1020"}


def test_a_new_name_is_no_way_out_of_a_mute(alder, cedar):
    root = alder.join("Root", role="admin")
    root.do("intermud mute cedar")
    cedar.introduce(alder, "Spruce").send(alder, "2000|Root|Alder|Bob|Spruce|hi|")
    assert (alder.peers, root.read()) == (["Spruce"], "")


def test_only_the_bootmasters_list_is_taken_and_it_is_merged(network):
    hub, cedar = Socket(network, "127.0.0.10"), Socket(network, "127.0.0.13")
    birch = Mud(network, "Birch", "127.0.0.12", bootmaster=HUB)
    entry = "{}|4000|127.0.0.{}|17121|1|3.00|0.55|F8000000|".format
    cedar.introduce(birch, "Cedar").send(birch, "1050|" + entry("Fake", 20))
    hub.send(birch, "1050|FIRST|", "1050|" + entry("Elm", 15) + entry("Cedar", 21))
    hub.send(birch, "1050|" + entry("Birch", 22))
    assert birch.peers == ["Cedar", "Elm"]
    assert "Cedar  127.0.0.13" in birch.join("Bob").do("mudlist")


def test_only_a_bootmaster_gives_its_list_and_only_to_peers(network, hub, alder, cedar):
    cedar.send(alder, "1045|Cedar|", ping("Cedar").replace("1020", "1000"))
    cedar.send(hub, "1045|Cedar|")
    assert cedar.read() == []


def test_the_original_gets_one_datagram_of_the_list_and_a_mudserv_all_of_it(network, hub):
    for number in range(60):
        Socket(network, f"127.0.1.{number}").introduce(hub, f"Mud{number}")
    original = Socket(network, "127.0.0.13").send(hub, ping("Cedar").replace("1020", "1000"))
    [mudlist] = original.read()
    assert 960 < len(mudlist) <= 1024
    assert mudlist.startswith("1050|Hub|") and mudlist.count("|") % 8 == 1
    assert len(Mud(network, "Birch", "127.0.0.12", bootmaster=HUB).peers) == 62


def test_the_table_is_bounded_and_a_newcomer_displaces_nobody(network):
    birch = Mud(network, "Birch", "127.0.0.12", limits={"peers": 3, "peers_per_host": 2})
    for name, host, port in zip("ABCDE", (1, 1, 1, 2, 3), range(1, 6), strict=True):
        Socket(network, f"127.0.1.{host}", port).introduce(birch, name)
    assert birch.peers == ["A", "B", "D"]


def test_the_network_can_be_limited_to_listed_peers(network):
    cedar, stranger = Socket(network, "127.0.0.13"), Socket(network, "127.0.0.14")
    peers = {"Cedar": {"address": f"127.0.0.13:{PORT}"}}
    birch = Mud(network, "Birch", "127.0.0.12", listed_only=True, peers=peers)
    root = birch.join("Root", role="admin")
    root.do("intermud purge")
    network.wait(1500, step=100)
    stranger.send(birch, ping("Dogwood"), "3000|Eve|Dogwood|hi|")
    cedar.send(birch, "3000|Bob|Cedar|hi|")
    assert (birch.peers, stranger.read()) == (["Cedar"], [])
    assert "Bob@Cedar: hi" in root.read()


def test_replies_to_an_unproven_address_and_the_log_are_bounded(network, alder, log):
    stranger = Socket(network, "127.0.0.14")
    stranger.send(alder, *["3000|Eve|Dogwood|hi|", "junk", ""] * 500)
    assert 20 <= len(stranger.read()) <= 25
    assert 15 <= len(log) <= 20
    network.wait(61, step=1)
    stranger.send(alder, "junk")
    assert "earlier lines of refusals were left out" in log[-1]


def test_a_peer_that_echoes_a_challenge_is_answered_in_full(network, alder, cedar):
    def answers_to_a_burst():
        network.wait(5, step=1)
        cedar.send(alder, *[ping("Cedar")] * 90)
        return cedar.read()

    first = answers_to_a_burst()
    [challenge] = [text.split("|")[2] for text in first if text.startswith("2020")]
    cedar.send(alder, "2030|Alder|guess|Cedar|")
    assert len(answers_to_a_burst()) <= 6
    cedar.send(alder, f"2030|Alder|{challenge}|Cedar|")
    assert len(answers_to_a_burst()) == 90


def test_each_peer_has_its_own_rate(network, alder, cedar):
    ann, elm = alder.join("Ann"), Socket(network, "127.0.0.15").introduce(alder, "Elm")
    cedar.send(alder, *["2000|Ann|Alder|Bob|Cedar|spam|"] * 500)
    elm.send(alder, "2000|Ann|Alder|Eve|Elm|hello|")
    heard = ann.read()
    assert 95 <= heard.count("spam") <= 100 and "hello" in heard


@pytest.mark.parametrize(
    ("table", "public", "address"),
    [
        ({}, False, ("127.0.0.1", 8989)),
        ({}, True, ("127.0.0.1", 8989)),
        ({"bootmaster": "hub.test:8989"}, True, ("0.0.0.0", 8989)),
        ({"peers": {"Cedar": {"address": "cedar.test"}}}, True, ("0.0.0.0", 8989)),
        ({"listen": "127.0.0.2:5", "bootmaster": "localhost:6"}, True, ("127.0.0.2", 5)),
    ],
)
def test_where_it_listens(table, public, address):
    assert msgspec.convert(table, IntermudSettings).socket_address(public=public) == address


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        (
            {"bootmaster": "hub.test:8989"},
            "bootmaster at hub.test:8989 cannot be reached",
        ),
        ({"listen": "8989"}, "--intermud must be HOST:PORT"),
        ({"bootmaster": "127.0.0.1:99999"}, "--bootmaster must be HOST:PORT"),
        ({"advertise": "mud.test"}, "--advertise needs an IPv4 address"),
        ({"peers": {"Cedar": {"address": "127.0.0.1:1", "key": "short"}}}, "at least 16"),
        ({"peers": {"Two words": {"address": "127.0.0.1:1"}}}, "cannot name a mud"),
        ({"limits": {"keep_alive_seconds": 0}}, "keep_alive_seconds"),
    ],
)
def test_bad_settings_name_their_cause(table, complaint):
    with pytest.raises((ValueError, msgspec.ValidationError), match=complaint):
        msgspec.convert(table, IntermudSettings).socket_address(public=False)


def test_a_games_name_is_an_error_only_where_a_network_would_see_it():
    assert IntermudSettings().mud_name("Birch  Wood") == "Birch_Wood"
    assert IntermudSettings().mud_name("白樺") == "mudserv"
    assert IntermudSettings(name="Birch", as_bootmaster=True).mud_name("白樺") == "Birch"
    with pytest.raises(ValueError, match="set name in"):
        IntermudSettings(as_bootmaster=True).mud_name("白樺")


def test_the_operator_hears_once_of_a_silent_bootmaster(network, log):
    Mud(network, "Birch", "127.0.0.12", bootmaster=HUB)
    network.wait(1000, step=1)
    assert len(log) == 1 and log[0].startswith(f"The bootmaster at {HUB} does not answer.")
