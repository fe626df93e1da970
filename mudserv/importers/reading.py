"""A world as it was read, with all that was found wrong on the way."""

from collections import Counter
from typing import Any

from msgspec import Struct

from mudserv.engine.content.problems import Problem, WorldError
from mudserv.engine.content.zone import WorldSource


class Omission(Struct, frozen=True):
    """A part of a foreign world that could not be read, and that the game runs without."""

    kind: str
    """Such as `room`, `reset`, `section` or `file`."""
    number: int | None
    file: str
    line: int
    reason: str
    text: str

    def __str__(self) -> str:
        subject = f"this {self.kind}" if self.number is None else f"{self.kind} {self.number}"
        return f"{subject} is left out: {self.reason}"


class UnreadText(Struct, frozen=True):
    """A part of a zone's header or of a shop, which loaded without it."""

    subject: str
    file: str
    line: int
    text: str


class Reading(Struct, frozen=True, kw_only=True):
    source: WorldSource
    root: str
    dialect: str = ""
    """The name of the built-in dialect that it was read in, or that its own is based on."""
    format: str = "unknown"
    dialect_document: dict[str, Any] = {}
    """The whole dialect, as the contents of a dialect file."""
    encodings: tuple[str, ...] = ()
    """Those of the files that are not plain ASCII."""
    problems: tuple[Problem, ...] = ()
    omissions: tuple[Omission, ...] = ()
    """Each is among the problems too, as a warning."""
    unread: tuple[UnreadText, ...] = ()
    assumptions: tuple[str, ...] = ()
    understood: float = 1.0
    """The share of rooms, mobs and items that loaded with nothing unknown in them."""
    zone_files: dict[int, str] = {}
    """The file of each zone, where the world is ours to edit."""
    applies: dict[str, list[tuple[int, int]]] = {}
    """By subject, such as `item 12`: the location and modifier of each apply, as they were written.

    A player's saved item may replace one of them by its index.
    """

    @property
    def editable(self) -> bool:
        return self.dialect == "mudserv"

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def left_out(self) -> str:
        """Such as `2 mobs, 1 file`. Empty if nothing was."""
        kinds = Counter(omission.kind for omission in self.omissions)
        return ", ".join(f"{n:,} {kind}{'s' * (n > 1)}" for kind, n in kinds.most_common())

    def runnable(self) -> WorldSource:
        """Raises `WorldError` unless the world can run."""
        if errors := self.errors:
            raise WorldError(errors)
        return self.source
