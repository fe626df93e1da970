"""A small world in files, played in process, whose file jobs can be held up."""

import difflib
from pathlib import Path

from twisted.internet.defer import Deferred, execute

from mudserv.building.files.sync import Folder, ZoneFileSync
from mudserv.building.model.entries import records_in
from mudserv.importers import read_world
from mudserv.testing import TestGame
from tests.support.packed import packed

MANIFEST = 'format = 1\nname = "Test"\nstart_room = 100\n'
GREEN = """\
format = 1
id = 1
name = "Green"
numbers = [100, 199]

[[rooms]]
id = 100
name = "The Green"
exits.east = { to = 200 }

[[mobs]]
id = 100
name = "a dragon"
keywords = "dragon"

[[items]]
id = 100
name = "a crown"
keywords = "crown"
"""
MILL = '''\
format = 1

# The mill. Ask before changing it.
id = 2
name = "Mill"  # a working title
numbers = [200, 299]

resets = [
  { do = "mob", mob = 200, room = 201 },  # the miller
  { do = "give", item = 200 },  # his lunch
  # The loft.
  { do = "item", item = 201, room = 202 },
]

[[rooms]]
id = 200
name = "Mill Yard"
description = """
Flour lies on everything.
Even the café’s cat is white.
"""
exits.west = { to = 100 }
exits.north = { to = 201 }  # the only way in

# Where the work is done.
[[rooms]]
id = 201
name = "Mill Floor"
exits.south = { to = 200 }
exits.up = { to = 202 }

[[rooms.details]]
keywords = "stones"
text = "They turn."

[[rooms]]
id = 202
name = "Loft"
exits.down = { to = 201 }

[[mobs]]
id = 200
name = "the miller"
keywords = "miller"
flags = ["sentinel"]

[[items]]
id = 200
name = "a bun"
keywords = "bun"

[[items]]
id = 201
name = "a sack"
keywords = "sack"
container = { capacity = 50 }
'''  # noqa: RUF001


def write_world(root):
    (root / "zones").mkdir(parents=True)
    (root / "world.toml").write_text(MANIFEST)
    (root / "zones/green.toml").write_text(GREEN)
    (root / "zones/mill.toml").write_text(MILL, encoding="utf-8")
    return root


def _entries(zones):
    return {zone.id: records_in(zone, zone.id) for zone in zones}


class Site:
    def __init__(self, root):
        self.root = root if root.exists() else write_world(root)
        self.mill = root / "zones/mill.toml"
        self.held = None
        """While it is a list, jobs wait in it."""
        self.start()

    def start(self, database=None, **folder):
        reading = read_world(self.root)
        self.game = TestGame(packed(reading.runnable()), database=database)
        self.world = self.game.world
        self.file_sync = self.world.port(ZoneFileSync)
        files = dict(reading.zone_files)
        self.file_sync.folder = Folder(Path(reading.root), files, self._run_job, **folder)
        self.file_sync.write_soon()
        self.game.settle()

    def crash(self):
        self.held = None
        self.start(self.game.database)

    def _run_job(self, job):
        if self.held is None:
            return execute(job)
        self.held.append((job, Deferred()))
        return self.held[-1][1]

    def release(self):
        held, self.held = self.held, None
        for job, answer in held:
            answer.callback(job())
        self.game.settle()

    def by_hand(self, old, new, file=None):
        file = file or self.mill
        text = file.read_text(encoding="utf-8")
        assert old in text
        file.write_text(text.replace(old, new), encoding="utf-8")

    def diff(self):
        """The lines of the mill's file that have come or gone."""
        lines = difflib.ndiff(MILL.splitlines(), self.mill.read_text("utf-8").splitlines())
        return [line for line in lines if line[0] in "+-"]

    def assert_written(self):
        """The files hold exactly what is being played."""
        self.game.settle()
        source = read_world(self.root).runnable()
        assert _entries(source.zones) == _entries(self.world.catalog.zones.values())
        assert source.manifest == self.world.catalog.manifest
        assert not self.world.records.tables.get("unwritten")
