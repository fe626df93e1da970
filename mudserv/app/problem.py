"""How starting the server, and the `mudserv` command, speak to the operator."""

import io
import sys


class OperatorError(Exception):
    """Something for the operator to put right. It is shown as one line, with no traceback."""

    def __str__(self) -> str:
        return " ".join(super().__str__().splitlines())


def escape_unprintable_output() -> None:
    """A name that the locale cannot spell is no reason to fail."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
