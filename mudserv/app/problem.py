"""How starting the server, or a `mudserv` command, says no."""


class Problem(Exception):
    """Something for the operator to put right. It is shown as one line, with no traceback."""

    def __str__(self) -> str:
        return " ".join(super().__str__().splitlines())
