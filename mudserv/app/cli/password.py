"""Set a character's password, and log out whoever is playing them.

The new password is asked for twice at a terminal, or else read as one line of standard input.
"""

import argparse
import sys
from getpass import getpass

from mudserv.app.asking import ask
from mudserv.app.home import add_home_option
from mudserv.app.problem import Problem
from mudserv.app.requests import SetPassword
from mudserv.session import passwords
from mudserv.text import printable
from mudserv.world import Refused


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    add_home_option(parser)


def run(arguments: argparse.Namespace) -> None:
    arguments.home.require_game()
    password = _read_password()
    if password != printable(password):
        raise Problem("a password cannot hold control characters")
    try:
        passwords.check_password(password)
    except Refused as refusal:
        raise Problem(refusal) from None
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
        raise Problem("no password was given") from None
    raise Problem("the two differ, and nothing has been changed")
