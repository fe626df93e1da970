import msgspec

from mudserv.engine.content.zone import Manifest, WorldSource, Zone
from mudserv.game.sky.calendar import seconds_until
from mudserv.testing import TestGame
from tests.support.tables import CALENDAR

TOWN = """
id = 1
name = "Town"
reset_mode = "never"
resets = [{do = "mob", mob = 1, room = 1}, {do = "give", item = 1}]
rooms = [
  {id = 1, name = "Office", exits = {east = {to = 2}}},
  {id = 2, name = "Wall", exits = {west = {to = 1}, east = {to = 3, keywords = "gate", door = {key = 1}}}},
  {id = 3, name = "Road", exits = {west = {to = 2, keywords = "gate", door = {key = 1}}}},
]
mobs = [{id = 1, name = "the reeve", keywords = "reeve", position = "sleeping", flags = ["sentinel"], behaviors = ["mayor"]}]
items = [{id = 1, name = "a key", keywords = "key", kind = "key"}]
"""  # noqa: E501


def test_the_gate_is_locked_for_the_night_and_the_mayor_goes_back_to_bed():
    game = TestGame(WorldSource(manifest=Manifest(), zones=(msgspec.toml.decode(TOWN, type=Zone),)))
    road = game.join("Ann", room=3).player.room
    (reeve,) = game.world.mobs_of[1]

    for hour, state in ((CALENDAR.dusk, "locked"), (CALENDAR.dawn, "open")):
        game.wait(seconds_until(game.world, hour) + 3)
        assert (reeve.room.id, reeve.position) == (1, "standing")
        game.wait(27)
        assert road.exits["west"].door.state == state
        assert (reeve.room.id, reeve.position) == (1, "sleeping")
