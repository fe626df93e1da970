"""The world that comes with SmaugFUSS."""

import json
import re

import pytest

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.text import markup
from mudserv.importers import read_world
from tests.soak.triggers import soak
from tests.support.shared import WORLDS

FOLDER = WORLDS.parent / "forks" / "smaugfuss"
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason=f"there is no world at {FOLDER}")


@pytest.fixture(scope="module")
def reading():
    return read_world(FOLDER)


def test_it_is_read_whole(reading):
    expected = json.loads((FOLDER / "expected.json").read_text())
    world, counts = Catalog(reading.runnable()), expected["counts"]
    owners = [trigger.owner for trigger in world.triggers.values()]

    assert not reading.omissions
    assert reading.source.manifest.start_room == expected["start_room"]
    assert list(map(len, (world.rooms, world.mobs, world.items, world.shops))) == [
        counts[kind] for kind in ("rooms", "mobs", "objects", "shops")
    ]
    assert list(map(owners.count, ("mob", "item", "room"))) == [
        counts[kind] for kind in ("mobprogs", "object_progs", "room_progs")
    ]
    for fact in expected["rooms"]:
        room = world.rooms[fact["vnum"]]
        assert markup.strip(room.name) == fact["name"]
        assert {name: way.to for name, way in room.exits.items()} == fact["exits"]
    for fact in expected["objects"]:
        assert world.items[fact["vnum"]].kind == fact["type"]


def test_its_programs_run(reading):
    """What fails is a command or a spell that this game lacks, or a mistake in the program."""
    game = soak(reading.runnable())
    lacking = re.compile("there is no|only a mob")

    assert [message for message in game.problems if not lacking.match(message)] == []
    assert len({failed.trigger.id for failed in game.failures}) < game.fired // 10
