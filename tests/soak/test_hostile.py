"""Each attack, against a real server with default limits and a memory cap."""

import sys

import pytest

from harness.attacks import ATTACKS, capped_server, endless_line
from harness.bystanders import gather, peak_memory, replies_during
from harness.server import wait_until
from mudserv.app.home import Home
from mudserv.app.operations.control_client import ask
from mudserv.app.operations.requests import StatusRequest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and 127.0.0.0/8")

MAX_GROWTH = 120 * 2**20


def belongings(player):
    """What the player has, as the game tells it. Two requests for help mark off the answer."""
    player.command("help no-such-start", "no-such-start")
    player.send("worth", "help no-such-end")
    lines = player.expect("no-such-end").splitlines()
    return [line.partition("You have")[2] for line in lines if "You have" in line]


@pytest.mark.timeout(360)
@pytest.mark.parametrize("attack", ATTACKS)
def test_ordinary_players_play_on_unharmed_and_nothing_is_left_behind(home, attack):
    with capped_server(home) as server:
        before = peak_memory(server)
        players = gather(server)
        had = [belongings(player) for player in players]
        replies_during(attack, server, players)
        assert all(had) and [belongings(player) for player in players] == had
        assert peak_memory(server) - before < MAX_GROWTH
        server.create("Latecomer")
        wait_until(
            lambda: ask(Home(home), StatusRequest()).status.connections == len(players) + 1,
            "callers to go",
        )


def test_a_player_who_is_cut_off_during_an_attack_is_noticed(home):
    with capped_server(home) as server:
        players = gather(server)
        server.mudserv("ban", "Player0")
        with pytest.raises((AssertionError, ConnectionError)):
            replies_during(endless_line, server, players)
