"""Load new code, settings and world files into the running server, and drop nobody.

If they do not load, the server goes on as it was, and this says why.
"""

import argparse
import time
from contextlib import suppress
from typing import Final

from mudserv.app.asking import Unanswered, ask_server
from mudserv.app.home import Home, add_home_option
from mudserv.app.problem import Problem
from mudserv.app.requests import Report, Restart, Status

_PATIENCE: Final = 180.0


def configure(parser: argparse.ArgumentParser) -> None:
    add_home_option(parser)


def run(arguments: argparse.Namespace) -> None:
    home: Home = arguments.home
    home.require_game()
    before = _status(home)
    if before is None:
        raise Problem(f"no server is running in {home}")
    # Only a failure is answered. Success is an exec, which closes this connection.
    with suppress(Unanswered):
        if reply := ask_server(home, Restart(), _PATIENCE):
            raise Problem(f"no restart, and the server runs on: {reply.text}")
    after = _status_after(home)
    if after is None:
        raise Problem("the server did not come back: see its log")
    if after.restarts <= before.restarts:
        raise Problem("the server started afresh, and players must log in again: see its log")
    print(f"Restarted as process {after.pid}. Connections kept: {after.connections}.")


def _status(home: Home) -> Status | None:
    reply = ask_server(home, Report(), _PATIENCE)
    return reply.status if reply else None


def _status_after(home: Home) -> Status | None:
    """The question waits at the inherited socket until the new server answers, or has died."""
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        with suppress(Unanswered):
            return _status(home)
    return None
