import pytest

from mudserv.engine.content.toml_writing import plain


def sides(site):
    return site.world.rooms[200].exits["north"], site.world.rooms[201].exits["south"]


def door_resets(site):
    steps = plain(site.world.catalog.zones[2].resets)
    return [step["state"] for step in steps if step["do"] == "door"]


@pytest.fixture
def locked(site, bob):
    """As imported worlds have it: open in the prototype, and locked by the resets."""
    bob.do("redit exits.north.door.key 200", "redit 201 exits.south.door.key 200")
    bob.do("zedit add resets door 200 north locked", "zedit add resets door 201 south locked")
    bob.do("zreset")


@pytest.mark.parametrize(
    "line",
    [
        "redit exits.north.description Stout.",
        "redit exits.north.door.pickproof yes",
        "rdoor north gate",
        "rdoor north pickproof=yes",
        "link north 201",
    ],
)
def test_editing_an_exit_leaves_its_door_locked_and_its_key(site, bob, locked, line):
    bob.do(line)
    assert [(way.door.state, way.door.key) for way in sides(site)] == [("locked", 200)] * 2
    assert door_resets(site) == ["locked"] * 2


def test_a_doors_state_and_key_are_changed_on_both_sides_with_its_resets(site, bob, locked):
    bob.do("rdoor north closed")
    assert [way.door.state for way in sides(site)] == door_resets(site) == ["closed"] * 2
    bob.do("undo", "rdoor north open key=none")
    assert [(way.door.state, way.door.key) for way in sides(site)] == [("open", None)] * 2
    assert door_resets(site) == []


def test_the_resets_follow_one_side_too(site, bob):
    bob.do("rdoor north", "redit exits.north.door.state locked")
    assert door_resets(site) == ["locked", "closed"]
    bob.do("redit remove exits.north")
    assert door_resets(site) == ["closed"]


@pytest.mark.parametrize("name", ["iron gate", '"iron gate"', "an iron gate"])
def test_a_door_goes_by_its_whole_name(site, bob, name):
    bob.do(f"rdoor north {name} closed")
    assert "The iron gate to the north is closed" in bob.do("north")
    assert "You open the iron gate" in bob.do("open iron gate")
    assert "You close the iron gate" in bob.do("north", "close gate")
    bob.do("rdoor south none")
    assert site.diff() == []


def test_check_finds_a_key_that_fits_only_one_side(bob):
    bob.do("rdoor north locked key=200")
    assert "does not fit" not in bob.do("zcheck")
    bob.do("redit 201 remove exits.south.door.key")
    assert "Room 200: the key of the door north does not fit its other side" in bob.do("zcheck")


def test_check_finds_a_key_that_is_placed_nowhere(bob):
    key = 290
    bob.do(f"oedit new {key} a brass key")
    bob.do(f"rdoor north locked key={key}")
    lost = f"Room 200: the key of the door north, item {key}, is placed nowhere"
    assert lost in bob.do("zcheck")
    bob.do(f"zedit add resets item {key} 201")
    assert "placed nowhere" not in bob.do("zcheck")
