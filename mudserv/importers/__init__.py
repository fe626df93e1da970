"""Reads worlds, ours and other games', into the same prototypes."""

from mudserv.engine.content.problems import WorldError
from mudserv.importers.interface import IWorldImporter
from mudserv.importers.loading import DIALECTS, load_world, read_world
from mudserv.importers.reading import Reading

__all__ = ["DIALECTS", "IWorldImporter", "Reading", "WorldError", "load_world", "read_world"]
