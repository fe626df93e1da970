"""The instructions that every script language compiles to."""

from dataclasses import field
from typing import Final

from msgspec import Struct

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.game.scripts import ScriptProblem
from mudserv.scripting.language.expressions import Expression
from mudserv.scripting.language.substitution import Text

END: Final = 2**31
"""A position past any program's last instruction. A block that is never closed leads here."""


@dataclass(slots=True)
class Do:
    """Expand a line and carry it out."""

    line: int
    text: Text


@dataclass(slots=True)
class Jump:
    line: int
    to: int = END


@dataclass(slots=True)
class Unless:
    """Jump if the condition is false."""

    line: int
    condition: Expression
    to: int = END


@dataclass(slots=True)
class Switch:
    """Jump to the first case that is equal, or is the default (None); failing that, to `to`."""

    line: int
    subject: Expression
    cases: list[tuple[Text | None, int]] = field(default_factory=list)
    to: int = END


@dataclass(slots=True)
class Repeat:
    """The only jump backward, and so the place where loops are metered."""

    line: int
    to: int


Instruction = Do | Jump | Unless | Switch | Repeat


class Program(Struct, frozen=True):
    instructions: tuple[Instruction, ...]
    problems: tuple[ScriptProblem, ...]
    fingerprint: int
    """Of its source. A position means nothing in a script that has been edited since."""
