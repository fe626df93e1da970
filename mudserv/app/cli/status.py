"""Show players, lag, memory and peers.

Exits with 0 if the server is running, saving and backing up, 3 if it is stopped, and 1 otherwise.
"""

import argparse
from datetime import timedelta
from typing import Final

import msgspec

from mudserv.app.home import add_home_option
from mudserv.app.operations.control_client import ask
from mudserv.app.operations.requests import ServerReport, StatusRequest
from mudserv.engine.text import printable

_STOPPED: Final = 3
_MAX_NAMES: Final = 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print it as JSON")
    add_home_option(parser)


def run(arguments: argparse.Namespace) -> int:
    status = ask(arguments.home, StatusRequest()).status
    assert status is not None
    print(msgspec.json.encode(status).decode() if arguments.json else _described(status))
    return int(bool(status.saving_failure or status.backup_failure)) if status.running else _STOPPED


def _described(status: ServerReport) -> str:
    rows = [("characters", f"{status.characters:,}")]
    heading = "The server is not running."
    if status.running:
        uptime = timedelta(seconds=round(status.uptime_seconds))
        heading = f"{status.name} has been running for {uptime}, as process {status.pid}."
        rows += [
            ("players", _counted(status.players)),
            ("connections", f"{status.connections:,}"),
            ("peers", _counted(status.peers)),
            ("lag", f"{status.lag_seconds * 1000:.0f} ms at worst in the last minute"),
            ("memory", f"{status.memory_bytes / 1e6:.0f} MB"),
            ("saving", f"FAILS: {status.saving_failure}" if status.saving_failure else "works"),
            *([("backups", f"FAIL: {status.backup_failure}")] if status.backup_failure else []),
            *status.addresses,
        ]
    return "\n".join([heading, *(f"  {label:<11} {printable(value)}" for label, value in rows)])


def _counted(names: list[str]) -> str:
    shown = ", ".join(sorted(names)[:_MAX_NAMES]) + (", ..." if names[_MAX_NAMES:] else "")
    return f"{len(names):,} ({shown})" if names else "0"
