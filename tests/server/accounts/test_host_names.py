"""Bans on the names of hosts, against a resolver that the test answers."""

import socket
import threading

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.defer import Deferred

from mudserv.game.staff.bans import Ban, Bans
from mudserv.server.accounts import host_names
from mudserv.testing import TestGame
from tests.support.wire import YARD

FAR = "192.0.2.7"


@pytest.fixture
def game():
    game = TestGame(YARD)
    game.connect().do("create Ann open-sesame", "quit")
    return game


@pytest.fixture
def asked(game):
    """Each address that has been looked up, with the answer that is awaited."""
    asked = {}

    def resolve(address):
        asked[address] = Deferred()
        return asked[address]

    game.lobby.accounts.hosts.resolve = resolve
    return asked


@pytest.fixture
def olga(game):
    return game.join("Olga", role="admin")


def log_in(game, address=FAR, line="connect Ann open-sesame"):
    seat = game.connect(address)
    seat.do(line)
    return seat


def test_nothing_is_looked_up_without_such_a_ban_in_force(game, asked, olga):
    olga.do("ban 198.51.100.0/24", "ban host:*.example", "unban host:*.example", "ban host:a.b 1m")
    game.wait(61)
    assert log_in(game).player and not asked


@pytest.mark.parametrize(
    ("name", "banned"),
    [
        ("A.Spam.Example.", True),
        ("spam.example", False),
        ("a.spam.example.org", False),
        ("", False),
    ],
)
def test_a_login_waits_for_the_name(game, asked, olga, name, banned):
    assert olga.do("ban HOST:*.spam.example") == "host:*.spam.example is banned."
    seat = log_in(game)
    assert seat.session.player is None
    asked.pop(FAR).callback(name)
    assert ("Your address is banned" in seat.read()) == banned == (seat.session.player is None)
    log_in(game)
    assert not asked


def test_a_ban_on_new_characters_lets_the_old_in(game, asked):
    game.turn(game.world.part(Bans).add, "host:dialup*", Ban(only_new=True))
    seat = log_in(game, line="create Bob open-sesame")
    asked[FAR].callback("dialup7.example")
    assert "banned" in seat.read() and log_in(game).player


def test_a_silent_resolver_costs_seconds_and_is_asked_only_so_much(game, asked, olga, monkeypatch):
    monkeypatch.setattr(host_names, "MAX_PENDING", 1)
    olga.do("ban host:*.example")
    assert log_in(game, "127.0.0.1").player and not asked
    slow = log_in(game)
    assert log_in(game, "192.0.2.8").player and list(asked) == [FAR]
    game.wait(host_names.WAIT_SECONDS + 1)
    assert slow.player

    asked[FAR].callback("late.example")
    assert "banned" in game.connect(FAR).do("connect Ann open-sesame")


@pytest.mark.parametrize("target", ["spam.example", "host:*", "host:a*b", "host:10.1*", "host:[a]"])
def test_what_is_no_host_is_refused(olga, target):
    assert "A host is as in host:*.example" in olga.do(f"ban {target}")


@ensureDeferred
async def test_the_system_is_asked_off_the_reactor(monkeypatch):
    def getnameinfo(place, flags):
        if place[0] != FAR:
            raise socket.gaierror
        return threading.current_thread().name, "0"

    monkeypatch.setattr(socket, "getnameinfo", getnameinfo)
    resolve = host_names.system_resolver(reactor)
    assert (await resolve(FAR)).startswith("host names")
    assert await resolve("192.0.2.8") == ""
