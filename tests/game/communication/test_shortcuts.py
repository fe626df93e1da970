"""`:`, `;` and `,` mean what they do in the world's family, so staff talk never leaks by habit."""

import msgspec
import pytest

from mudserv.engine.content.zone import Manifest, WorldSource
from mudserv.importers import load_world
from mudserv.testing import TestGame
from tests.support.village import VILLAGE

AREA = """#AREA { 1 5} Nobody The Pen~

#ROOMS
#1
The Pen~
Straw.
~
0 0 0
S
#0

#$
"""


def cast(game):
    return game.join("Ann"), game.join("Ada", role="admin"), game.join("Olga", role="owner")


@pytest.fixture
def merc(tmp_path):
    (tmp_path / "pen.are").write_text(AREA)
    return TestGame(load_world(tmp_path / "pen.are"))


@pytest.mark.parametrize("line", [": a secret", ":a secret", "immtalk a secret"])
def test_in_the_merc_family_a_colon_is_staff_talk(merc, line):
    ann, ada, olga = cast(merc)
    assert ada.do(line) == "[wiznet] You: a secret"
    assert (olga.read(), ann.read()) == ("[wiznet] Ada: a secret", "")


def test_there_a_semicolon_is_for_the_group_and_a_comma_emotes(merc):
    ann, ada, olga = cast(merc)
    assert ada.do(";hello") == ann.do(";hello") == "You are in no group."
    assert ann.do(",waves.") == "Ann waves."
    olga.read()
    assert ann.do(": waves.").startswith("There is no command ':'")
    assert olga.read() == ""


def test_help_lists_the_worlds_own_shortcuts(merc):
    _, ada, _ = cast(merc)
    assert "Also: em, pose, pmote, smote, ,\n" in ada.do("help emote")
    assert ada.do("help :") == ada.do("help wiznet")


def test_elsewhere_a_semicolon_is_staff_talk_and_a_colon_emotes(game):
    ann, ada, olga = cast(game)
    ada.do(";a secret", ":waves.")
    assert (olga.read(), ann.read()) == ("[wiznet] Ada: a secret\nAda waves.", "Ada waves.")


def test_a_shortcut_is_one_mark():
    zone = VILLAGE.zones[0]
    manifest = msgspec.convert({"shortcuts": {'"': "say"}}, Manifest)
    ann = TestGame(WorldSource(manifest=manifest, zones=(zone,))).join("Ann")
    assert ann.do('"hello') == 'You say, "hello"'
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"shortcuts": {"north": "say"}}, Manifest)
