"""Takes a request to the running server, or carries it out itself on a stopped game."""

import socket
import time
import traceback
from contextlib import closing
from typing import Final

import msgspec
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock
from twisted.python.failure import Failure

from mudserv.app.home import Home, HomeInUse
from mudserv.app.operations.administration import Administration
from mudserv.app.operations.opening import open_database
from mudserv.app.operations.requests import Reply, Request
from mudserv.app.problem import OperatorError
from mudserv.app.startup.game import without_world
from mudserv.app.startup.plugins import rules_of
from mudserv.server.net.unix import socket_address

TIMEOUT: Final = 30.0
"""Seconds to wait for a server that is starting, stopping or busy."""


class Unanswered(OperatorError):
    pass


def ask(home: Home, request: Request) -> Reply:
    """Raises `OperatorError` if it is refused."""
    home.require_game()
    deadline = time.monotonic() + TIMEOUT
    while (reply := ask_server(home, request)) is None:
        try:
            with home.locked(), home.database_problems():
                reply = _carry_out(home, request)
            break
        except HomeInUse:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)
    if reply.failed:
        raise OperatorError(reply.text)
    return reply


def ask_server(home: Home, request: Request, patience: float = TIMEOUT) -> Reply | None:
    """None if none is running."""
    try:
        line = msgspec.json.encode(request) + b"\n"
    except UnicodeEncodeError:
        raise OperatorError("an argument is not valid text in this locale") from None
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(patience)
        try:
            connection.connect(socket_address(home.control_socket))
        except (FileNotFoundError, ConnectionRefusedError):
            return None
        try:
            connection.sendall(line)
            with connection.makefile("rb") as replies:
                return msgspec.json.decode(replies.readline(), type=Reply)
        except (OSError, msgspec.DecodeError):
            words = "the server did not answer: that may or may not have been done"
            raise Unanswered(words) from None


def _carry_out(home: Home, request: Request) -> Reply:
    """In a game with no world and no reactor, so the same rules and reactions apply."""
    clock = Clock()
    clock.advance(time.time())
    outcome: list[Reply | Failure] = []
    with closing(open_database(home)) as database:
        game = without_world(database, clock, _report, rules_of(home))
        Deferred.fromCoroutine(Administration(game).handle(request)).addBoth(outcome.append)
    if not outcome:
        raise OperatorError(f"{home.database} cannot be written: {game.world.tracker.failure}")
    if isinstance(outcome[0], Failure):
        outcome[0].raiseException()
    return outcome[0]


def _report(fault: Exception) -> None:
    """A reaction has failed, perhaps a plugin's. As in a running game, the request still stands."""
    traceback.print_exception(fault)
