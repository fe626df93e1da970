import pytest

from mudserv.engine.content.terms import Condition
from tests.support.scenes import scene
from tests.support.yard import now

MOOR = """
id = 1
name = "Moor"
rooms = [
  { id = 1, name = "Home" },
  { id = 2, name = "Bog", terrain = "mountain", exits = { north.to = 3, east.to = 4, west.to = 5, south = { to = 6, keywords = "tent" } } },
  { id = 3, name = "Nursery", terrain = "field", flags = ["newcomers_only"] },
  { id = 4, name = "Office", terrain = "field", flags = ["staff_only"] },
  { id = 5, name = "Pit", terrain = "field", flags = ["death_trap"] },
  { id = 6, name = "Camp", terrain = "field", exits.north.to = 2 },
]
"""  # noqa: E501


def portal(**fields):
    return {"rift": {"kind": "portal", "portal": fields}}


@pytest.mark.parametrize(
    ("props", "typed", "told"),
    [
        ({}, "leave", "You are already outdoors."),
        ({}, "enter", "You see no way in from here."),
        ({"room": 1}, "enter", "What do you want to enter?"),
        ({"room": 1}, "leave", "You see no way out from here."),
        ({"room": 1}, "recall", "You are already there."),
        ({}, "enter tent", "Camp"),
        ({"lying": {"jug": {}}}, "enter jug", "You cannot enter a jug."),
        ({"lying": {"tent": portal(to=1)["rift"]}}, "enter tent", "Home"),
        ({"lying": portal(to=99)}, "enter rift", "A rift leads nowhere."),
        ({"lying": portal(to=1, uses=0)}, "enter rift", "A rift leads nowhere."),
        ({"level": 1}, "north", "Nursery"),
        ({"level": 40}, "north", "That place is for newcomers only."),
    ],
)
def test_what_is_told(props, typed, told):
    _, ann = scene(MOOR, **props)
    assert told in ann.do(typed)


def test_a_portal_counts_its_uses():
    _, ann = scene(MOOR, lying=portal(to=6, uses=2))
    ann.do("enter rift", "north", "enter rift", "north")
    assert "rift" not in ann.do("look")


def test_a_portal_with_no_end_leads_somewhere():
    _, ann = scene(MOOR, lying=portal())
    assert "leads nowhere" not in ann.do("enter rift")


def cost_of(typed, *conditions, **hero):
    _, ann = scene(MOOR, worn={"charm": {"slots": ["neck"], "conditions": conditions}}, **hero)
    before = ann.player.moves
    ann.do(typed)
    return before - ann.player.moves


def test_flying_is_easier_than_walking_and_being_slow_twice_as_hard():
    assert 0 < cost_of("south", "flying") < cost_of("south") == cost_of("south", "slow") / 2


def test_recall_tires_only_the_seasoned():
    assert cost_of("recall", level=1) == 0 < cost_of("recall", level=40)


def test_the_weary_cannot_walk_but_staff_never_tire():
    game, ann = scene(MOOR)
    root = game.join("Root", role="admin", room=2)
    ann.player.moves = root.player.moves = 0
    assert "Camp" not in ann.do("south")
    assert "Camp" in root.do("south")


@pytest.mark.parametrize(("way", "room"), [("north", 3), ("east", 2), ("west", 2)])
def test_mobs_keep_out_of_offices_and_death_traps_only(way, room):
    game, _ = scene(MOOR)
    rat = game.beast("rat", level=50)
    game.join("Root", role="admin", room=2).do(f"force rat {way}")
    assert rat.room.id == room


def test_walking_openly_ends_hiding():
    _, ann = scene(MOOR, class_name="thief", level=30)
    now(ann, "hide")
    assert Condition.HIDDEN in ann.player.conditions
    now(ann, "south")
    assert Condition.HIDDEN not in ann.player.conditions
