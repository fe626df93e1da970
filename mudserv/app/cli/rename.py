"""Give a character another name. They keep their password, belongings and mail."""

import argparse

from mudserv.app.home import add_home_option
from mudserv.app.operations.control_client import ask
from mudserv.app.operations.requests import Rename


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("new_name", metavar="NEW_NAME")
    add_home_option(parser)


def run(arguments: argparse.Namespace) -> None:
    print(ask(arguments.home, Rename(arguments.name, arguments.new_name)).text)
