import pytest

from mudserv.game.communication import who_commands
from mudserv.testing import TestGame


@pytest.fixture
def game():
    return TestGame('id = 1\nname = "Test"\n[[rooms]]\nid = 1\nname = "A room"')


def vanish(game, staff):
    staff.player.staff_invisible = True
    game.turn(game.world.refresh, staff.player)


def test_tell_and_reply(game):
    ann, bob, cy = game.join("Ann"), game.join("Bob"), game.join("Cyd")
    assert bob.do("reply hi") == "Nobody has told you anything yet."
    assert ann.do("t BOB <red>hi") == 'You tell Bob, "<red>hi"'
    assert (bob.read(), cy.read()) == ('Ann tells you, "<red>hi"', "")
    assert bob.do("reply yes") == 'You tell Ann, "yes"'
    assert ann.do("tell dee hi") == "Nobody called 'dee' is playing."
    assert "not available" in ann.do("tell bob@birch hi")


def test_page(game):
    ann, bob = game.join("Ann"), game.join("Bob")
    assert ann.do("page bob") == "You page Bob."
    assert bob.read() == "Ann pages you."
    bob.do("ignore ann")
    assert ann.do("page bob") == "Bob is ignoring you."


def test_a_reply_does_not_unmask_invisible_staff(game):
    ann, root = game.join("Ann"), game.join("Root", role="owner")
    root.do("tell ann seen")
    vanish(game, root)
    assert ann.do("reply hi") == "Nobody called 'Root' is playing."
    root.do("tell ann unseen")
    assert ann.read() == 'Someone tells you, "unseen"'
    assert ann.do("reply hi") == 'You tell someone, "hi"'
    assert ann.do("who").splitlines()[1:] == ["1 player on-line."]
    assert "Root (invisible)" in root.do("who")


@pytest.mark.parametrize(
    ("which", "names"),
    [("", "Ann Bob Root"), ("B", "Bob"), ("mage", "Bob"), ("5-20 a", "Ann"), ("staff", "Root")],
)
def test_who_narrows(game, which, names):
    game.join("Root", role="owner"), game.join("Bob", "mage")
    ann = game.join("Ann")
    ann.player.level = 12
    *rows, _ = ann.do(f"who {which}").splitlines()
    assert [row.split("] ")[1].split()[0] for row in rows] == names.split()


def test_a_long_who_goes_on_from_a_name(game, monkeypatch):
    monkeypatch.setattr(who_commands, "SHEET", 2)
    ann, *_ = [game.join(name) for name in ("Ann", "Bob", "Cyd")]
    assert ann.do("who").endswith("3 players on-line.\nThe list goes on: who from cyd")
    assert ann.do("who from cyd") == "[ 1 warrior] Cyd\n3 players on-line."
