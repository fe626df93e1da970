import pytest
from hypothesis import given
from hypothesis import strategies as st

from mudserv.engine.content.terms import Position
from mudserv.engine.dispatch import Dispatcher, command
from mudserv.engine.world import Refused, Rights
from mudserv.testing import TestGame

ZONE = 'id = 1\nname = "Yard"\nrooms = [{ id = 1, name = "Yard" }]'


@command("zap-many <times:number> [at|on] <what:word> [<why:text>]")
def many(turn, times, what, why="no reason"):
    """Repeats its arguments."""
    turn.reply("{times}|{what}|{why}", times=times, what=what, why=why)


@command("xyzzy", users=Rights.ADMIN)
def secret(turn):
    """For staff."""
    turn.reply("Done.")


@command("xylophone", position=Position.STANDING)
def standing(turn):
    """Needs two feet."""
    turn.reply("Plink.")


@command("xerox <line:text>")
def again(turn, line):
    """Runs a line as a script would."""
    turn.world.part(Dispatcher).force(turn.actor, line)


@command("xplode")
def broken(turn):
    """Has a bug."""
    raise KeyError("oops")


def new_game():
    return TestGame(ZONE, extra=[many, secret, standing, again, broken])


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("zap-many 3 rat", "3|rat|no reason"),
        ("ZAP-MANY   3 ON 'old rat'   it's  <red>", "3|old rat|it's  <red>"),
        ("zap-many three rat", "'three' is not a number."),
        ("zap-many 3", "Try: zap-many <times> [at|on] <what> [<why>]"),
        ("xyl", "Plink."),
        ("xylophnoe", "There is no command 'xylophnoe'. Did you mean xylophone?"),
    ],
)
def test_verbs_and_arguments(typed, reply):
    assert new_game().join("Ann").do(typed) == reply


def test_quit_must_be_typed_whole():
    ann = new_game().join("Ann")

    assert "quit" in ann.do("qui")
    assert ann.player.present


def test_a_staff_command_does_not_exist_for_others_or_under_orders():
    game = new_game()
    ann, root = game.join("Ann"), game.join("Root", role="admin")

    assert root.do("xyzzy") == "Done."
    assert ann.do("xyzzy").startswith("There is no command")
    assert root.do("xerox xyzzy").startswith("There is no command")
    with pytest.raises(Refused):
        game.scheduler.dispatcher.request(ann.player, "xyzzy")


def test_position_is_checked():
    ann = new_game().join("Ann")
    ann.player.position = Position.RESTING

    assert ann.do("xylophone") == "You are resting. stand first."


def test_commands_nest_only_so_far():
    assert "deep" in new_game().join("Ann").do("xerox " * 50 + "xyl")


def test_a_bug_costs_only_its_own_command():
    ann = new_game().join("Ann")

    with pytest.raises(KeyError):
        ann.do("xplode")
    assert "Something went wrong" in ann.read()
    assert ann.do("xyl") == "Plink."


def test_no_arguments_raise():
    ann = new_game().join("Ann")

    @given(st.text("'\" 1-aton", max_size=20) | st.text(max_size=20))
    def check(typed):
        assert ann.do(f"zap-many {typed}")

    check()
