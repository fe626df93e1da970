import pytest

from mudserv.game.rooms.explored import Explored
from tests.support.scenes import scene
from tests.support.yard import HOME, YARD, now


def chest(**lid):
    return {"kind": "container", "container": {"capacity": 9, "lid": lid}}


GATE = {"kind": "portal", "portal": {"to": 4, "door": {"state": "closed"}}}


@pytest.mark.parametrize(
    ("lying", "typed", "told"),
    [
        ({"jug": {}}, "open jug", "You cannot open a jug."),
        ({}, "open west", "There is nothing to open that way."),
        ({"box": chest(state="closed")}, "lock box", "A box has no keyhole."),
        (
            {"box red": chest(state="closed"), "box tin": chest(state="closed")},
            "open 2.box",
            "You open a box red.",
        ),
    ],
)
def test_what_is_told(lying, typed, told):
    _, ann = scene(lying=lying)
    assert ann.do(typed) == told


def test_a_portals_gate_must_be_opened():
    _, ann = scene(lying={"rift": GATE})
    assert ann.do("enter rift") == "A rift is closed."
    assert "Chapel" in ann.do("open rift", "enter rift")


def test_staff_need_no_key():
    game, _ = scene(lying={"box": chest(state="locked", key=9)})
    assert game.join("Root", role="admin", room=YARD).do("unlock box") == "You unlock a box."


def test_a_pick_can_fail_and_some_locks_are_beyond_it():
    locks = {"box": chest(state="locked"), "safe": chest(state="locked", pickproof=True)}
    game, ann = scene(lying=locks, class_name="thief", level=20)
    assert now(ann, "pick safe") == "This lock is beyond any pick."
    game.dice.luck = 0.999
    assert "The lock does not yield this time." in now(ann, "pick box")


def test_a_room_with_no_way_out_says_so():
    _, ann = scene(room=HOME)
    assert ann.do("look").endswith("Exits: none")


def test_a_secret_door_is_known_once_it_is_seen_open_or_passed_through(game, ann, bob):
    def knows(seat):
        return "down" in seat.player.facet(Explored).secret_doors.get(1, ())

    assert not knows(ann)
    bob.do("open hatch")
    ann.do("map")
    assert knows(ann)
