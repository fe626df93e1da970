"""Lift a ban."""

import argparse

from mudserv.app.home import add_home_option
from mudserv.app.operations.control_client import ask
from mudserv.app.operations.requests import LiftBan


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", metavar="TARGET", help="as `mudserv ban` lists it")
    add_home_option(parser)


def run(arguments: argparse.Namespace) -> None:
    print(ask(arguments.home, LiftBan(arguments.target)).text)
