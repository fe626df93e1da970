from itertools import permutations

import pytest
from msgspec.structs import replace

from mudserv.app.startup.identity import Identity
from mudserv.engine.content.folder import save_world
from mudserv.engine.content.prototypes import RoomProto
from mudserv.engine.content.zone import Manifest, WorldSource, Zone
from mudserv.importers import Reading, read_world
from tests.support.shared import WORLDS, needs_worlds

PUBLIC = ("circle31/lib", "tbamud/lib", "merc/area", "envy/area", "rom24/area")


def world(*runs, path="/here", dialect="circle"):
    """Each run is a word and the ids of the rooms that are named after it."""
    rooms = [
        RoomProto(id=number, name=f"{word} {number}", description=f"All is {word}.")
        for word, numbers in runs
        for number in numbers
    ]
    zone = Zone(id=1, name="Zone", rooms=tuple(rooms))
    source = WorldSource(manifest=Manifest(), zones=(zone,))
    return Identity.of(Reading(source=source, root=path, dialect=dialect))


ORIGINAL = world(("oak", range(100)))


@pytest.mark.parametrize(
    "later",
    [
        world(("oak", range(100)), path="/moved"),
        world(("oak", range(60)), ("elm", range(60, 100)), path="/moved and edited"),
        world(("oak", range(95)), ("elm", range(95, 5000)), path="/moved and grown"),
        world(("oak", range(10)), path="/moved and cut down"),
        world(("oak", range(60)), ("elm", range(60, 250))),
    ],
    ids=lambda later: later.path,
)
def test_a_world_is_still_itself(later):
    assert later.continues(ORIGINAL)


@pytest.mark.parametrize(
    "other",
    [
        world(("elm", range(100))),
        world(("elm", range(2)), path="/small"),
        world(("oak", range(30)), ("elm", range(30, 100)), path="/with one zone in common"),
        world(("oak", range(70)), ("elm", range(70, 100)), path="/a cousin", dialect="rom"),
    ],
    ids=lambda other: other.path,
)
def test_another_world_is_not(other):
    assert not other.continues(ORIGINAL)


def test_a_sketch_may_be_rewritten_where_it_lies():
    sketch = world(("oak", range(3)))
    assert world(("elm", range(3))).continues(sketch)
    assert not world(("elm", range(3)), path="/elsewhere").continues(sketch)


@needs_worlds
def test_the_public_worlds_differ_though_they_share_a_town():
    known = {name: Identity.of(replace(read_world(WORLDS / name), root="/one")) for name in PUBLIC}
    assert all(identity.marks for identity in known.values())
    assert [(a, b) for a, b in permutations(known, 2) if known[a].continues(known[b])] == []


@needs_worlds
def test_a_world_is_itself_after_an_import_and_more_zones(tmp_path):
    circle = read_world(WORLDS / "circle31/lib")
    save_world(circle.source, tmp_path)
    imported = read_world(tmp_path)
    rooms = tuple(RoomProto(id=10**6 + number, name="New") for number in range(20_000))
    zones = (*imported.source.zones, Zone(id=10**4, name="New", rooms=rooms))
    grown = replace(imported, source=replace(imported.source, zones=zones))
    assert Identity.of(grown).continues(Identity.of(circle))
