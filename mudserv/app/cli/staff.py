"""Give a character a role.

Builders edit the world, admins also manage players, and owners may do anything.
The role `player` takes staff rights away.
"""

import argparse

from mudserv.app.home import add_home_option
from mudserv.app.operations.control_client import ask
from mudserv.app.operations.requests import Appoint
from mudserv.engine.world import Role


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a character that exists")
    parser.add_argument("role", type=str.lower, choices=[role.value for role in Role])
    add_home_option(parser)


def run(arguments: argparse.Namespace) -> None:
    print(ask(arguments.home, Appoint(arguments.name, arguments.role)).text)
