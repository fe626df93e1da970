"""A world as it was read, with all that was found wrong on the way."""

from msgspec import Struct

from mudserv.engine.content.problems import Problem, WorldError
from mudserv.engine.content.zone import WorldSource


class Reading(Struct, frozen=True, kw_only=True):
    source: WorldSource
    root: str
    dialect: str = ""
    format: str = "unknown"
    problems: tuple[Problem, ...] = ()
    zone_files: dict[int, str] = {}
    """The file of each zone, where the world is ours to edit."""

    @property
    def editable(self) -> bool:
        return self.dialect == "mudserv"

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    def runnable(self) -> WorldSource:
        """Raises `WorldError` unless the world can run."""
        if errors := self.errors:
            raise WorldError(errors)
        return self.source
