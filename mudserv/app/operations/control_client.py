"""Takes a request to the running server, or carries it out itself on a stopped game."""

import socket
import time
from typing import Final

import msgspec

from mudserv.app.home import Home, HomeInUse
from mudserv.app.operations.requests import Reply, Request
from mudserv.app.problem import OperatorError
from mudserv.server.net.unix import socket_address

TIMEOUT: Final = 30.0
"""Seconds to wait for a server that is starting, stopping or busy."""


class Unanswered(OperatorError):
    pass


def ask(home: Home, request: Request) -> Reply:
    """Raises `OperatorError` if it is refused."""
    home.require_game()
    deadline = time.monotonic() + TIMEOUT
    while (reply := ask_server(home, request)) is None:
        from mudserv.app.operations.stopped_game import carry_out  # noqa: PLC0415

        try:
            with home.locked(), home.database_problems():
                reply = carry_out(home, request)
            break
        except HomeInUse:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)
    if reply.failed:
        raise OperatorError(reply.text)
    return reply


def ask_server(home: Home, request: Request, patience: float = TIMEOUT) -> Reply | None:
    """None if none is running."""
    try:
        line = msgspec.json.encode(request) + b"\n"
    except UnicodeEncodeError:
        raise OperatorError("an argument is not valid text in this locale") from None
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(patience)
        try:
            connection.connect(socket_address(home.control_socket))
        except (FileNotFoundError, ConnectionRefusedError):
            return None
        try:
            connection.sendall(line)
            with connection.makefile("rb") as replies:
                return msgspec.json.decode(replies.readline(), type=Reply)
        except (OSError, msgspec.DecodeError):
            words = "the server did not answer: that may or may not have been done"
            raise Unanswered(words) from None
