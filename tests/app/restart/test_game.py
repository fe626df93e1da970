"""What was going on in a real server goes on after its restart."""

import re

import pytest

from harness.server import wait_until
from tests.support import isle as world
from tests.support.isle import edit, write

pytestmark = pytest.mark.soak


def view(client):
    client.send("look", "inventory")
    return client.expect("You are carrying")


def test_the_world_is_as_it_was_and_nothing_is_doubled(isle):
    ann, bob = isle.owner("Ann"), isle.create("Bob")
    ann.command("slay crab", "crab")
    ann.command("open north", "You open")
    ann.command("drop spoon", "You drop")
    bob.command("get shell", "You get")
    bob.command("give spoon dummy", "You give")
    stored = [("a pink shell", "player"), *[("a tin spoon", "room 1")] * 2]

    ann.command("copyover", "Checking")
    ann.expect("The game has restarted.")
    isle.restart(ann)

    seen = view(ann)
    assert [seen.count(each) for each in ("dummy", "corpse", "spoon lies")] == [1, 1, 1], seen
    assert not re.search(r"sidles|shell|\(2\)|\[2\]|x2", seen)
    assert isle.stored_items() == stored
    ann.command("north", "The Hut")
    ann.command("south", "The Strand")
    ann.command("get spoon", "You get")
    ann.command("audit", "asked for a restart")

    isle.kill()
    isle.start()
    for name, carried in (("Ann", "a tin spoon"), ("Bob", "a pink shell")):
        assert isle.connect(name).expect(carried)
    assert len(isle.stored_items()) == 3


def test_fights_groups_affects_and_scripts_go_on(isle):
    ann, bob = isle.owner("Ann"), isle.create("Bob", "cleric")
    ann.command("advance bob 30", "now level 30")
    bob.command("follow ann", "You now follow")
    ann.command("group bob", "joins your group")
    while "hardens" not in bob.text:
        ann.command("restore bob", "You restore")
        bob.send("cast armor")
        bob.command("inventory", "You are carrying")
    ann.command("say waves", "Wave 1 breaks")
    ann.command("kill dummy", "dummy")
    isle.restart(ann, bob, times=2)

    ann.expect(re.compile(r"(You|Your) .*dummy"))
    ann.expect(re.compile(r"Wave \d+ breaks"))
    waves = [int(number) for number in re.findall(r"Wave (\d+) breaks", ann.text)]
    assert waves == list(range(1, len(waves) + 1))
    bob.command("affects", re.compile(r"armor +\d+ minutes"))
    bob.command("gtell still here", "still here")
    ann.expect("still here")
    ann.command("gossip and on the channels", "channels")
    bob.expect("and on the channels")


def test_snooping_switching_and_freezing_go_on(isle):
    ann, eve, bob, cal = (
        isle.owner("Ann"),
        isle.owner("Eve"),
        isle.create("Bob"),
        isle.create("Cal"),
    )
    ann.command("snoop bob", "You are snooping")
    ann.command("freeze cal", "Cal is frozen")
    eve.command("switch dummy", "be yourself")
    isle.restart(ann, eve, bob, times=2)

    bob.send("inventory")
    ann.expect("% You are carrying")
    eve.send("say I am straw")
    bob.expect("straw dummy says")
    eve.send("return", "say I am flesh")
    bob.expect("Eve says")
    cal.command("say I am ice", "frozen")


def test_an_edited_world_loses_nothing_of_a_players(isle):
    ann, bob = isle.create("Ann"), isle.create("Bob")
    ann.command("open north", "You open")
    ann.command("get shell", "You get")
    ann.command("give spoon crab", "You give")
    bob.command("down", "The Cave")
    bob.command("drop spoon", "You drop")
    gone = (world.CAVE, world.WAY_DOWN, world.CRAB, world.CRAB_RESETS, world.SHELL)
    edit(isle.zone, dict.fromkeys((*gone, world.SHELL_RESET), "") | {"The Hut": "The Palace"})
    edit(
        isle.zone, {"to = 2, door": 'to = 2, description = "Oak.", door', "tin spoon": "gold spoon"}
    )
    write(
        isle.zone.with_name("reef.toml"),
        'format = 1\nid = 2\nname = "Reef"\nresets = [{ do = "mob", mob = 1, room = 2 }]\n',
    )
    isle.restart(ann, times=2)

    bob.expect("is no more")
    seen = view(ann)
    assert "Bob" in seen and "crab" not in seen
    ann.command("look shell", "faded from this world")
    assert [place for _, place in isle.stored_items()] == ["room 1", "room 1", "player"]
    ann.send("get all")
    ann.expect("a gold spoon")
    ann.command("north", "The Palace")
    assert view(ann).count("dummy") == 2  # On arriving, and on looking.


def test_new_code_may_add_and_remove_fields_and_classes(isle):
    ann = isle.create("Ann")
    ann.command("riddle", "Guess:")
    ann.command("a fish", "[('guesses', 1), ('hint', 'old')]")

    edit(isle.plugin, {'hint: str = "old"': "patience: int = 300"})
    isle.restart(ann)
    ann.command("a fowl", "[('guesses', 2), ('patience', 300)]")

    edit(isle.plugin, {"Riddle": "Conundrum"})
    isle.restart(ann)
    ann.command("inventory", "You are carrying")


def test_a_builders_edits_and_open_editor(isle):
    ann = isle.owner("Ann")
    ann.send("redit name The Shingle", "redit description", "Stones, mostly.")
    ann.expect("2]")
    isle.restart(ann, times=2)
    ann.send("/s", "look")
    ann.expect(re.compile(r"The Shingle\s+Stones, mostly"))
    wait_until(lambda: "Stones, mostly" in isle.zone.read_text(), "the zone file to be written")
