"""CircleMUD 3.0 and 3.1, tbaMUD, and the hybrids between them."""

from mudserv.importers.circle.importer import CircleImporter

__all__ = ["CircleImporter"]
