"""Set a character's password, and log out whoever is playing them.

The new password is asked for twice at a terminal, or else read as one line of standard input.
"""

import argparse
import sys
from getpass import getpass

from mudserv.app.home import add_home_option
from mudserv.app.operations.control_client import ask
from mudserv.app.operations.requests import SetPassword
from mudserv.app.problem import OperatorError
from mudserv.engine.text import printable
from mudserv.engine.world import Refused
from mudserv.server.accounts import passwords


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    add_home_option(parser)


def run(arguments: argparse.Namespace) -> None:
    arguments.home.require_game()
    password = _read_password()
    if password != printable(password):
        raise OperatorError("a password cannot hold control characters")
    try:
        passwords.check_password(password)
    except Refused as refusal:
        raise OperatorError(refusal) from None
    password_hash = passwords.Hasher().hash_now(password)
    print(ask(arguments.home, SetPassword(arguments.name, password_hash)).text)


def _read_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    try:
        password = getpass("New password: ")
        if getpass("Again: ") == password:
            return password
    except EOFError:
        raise OperatorError("no password was given") from None
    raise OperatorError("the two differ, and nothing has been changed")
