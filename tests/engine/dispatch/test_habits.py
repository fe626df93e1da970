"""What players are used to typing keeps its meaning."""

import tomllib
from pathlib import Path

import pytest

from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.dispatch.habits import habits
from mudserv.engine.world import Role
from mudserv.testing import TestGame
from tests.support.village import VILLAGE

RELEASED = tomllib.loads(Path(__file__).with_name("released_words.toml").read_text())


def meanings(game, role="player"):
    verbs = game.world.part(Dispatcher).verbs(Role(role).rights)
    words = {name[:end] for name in verbs.by_name for end in range(1, len(name) + 1)}
    return {word: verbs.find(word).verb for word in words if word in verbs}


@pytest.mark.parametrize("role", RELEASED)
def test_no_new_verb_takes_a_released_abbreviation(role):
    now = meanings(TestGame('id = 1\nname = "Void"\nrooms = [{ id = 1, name = "Void" }]'), role)
    before = {word: verb for verb, words in RELEASED[role].items() for word in words.split()}
    lost = {word: verb for word, verb in before.items() if now.get(word) != verb}
    assert not lost, "add the new verb to `yielding` in typing.toml"


@pytest.mark.parametrize(
    ("rule_set", "role", "pairs"),
    [
        ("tbamud", "player", "r:reply ta:get res:rest q:quaff ba:backstab gol:worth to:toggle"),
        ("tbamud", "player", "sa:sacrifice s:south ex:exits exa:examine ne:northeast h:help"),
        ("tbamud", "admin", "a:at go:goto pe:peace"),
        ("circle", "player", "r:reply sa:say i:inventory gr:group"),
        ("rom", "player", "r:rest h:kill a:auction p:practice m:music go:gossip tap:sacrifice"),
        ("rom", "player", "b:buy f:fill t:tell un:unlock wi:wield cl:clan"),
        ("rom", "admin", "a:at soc:users go:goto"),
    ],
)
def test_abbreviations_follow_the_familys_table(rule_set, role, pairs):
    expected = dict(pair.split(":") for pair in pairs.split())
    now = meanings(TestGame(VILLAGE, rule_set=rule_set), role)
    assert {word: now.get(word) for word in expected} == expected


def test_the_order_abbreviates_nothing_that_must_be_typed_whole():
    ann = TestGame(VILLAGE, rule_set="tbamud").join("Ann")
    assert ann.do("j") == "Type junk in full."
    assert ann.do("qui") == "Type quit in full."


def test_every_bundled_alias_means_something():
    game = TestGame(VILLAGE)
    assert habits(game.world).aliases.keys() <= meanings(game, "owner").keys()


def test_an_alias_can_begin_a_line_and_has_help():
    ann = TestGame(VILLAGE).join("Ann")
    assert ann.do("nogossip") == "Gossip is now off."
    assert ann.do("nogossip on") == "Gossip is now on."
    assert "Short for toggle gossip." in ann.do("help nogossip")


def test_a_homes_aliases_lend_no_rights_and_take_no_verb():
    table = '[aliases]\nhome = "goto 2"\nlook = "quit"\nx = "score"'
    game = TestGame(VILLAGE, rules={"typing": table})
    ann, ada = game.join("Ann"), game.join("Ada", role="admin")
    assert "no command" in ann.do("home")
    assert "Lane" in ada.do("home")
    assert "Green" in ann.do("look")
    assert ann.do("x") == ann.do("score")


def test_an_editors_command_typed_once_too_often_does_not_recall():
    ann = TestGame(VILLAGE).join("Ann")
    start = ann.player.room
    ann.do("west")

    assert ann.do("/s").startswith("There is no command '/s'")
    assert ann.do("'hi") == 'You say, "hi"' and ann.player.room is not start
    ann.do("/")
    assert ann.player.room is start


@pytest.mark.parametrize("rule_set", ["tbamud", "rom"])
def test_each_stock_command_is_here_or_in_the_manual(rule_set):
    game = TestGame(VILLAGE, rule_set=rule_set)
    manual = (Path(__file__).parents[3] / "docs" / "habits.md").read_text()
    absent = set(habits(game.world).order) - meanings(game, "owner").keys()
    assert [name for name in absent if f"`{name}`" not in manual] == []
