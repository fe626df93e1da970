"""Our own zone files, behind the same interface as other games'."""

from pathlib import Path

from zope.interface import implementer

from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.folder import MANIFEST, ZONES, FolderReader
from mudserv.importers.dialect import DialectChoice
from mudserv.importers.dialect_names import NATIVE
from mudserv.importers.interface import Imported, IWorldImporter
from mudserv.importers.log import ImportLog


@implementer(IWorldImporter)
class NativeImporter:
    family = NATIVE

    def find(self, path: Path, files: WorldFiles) -> Path | None:
        if path.is_file():
            if path.name.lower() == MANIFEST:
                return path.parent
            return path if path.suffix.lower() == ".toml" else None
        if path.name.lower() == ZONES and files.find(path.parent, MANIFEST):
            return path.parent
        if files.find(path, MANIFEST):
            return path
        zones = files.find(path, ZONES)
        has_zones = zones and any(name.endswith(".toml") for name in files.listing(zones))
        return path if has_zones else None

    def read(self, root: Path, choice: DialectChoice, log: ImportLog) -> Imported:
        reader = FolderReader(root, log.files)
        return Imported(reader.read(), None, reader.locate, reader.zone_files)
