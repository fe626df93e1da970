"""What it takes to read one family of world files."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from zope.interface import Attribute, Interface

from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place
from mudserv.engine.content.references import FieldPath
from mudserv.engine.content.zone import Manifest, WorldSource, Zone
from mudserv.importers.dialect import Dialect, DialectChoice
from mudserv.importers.log import ImportLog


class Imported(Struct, frozen=True):
    source: WorldSource
    dialect: Dialect | None
    """None for our own files."""
    locate: Callable[[Zone | Manifest, FieldPath], Place]
    """Where in the files a value of `source` came from."""
    zone_files: dict[int, Path] = {}
    """Only of a world that may be edited in place."""


class IWorldImporter(Interface):
    family = Attribute("The `family` of the dialects that it reads.")

    def find(path: Path, files: WorldFiles) -> Path | None:
        """The root of the world that `path` belongs to, if it is of this family."""

    def read(root: Path, choice: DialectChoice, log: ImportLog) -> Imported:
        """Read all that can be read, and report the rest to `log`."""
