"""Delete a character for good, with their belongings and mail, and free their name."""

import argparse
import sys

from mudserv.app.home import add_home_option
from mudserv.app.operations.control_client import ask
from mudserv.app.operations.requests import Remove
from mudserv.app.problem import OperatorError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("--yes", action="store_true", help="do not ask first")
    add_home_option(parser)


def run(arguments: argparse.Namespace) -> None:
    arguments.home.require_game()
    if not arguments.yes:
        print("This cannot be undone. Type the name again to go on: ", end="", flush=True)
        if sys.stdin.readline().strip().lower() != arguments.name.lower():
            raise OperatorError("nothing has been removed (in a script, pass --yes)")
    print(ask(arguments.home, Remove(arguments.name)).text)
