"""Reads worlds, ours and other games', into the same prototypes."""

from mudserv.engine.content.problems import WorldError
from mudserv.importers.dialect_names import DIALECTS
from mudserv.importers.loading import load_world, read_world
from mudserv.importers.reading import Reading

__all__ = ["DIALECTS", "Reading", "WorldError", "load_world", "read_world"]
