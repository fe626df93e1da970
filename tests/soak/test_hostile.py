"""Each attack, against a real server with default limits and a memory cap."""

import sys

import pytest

from benchmarks.attacks import ATTACKS, capped_server
from benchmarks.hostile import PLAYERS, peak_memory, replies_during
from harness.server import wait_until
from mudserv.app.home import Home
from mudserv.app.operations.control_client import ask
from mudserv.app.operations.requests import StatusRequest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and 127.0.0.0/8")

MAX_GROWTH = 120 * 2**20


@pytest.mark.timeout(360)
@pytest.mark.parametrize("attack", ATTACKS)
def test_ordinary_players_are_answered_and_nothing_is_left_behind(home, attack):
    with capped_server(home) as server:
        before = peak_memory(server)
        assert replies_during(attack, server)
        assert peak_memory(server) - before < MAX_GROWTH
        server.create("Latecomer")
        players = PLAYERS + 1
        wait_until(
            lambda: ask(Home(home), StatusRequest()).status.connections == players, "callers to go"
        )
