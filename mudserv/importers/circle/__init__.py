"""DikuMUD, CircleMUD, tbaMUD and their forks: the games whose files are read line by line."""

from mudserv.importers.circle.importer import CircleImporter

__all__ = ["CircleImporter"]
