"""Load new code, settings and world files into the running server, and drop nobody.

If they do not load, the server goes on as it was, and this says why.
"""

import argparse
import time
from contextlib import suppress
from typing import Final

from mudserv.app.home import Home, add_home_option
from mudserv.app.operations.control_client import Unanswered, ask_server
from mudserv.app.operations.requests import Restart, ServerReport, StatusRequest
from mudserv.app.problem import OperatorError

_TIMEOUT: Final = 180.0


def configure(parser: argparse.ArgumentParser) -> None:
    add_home_option(parser)


def run(arguments: argparse.Namespace) -> None:
    home: Home = arguments.home
    home.require_game()
    before = _status(home)
    if before is None:
        raise OperatorError(f"no server is running in {home}")
    # Only a failure is answered. Success is an exec, which closes this connection.
    with suppress(Unanswered):
        if reply := ask_server(home, Restart(), _TIMEOUT):
            raise OperatorError(f"no restart, and the server runs on: {reply.text}")
    after = _status_after(home)
    if after is None:
        raise OperatorError("the server did not come back: see its log")
    if after.restarts <= before.restarts:
        raise OperatorError("the server started afresh, and players must log in again: see its log")
    print(f"Restarted as process {after.pid}. Connections kept: {after.connections}.")


def _status(home: Home) -> ServerReport | None:
    reply = ask_server(home, StatusRequest(), _TIMEOUT)
    return reply.status if reply else None


def _status_after(home: Home) -> ServerReport | None:
    """The question waits at the inherited socket until the new server answers, or has died."""
    deadline = time.monotonic() + _TIMEOUT
    while time.monotonic() < deadline:
        with suppress(Unanswered):
            return _status(home)
    return None
