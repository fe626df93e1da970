"""The Merc family: Merc, Envy, ROM, SMAUG and their forks.

A world is read in three steps. `parsing` cuts its files into records of named fields, whatever
their layout. `dialects` then settles what the numbers in those fields mean, from all the records
and the game's source. Last, `areas` turns each record into a prototype.
"""

from mudserv.importers.merc.importer import MercImporter

__all__ = ["MercImporter"]
