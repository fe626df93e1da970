"""The less travelled branches of a player's settings."""

import pytest

from mudserv.game.clients import aliases
from mudserv.game.display import prompt
from mudserv.game.display.views import RoomView
from mudserv.game.help.commands import MAX_SUGGESTED
from tests.support.scenes import actions, with_manifest
from tests.support.yard import Yard


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        (["terminal charset utf-8"], "Charset: utf-8."),
        (["terminal charset utf-8", "terminal charset auto"], "Charset: auto."),
        (["terminal color 256"], "Color: 256."),
        (["terminal color pink"], "or auto."),
        (["terminal size"], "Try: terminal charset or terminal color"),
        (["toggle brief off"], "Brief is now off."),
        (["toggle brief perhaps"], "Turn brief on or off."),
        (["toggle zzz"], "Which setting?"),
        (["toggle width 70", "toggle width auto"], "Width is auto."),
        (["alias"], "You have no aliases."),
        (["alias kk"], "You have no such alias."),
        (["unalias kk"], "You have no such alias."),
        (["alias kk " + "x" * (aliases.MAX_BODY + 1)], "An alias holds at most"),
        ([f"alias k{n} look" for n in range(aliases.MAX_ALIASES + 1)], "You can have only"),
        (["prompt " + "x" * (prompt.MAX_LENGTH + 1)], "A prompt holds at most"),
        (["help look"], "Also: l"),
    ],
)
def test_what_the_last_is_told(ann, typed, told):
    ann.do(*typed[:-1])
    assert told in ann.do(typed[-1])


def test_toggle_lists_each_switch_with_its_state(ann):
    rows = {row.split()[0]: row.split(None, 2)[1:] for row in ann.do("toggle").splitlines()}
    assert rows["gossip"] == ["on", "Hear the gossip channel."]
    assert rows["brief"][0] == "off" and "channel" not in rows["brief"][1]


def test_a_prompt_shows_the_foe_only_in_a_fight(game, ann, make):
    ann.do("prompt %h [%o]")
    assert str(ann.prompt).startswith(f"{ann.player.health} []")
    make("rat", 1)
    ann.do("kill rat")
    assert "%]" in str(ann.prompt)


def test_prompt_alone_lists_the_codes(ann):
    assert "%h" in ann.do("prompt").partition("\n")[2]
    assert "\n" not in ann.do("prompt %h")


def test_braces_in_a_prompt_are_only_text(ann):
    ann.do("prompt {0} {%h} {0.__class__} %{nothing} }%{")
    assert str(ann.prompt) == f"{{0}} {{{ann.player.health}}} {{0.__class__}} %{{nothing}} }}%{{ "


def test_a_code_with_nothing_to_show_is_blank(ann):
    ann.do("prompt [%o]")
    assert str(ann.prompt) == "[] "


def test_a_closed_door_hides_where_it_leads_from_the_client(ann):
    exits = {each.direction: each for each in ann.state(RoomView).exits}
    assert (exits["east"].to, exits["east"].door, exits["north"].to) == (None, "closed", 2)


def test_a_long_list_of_subjects_is_cut():
    helps = [{"keywords": [f"lore{n}"], "text": "Old."} for n in range(MAX_SUGGESTED + 2)]
    assert Yard(with_manifest(helps=helps)).hero().do("help").endswith("and 2 more")


def test_an_example_in_help_is_offered_to_finish_but_a_link_is_not(ann):
    assert actions(ann, "help kill")["consider"] == ("consider ",)
    assert "help movement" in ann.do("help south") and "help movement" not in actions(
        ann, "help south"
    )


def test_the_screen_reader_setting_shows_what_the_client_has_said(ann):
    ann.screen_reader = True
    assert ann.do("toggle screenreader") == "Screenreader is now off."
