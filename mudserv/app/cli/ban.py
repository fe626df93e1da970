"""Ban a name, an address, a network or a host, or list the bans.

Whoever it covers is put out of the game. An IPv6 address stands for its whole /64.
A ban on a host's name, such as 'host:*.example', holds from each player's next login.
"""

import argparse
from typing import Final

from mudserv.app.home import add_home_option
from mudserv.app.operations.control_client import ask
from mudserv.app.operations.requests import AddBan, ListBans
from mudserv.app.problem import OperatorError

_MAX_DAYS: Final = 36_500


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "target", nargs="?", metavar="TARGET", help="such as Ann, 192.0.2.0/24 or 2001:db8::/32"
    )
    parser.add_argument("--reason", default="", help="what they are told")
    parser.add_argument("--days", type=float, help="how long it lasts (default: for ever)")
    add_home_option(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.days is not None and not 0 < arguments.days <= _MAX_DAYS:
        raise OperatorError(f"--days must be above 0, and at most {_MAX_DAYS}")
    ban = AddBan(arguments.target, arguments.reason, arguments.days)
    print(ask(arguments.home, ListBans() if arguments.target is None else ban).text)
