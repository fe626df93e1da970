import pytest

from mudserv.engine.content.prototypes import Exit
from mudserv.engine.content.terms import Condition, Direction
from mudserv.engine.text import Line
from mudserv.engine.world import Affect
from mudserv.game.characters.affects import apply_affect


def test_a_room(ann, bob, cy, make):
    make("sword", 1, 2), make("well", 1), make("rat", 1, 3)
    bob.do("rest")
    assert ann.do("look").splitlines() == [
        "Green",
        "Geese own it.",
        "Exits: north, east (closed), west",
        "A sword lies here. (2)",
        "A rat noses about. (3)",
        "Bob is resting here.",
        "Cy is here.",
    ]


def test_what_is_shown_can_be_tapped_and_every_tap_finds_its_object(game, ann, make):
    make("sword", 1), make("rat", 1), make("loaf", ann)
    ann.read()
    ann.session.receive("look"), ann.session.receive("inventory")
    game.settle()
    lines = [each for each in ann.messages if isinstance(each, Line)]
    actions = {action for line in lines for _, style in line.spans for action in style.actions}
    assert {"north", "open east", "actions sword", "actions rat", "actions loaf"} <= actions
    for action in (each for each in actions if each.startswith(("look", "actions"))):
        assert "You see no" not in ann.do(action)


def test_the_invisible_are_left_out(game, ann, bob):
    unseen = Affect(name="unseen", conditions=frozenset({Condition.INVISIBLE}))
    game.turn(apply_affect, game.world, bob.player, unseen, None)
    assert "Bob" not in ann.do("look", "where", "n", "scan")


def test_exits_follow_the_doors_and_the_light(game, ann):
    assert "north  Lane\neast   a closed gate" in ann.do("exits")
    game.turn(game.world.set_exit, ann.player.room, Direction.EAST, Exit(to=2))
    lane = game.world.room(ann.player.room.exits["north"].to)
    game.turn(game.world.set_shrouded, lane, True)
    shown = ann.do("exits")
    assert "north  too dark to tell" in shown and "closed" not in shown


def test_a_crowd_is_one_line(game):
    seats = [game.join(f"Guest{chr(97 + n // 26)}{chr(97 + n % 26)}") for n in range(60)]
    last = seats[0].do("look").splitlines()[3:]
    assert len(last) == 1 and last[0].startswith("A crowd is here: Guestab, ")
    assert last[0].endswith("Guestbo and many others.")
    for seat in seats[1:20]:
        seat.do("n")
    assert seats[0].do("look").endswith("Guestcg and Guestch.")


@pytest.mark.parametrize("shrouded", [False, True])
@pytest.mark.parametrize("condition", [Condition.INVISIBLE, Condition.HIDDEN, Condition.OUTLINED])
def test_a_room_lists_exactly_those_who_can_be_seen(game, ann, bob, condition, shrouded):
    affect = Affect(name="odd", conditions=frozenset({condition}))
    game.turn(apply_affect, game.world, bob.player, affect, None)
    room = ann.player.room
    room.lights, room.shrouded = 0, shrouded
    for senses in range(64):
        visible = [one for one in room.characters if one.visible_to(senses)]
        assert list(room.characters_seen(senses)) == visible


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("look at goose", "They look back."),
        ("read geese", "They look back."),
        ("l n", "A lane.\nThat way lies Lane."),
        ("look gate", "The gate to the east is closed."),
        ("look in chest", "A chest is closed."),
        ("look in flask", "A flask is partly full of brown ale."),
        ("look bag", "You see a leather bag.\nA leather bag holds:\n  a loaf"),
        ("exa sword", "You see a long sword.\n4 lb, wielded, damage 1d8"),
        ("look 2.sword", "You see no '2.sword' here."),
        ("exits", "north  Lane\neast   a closed gate\nwest   Store"),
        ("areas", "Zone         Levels  By\nThe Village  1 to 5"),
        ("areas 9", "No zone fits that."),
    ],
)
def test_a_closer_look(ann, make, typed, seen):
    make("chest", 1), make("flask", ann), make("sword", ann), make("loaf", make("bag", ann))
    assert ann.do(typed) == seen


def test_looking_at_someone(ann, bob, cy, make):
    make("sword", bob)
    bob.player.description = "Tall.\n<red>Very.</>"
    bob.do("wield sword"), cy.read()
    seen = ann.do("look bob")
    assert seen.startswith("Tall.\n<red>Very.</>\nBob ")
    assert seen.endswith("Bob is using:\n  wielded  a long sword")
    assert (bob.read(), cy.read()) == ("Ann looks at you.", "Ann looks at Bob.")


def test_scan_stops_at_closed_doors(ann, bob, cy, make, put_in):
    put_in(2, bob), put_in(3, cy), make("rat", 6)
    assert ann.do("scan") == "North: Bob\nNorth, farther: a rat"
    assert ann.do("where rat") == "You are in The Village.\na rat  Lake"


def test_a_screen_reader_gets_sentences(ann):
    ann.do("screenreader on")
    assert ann.do("areas") == "zone The Village, levels 1 to 5"
