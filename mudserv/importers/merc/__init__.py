"""Merc, Envy, ROM 2.4 and ROM with OLC."""

from mudserv.importers.merc.importer import MercImporter

__all__ = ["MercImporter"]
