"""What it takes to read one family of world files."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from zope.interface import Attribute, Interface

from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place
from mudserv.engine.content.references import FieldPath
from mudserv.engine.content.zone import Manifest, WorldSource, Zone


@dataclass(frozen=True, slots=True)
class Imported:
    source: WorldSource
    dialect: str
    format: str
    """The dialect's name for people."""
    locate: Callable[[Zone | Manifest, FieldPath], Place]
    """Where in the files a value of `source` came from."""
    zone_files: dict[int, Path] = field(default_factory=dict)
    """Only of a world that may be edited in place."""


class IWorldImporter(Interface):
    dialects = Attribute("The names by which its dialects can be asked for.")

    def find(path: Path, files: WorldFiles) -> Path | None:
        """The root of the world that `path` belongs to, if it is of this family."""

    def read(root: Path, dialect: str | None, files: WorldFiles) -> Imported:
        """Read all that can be read, and report the rest to `files`."""
