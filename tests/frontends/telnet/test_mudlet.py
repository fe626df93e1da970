"""What Mudlet's mapper and starter interface need, and links."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mudserv.engine.text import ROLES, Line, literal
from mudserv.engine.text.style import with_actions
from mudserv.frontends.telnet import links
from mudserv.frontends.telnet.codes import NEW_ENVIRON, subnegotiation
from mudserv.frontends.telnet.profile import Format, TelnetProfile
from mudserv.game.ruleset import formulas
from mudserv.testing import TestGame
from tests.support.wire import DO_GMCP, gmcp, gmcp_of, text_of

DO_MXP = b"\xff\xfd\x5b"
UNLOCKED = re.compile(rb"\x1b\[1z(.*?)\x1b\[7z", re.S)
BARN = """
id = 7
name = "Barn"
mobs = [{ id = 1, name = "an ox", keywords = "ox", level = 5 }]
items = [
  { id = 1, name = "a bin", keywords = "bin", kind = "container", container = { capacity = 50 } },
  { id = 2, name = "a pin", keywords = "pin" },
  { id = 3, name = "a secret", keywords = "secret", flags = ["unlisted"] },
]
rooms = [
  { id = 1, name = "Floor", exits = { north.to = 2, down.to = 3 } },
  { id = 2, name = "Stall", exits.south.to = 1 },
  { id = 3, name = "Pit", flags = ["dark"], exits.up.to = 1 },
]
"""


@pytest.fixture
def game():
    return TestGame(BARN)


def test_the_prompt_is_in_angle_brackets(ann):
    assert re.search(r"\n<\d+/\d+hp [^<>]+> $", text_of(ann.send("look")))


def test_there_is_an_enemys_gauge_only_in_a_fight(game, ann):
    assert "enemypct" not in ann.first["Char.Vitals"]
    ox = game.mob(1, 1)
    assert gmcp_of(ann.send("kill ox"))["Char.Vitals"]["enemypct"] > 0
    game.turn(game.world.place, ox, game.world.rooms[2])
    game.wait(5)
    assert "enemypct" not in gmcp_of(ann.read())["Char.Vitals"]


def test_tnlpct_is_the_part_of_this_level_that_is_done(game, ann):
    player, rules = game.world.players["ann"], formulas(game.world)
    low, high = (rules.experience_for(player, level) for level in (3, 4))
    player.level, player.experience = 3, low + (high - low + 3) // 4
    assert gmcp_of(ann.send("title x"))["Char.Status"]["tnlpct"] == 25


def test_rooms_have_coordinates_except_in_the_dark(ann):
    assert gmcp_of(ann.send("north"))["Room.Info"]["coords"] == "7,0,1,0"
    assert "coords" not in gmcp_of(ann.send("south", "down"))["Room.Info"]


def test_a_first_add_acts_as_set(dial):
    wire = dial()
    wire.send(DO_GMCP, *[gmcp("Core.Supports.Add", [each]) for each in ("Room 1", "Char.Vitals 1")])
    assert set(gmcp_of(wire.enter("Ann"))) == {"Room.Info", "Char.Vitals"}


def test_the_floor_and_a_container_show_only_what_look_would(game, ann):
    def listed(*request):
        found = gmcp_of(ann.send(gmcp(*request))).get("Char.Items.List")
        return found and (found["location"], [item["name"] for item in found["items"]])

    bin_, far_bin, _ = game.item(1, 1), game.item(1, 2), game.item(3, 1)
    game.item(2, bin_)
    assert listed("Char.Items.Room", "") == ("room", ["a bin"])
    for sent in (bin_.id, str(bin_.id)):
        assert listed("Char.Items.Contents", sent) == (f"rep{bin_.id}", ["a pin"])
    assert listed("Char.Items.Contents", far_bin.id) is listed("Char.Items.Contents", []) is None
    ann.send("sleep")
    assert listed("Char.Items.Room") == ("room", [])
    assert listed("Char.Items.Contents", bin_.id) is None


def test_skills_by_group_and_by_name(ann):
    def get(**wanted):
        return gmcp_of(ann.send(gmcp("Char.Skills.Get", wanted)))

    assert "skills" in [each["name"] for each in get()["Char.Skills.Groups"]]
    listed = get(group="Skills")["Char.Skills.List"]
    assert dict(zip(listed["list"], listed["desc"], strict=True))["kick"].endswith("%")
    assert get(group="skills", name="kick")["Char.Skills.Info"]["info"]


def test_mxp_links_exits_and_suggestions_and_is_locked_for_all_else(dial):
    wire = dial()
    assert wire.send(DO_MXP).startswith(b"\xff\xfa\x5b\xff\xf0\x1b[7z")
    tags = UNLOCKED.findall(wire.enter("Ann") + wire.send("help look"))
    assert {b'<send href="north|look north">', b'<send href="help start">'} <= set(tags)
    assert any(tag.endswith(b' " prompt>') for tag in tags)
    said = wire.send('say \x1b[1z<send href="quit">x</send>')
    assert b"<send" in said and b"\x1b[1z" not in said
    wire.send("toggle screenreader")
    assert not UNLOCKED.search(wire.send("look"))


def test_osc_8_goes_only_to_a_terminal_that_says_it_has_it(ann):
    assert b"\x1b]8" not in ann.send("look")
    assert b"OSC_HYPERLINKS_SEND" in ann.send(b"\xff\xfb\x27")
    ann.send(subnegotiation(NEW_ENVIRON, b"\0\x03OSC_HYPERLINKS_SEND\x011"))
    assert b"\x1b]8;;send:north\x1b\\north\x1b]8;;\x1b\\" in ann.send("look")


@given(st.text('ab <>&"|;]\x1b', max_size=50), st.text('ab <>&"|;]\x1b\n', min_size=1, max_size=4))
def test_no_text_or_command_breaks_out_of_a_link_and_none_spans_a_row(text, command):
    profile = TelnetProfile(Format(0, 20, "utf-8", False, frozenset(), links.mxp))
    data = profile.encode(Line(with_actions(literal(text, ROLES["exit"]), command)))
    for row in data.split(b"\r\n"):
        tags = b"".join(UNLOCKED.findall(row))
        assert re.fullmatch(rb'(<send href="[ab ]+"( prompt)?></send>)?', tags)
        assert b"\x1b" not in UNLOCKED.sub(b"", row)
