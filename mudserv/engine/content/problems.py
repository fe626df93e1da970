"""What is wrong with a world, and where."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from mudserv.engine.text import printable


class Place(Struct, frozen=True, order=True, gc=False):
    file: str
    line: int = 0
    """From 1, or 0 for the file as a whole."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


Severity = Literal["error", "warning", "note"]
"""An error keeps the world from running. A warning is a flaw that the rest runs without.
A note tells of something that was kept but has no effect here."""


class Problem(Struct, frozen=True):
    file: str
    line: int
    severity: Severity
    message: str

    def __str__(self) -> str:
        return printable(f"{Place(self.file, self.line)}: {self.severity}: {self.message}")


class Unreadable(Exception):
    """Ends the reading of one file."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(f"{place}: {message}")
        self.problem = Problem(place.file, place.line, "error", message)


class WorldError(Exception):
    """A world that cannot run. Its text is one line, about the first error."""

    def __init__(self, errors: Sequence[Problem]) -> None:
        first = errors[0]
        more = f" (and {len(errors) - 1} more: see `mudserv world check`)" if errors[1:] else ""
        super().__init__(printable(f"{Place(first.file, first.line)}: {first.message}{more}"))
        self.errors = errors
