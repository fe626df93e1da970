"""A small world for fights, with dice that do as they are told."""

from random import Random

import msgspec

from mudserv.engine.content.prototypes import ItemProto, MobProto
from mudserv.game.characters import vitals
from mudserv.game.characters.progress import set_level
from mudserv.game.characters.pvp import Conduct, PlaySettings
from mudserv.game.spawning import spawn_item, spawn_mob
from mudserv.testing import TestGame

HOME, YARD, LANE, CHAPEL = 1, 2, 3, 4

ZONE = """
id = 1
name = "Farm"
rooms = [
  { id = 1, name = "Home" },
  { id = 2, name = "Yard", exits.north.to = 3 },
  { id = 3, name = "Lane", exits.south.to = 2, exits.east.to = 4 },
  { id = 4, name = "Chapel", flags = ["peaceful"], exits.west.to = 3 },
]
"""


class LoadedDice(Random):
    """Each roll is `luck`. At 0.4, what is likely happens and what is unlikely does not."""

    luck = 0.4

    def random(self):
        return self.luck

    def getrandbits(self, count):
        return super().getrandbits(count)


class Yard(TestGame):
    def __init__(self, zone=ZONE, **options):
        super().__init__(zone, **options)
        self.dice = self.world.rng = LoadedDice(1)

    def hero(self, name="Ann", class_name="warrior", level=1, room=YARD):
        seat = self.join(name, class_name, room=room)
        self.turn(set_level, self.world, seat.player, level)
        return seat

    def come_back(self, name="Ann"):
        """Log in again, from the database."""
        seat, loaded = self.connect(), []
        self.store.load_player(name).addCallback(loaded.append)
        self.scheduler.checkpoint()
        self.settle()
        self.turn(lambda: self.lobby.admit(seat.session, loaded[0], new=False))
        return seat

    def beast(self, keywords="rat", room=YARD, **fields):
        fields = {"flags": ["sentinel"], "attack": "bite"} | fields
        proto = self._enter(MobProto, "mobs", keywords, fields)
        self.turn(spawn_mob, self.world, proto, self.world.rooms[room])
        return next(iter(self.world.mobs_of[proto.id]))

    def thing(self, keywords, to, slot=None, **fields):
        proto = self._enter(ItemProto, "items", keywords, fields)
        self.turn(spawn_item, self.world, proto, to, slot)
        return next(iter(self.world.items_of[proto.id]))

    def _enter(self, kind, table, keywords, fields):
        catalog = self.world.catalog
        number = len(getattr(catalog, table)) + 1
        named = {"id": number, "name": f"a {keywords}", "keywords": keywords}
        proto, zone = msgspec.convert(named | fields, kind), next(iter(catalog.zones.values()))
        catalog.put(msgspec.structs.replace(zone, **{table: (*getattr(zone, table), proto)}))
        return proto

    def hurt(self, character, to):
        self.turn(lambda: vitals.adjust(self.world, character, health=to - character.health))

    def allow(self, **settings):
        self.world.part(Conduct).settings = PlaySettings(**settings)

    def group(self, leader, *members):
        for member in members:
            member.do(f"follow {leader.player.name}")
        now(leader, "group all")


def now(seat, line):
    """Type a command without waiting out the last one's lag."""
    seat.player.busy_until = 0
    return seat.do(line)
