"""Games for script tests: a small zone to hang triggers on, and a record of what went wrong."""

import msgspec
from msgspec.structs import replace

from mudserv.engine.content.zone import Manifest, Trigger, WorldSource, Zone
from mudserv.engine.world import reaction
from mudserv.game.scripts import Revised
from mudserv.scripting.reports import ScriptFailed
from mudserv.testing import TestGame

HALL, YARD, CELLAR, ISLE = 1, 2, 3, 50
BUTLER, MOUSE = 10, 11
HAT, BUN, BOX, WAND = 20, 21, 22, 23

HOUSE = """
id = 1
name = "House"
rooms = [
  {id = 1, name = "Hall", exits = {north = {to = 2}, down = {to = 3, door = {state = "closed"}}}},
  {id = 2, name = "Yard", terrain = "city", exits = {south = {to = 1}}},
  {id = 3, name = "Cellar", exits = {up = {to = 1, door = {state = "closed"}}}},
]
mobs = [
  {id = 10, name = "the butler", keywords = "butler", sex = "male", health = "500", flags = ["sentinel"], damage = "1"},
  {id = 11, name = "a mouse", keywords = "mouse", health = "1", flags = ["sentinel"]},
]
items = [
  {id = 20, name = "a top hat", keywords = "hat top", slots = ["head"], cost = 7},
  {id = 21, name = "a bun", keywords = "bun", kind = "food", food = {hours = 1}},
  {id = 22, name = "a box", keywords = "box", kind = "container", container = {capacity = 99}},
  {id = 23, name = "a wand", keywords = "wand", kind = "wand", magic = {charges = 2, max_charges = 5}},
]
"""  # noqa: E501
ISLAND = 'id = 2\nname = "Island"\nrooms = [{id = 50, name = "Isle"}]'


class ScriptedGame(TestGame):
    def __init__(self, source, **options):
        self.failures = []
        record = reaction(ScriptFailed)(lambda world, failed: self.failures.append(failed))
        super().__init__(source, extra=[record], **options)

    def return_of(self, name):
        """Log in a character from the database."""
        seat, loaded = self.connect(), []
        self.store.load_player(name).addCallback(loaded.append)
        self.turn(lambda: self.lobby.admit(seat.session, loaded[0], new=False))
        return seat

    @property
    def problems(self):
        return [failed.problem.message for failed in self.failures]


def trigger(on, types, script, **fields):
    """`on` is the id of the room, mob or item that has it."""
    owner = "room" if on in (HALL, YARD, CELLAR, ISLE) else "mob" if on < HAT else "item"
    return on, {"name": "Test", "owner": owner, "types": types.split(), "script": script, **fields}


def house(*triggers, level_cap=None):
    """Triggers are numbered from 100. Those marked `loose` are attached to nothing."""
    made = [
        msgspec.convert({"id": number} | {k: v for k, v in fields.items() if k != "loose"}, Trigger)
        for number, (_, fields) in enumerate(triggers, 100)
    ]

    def scripted(proto):
        own = [n for n, (on, f) in enumerate(triggers, 100) if on == proto.id and "loose" not in f]
        return replace(proto, triggers=tuple(own))

    zones = [
        replace(
            zone,
            **{
                table: tuple(map(scripted, getattr(zone, table)))
                for table in ("rooms", "mobs", "items")
            },
        )
        for zone in (msgspec.toml.decode(text, type=Zone) for text in (HOUSE, ISLAND))
    ]
    zones[0] = replace(zones[0], triggers=tuple(made))
    return WorldSource(manifest=Manifest(script_level_cap=level_cap), zones=tuple(zones))


def stage(*triggers, **options):
    """A game with Ann and the butler in the hall."""
    game = ScriptedGame(house(*triggers, **options))
    game.butler = game.mob(BUTLER, HALL)
    return game, game.join("Ann", room=HALL)


def edit(game, which, **changes):
    """Change a trigger, as a builder would."""
    catalog = game.world.catalog
    zone = catalog.zones[1]
    triggers = [replace(each, **changes) if each.id == which else each for each in zone.triggers]
    catalog.put(replace(zone, triggers=tuple(triggers)))
    game.turn(game.world.emit, Revised("trigger", which))


def play(script, on=HALL, typed="", **options):
    """Run a script as a command trigger. Returns the game, and what Ann saw."""
    game, ann = stage(trigger(on, "command", script, argument="frob", number=7, **options))
    if on >= HAT and on != ISLE:
        game.item(on, ann.player)
    game.ann = ann
    return game, ann.do(f"frob {typed}")
