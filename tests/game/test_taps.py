"""A tap acts on the thing that was tapped, whatever else answers to its name."""

import pytest

from mudserv import api
from mudserv.engine.dispatch import Turn
from mudserv.engine.text import Line
from mudserv.game.clients.actions import for_a_thing
from mudserv.game.display.views import Belongings
from mudserv.game.quests.quests import Journal
from mudserv.testing import TestGame

ZONE = """
id = 1
name = "Test"
rooms = [
  { id = 1, name = "Armory", exits.east = { to = 2, keywords = "chest", door.state = "closed" } },
  { id = 2, name = "Vault" },
]
mobs = [
  { id = 1, name = "the old guard", keywords = "guard old", flags = ["sentinel"] },
  { id = 2, name = "the new guard", keywords = "guard", flags = ["sentinel"] },
  { id = 3, name = "a sword dancer", keywords = "dancer sword", flags = ["sentinel"] },
]
items = [
  { id = 1, name = "a long blade", keywords = "sword long", slots = ["hold"] },
  { id = 2, name = "a plain blade", keywords = "sword", slots = ["hold"] },
  { id = 3, name = "an old blade", keywords = "long old sword", slots = ["hold"] },
  { id = 4, name = "a twin blade", keywords = "sword long", slots = ["hold"] },
  { id = 5, name = "a sack", keywords = "sack", kind = "container", container.capacity = 99 },
  { id = 6, name = "a chest", keywords = "chest", container = { capacity = 9, lid = {} } },
]
"""
BLADES, SACK, CHEST = (1, 2, 3, 4), 5, 6


@pytest.fixture
def game():
    return TestGame(ZONE)


@pytest.fixture
def ann(game):
    return game.join("Ann")


def tap(game, seat, showing, words, verb):
    """Type `showing`, then choose `verb` from the menu of the line that has these words."""
    seat.read()
    seat.session.receive(showing)
    game.settle()
    [line] = [one for one in seat.messages if isinstance(one, Line) and words in str(one).lower()]
    actions = {action for _, style in line.spans for action in style.actions}
    if (first := min(actions)).startswith("actions "):
        menu = for_a_thing(Turn(game.world, seat.player, seat.player.rights), first.split()[1])
        actions = {each.line for each in menu}
    [action] = [each for each in actions if each.replace("examine", "look").startswith(verb)]
    return seat.do(action).lower()


@pytest.mark.parametrize("verb", ["look", "get"])
def test_on_the_floor(game, ann, verb):
    game.mob(3, 1), game.item(1, ann.player)
    for blade in [game.item(number, 1) for number in BLADES[1:]]:
        assert blade.name in tap(game, ann, "look", blade.name, verb)


def test_in_the_hands(game, ann):
    for blade in reversed([game.item(number, ann.player) for number in BLADES]):
        assert tap(game, ann, "inventory", blade.name, "drop") == f"you drop {blade.name}."


def test_in_one_of_two_containers(game, ann):
    game.item(SACK, ann.player)
    sack = game.item(SACK, 1)
    for blade in reversed([game.item(number, sack) for number in BLADES]):
        tap(game, ann, "look in 2.sack", blade.name, "get")
        assert blade.holder is ann.player


def test_worn_while_a_namesake_is_carried(game, ann):
    game.item(1, ann.player), game.item(2, ann.player, "hold")
    assert "a plain blade" in tap(game, ann, "equipment", "a plain blade", "look")


def test_on_the_character_sheet(game, ann):
    for number in BLADES:
        game.item(number, ann.player)
    ann.do("hold sword")
    belongings = ann.state(Belongings)
    assert (len(belongings.carried), len(belongings.worn)) == (3, 1)
    for item in (*belongings.carried, *belongings.worn):
        assert item.name in ann.do(f"examine {item.handle}")


def test_among_mobs_and_a_player_of_their_name(game, ann):
    game.mob(1, 1)
    game.join("Guard").do("rest")
    game.mob(2, 1), game.mob(2, 1)
    for name in ("the old guard", "the new guard"):
        assert tap(game, ann, "look", name, "look").startswith(name)
    assert tap(game, ann, "look", "guard is resting", "look").startswith("guard")


def test_a_player_cannot_draw_the_taps_of_a_mob(game, ann):
    game.join("Guard"), game.mob(1, 1)
    assert tap(game, ann, "look", "the old guard", "look").startswith("the old guard")


def test_talking_by_a_tap_says_only_hello(game, ann):
    game.mob(1, 1)
    assert tap(game, ann, "look", "the old guard", "talk") == 'you say, "hello."'


def test_a_pin_finds_nothing_once_its_thing_has_gone(game, ann):
    gone, _ = game.item(1, 1), game.item(1, 1)
    game.turn(game.world.destroy, gone)
    assert ann.do(f"get sword#{gone.id}") == "You see no 'sword' here."


@pytest.mark.parametrize("verb", ["kill", "look", "smile", "cast 'magic missile'", "actions"])
def test_a_tap_that_comes_too_late_never_shows_its_pin(game, verb):
    gone, _ = game.mob(1, 1), game.mob(1, 1)
    game.turn(api.purge, game.world, gone)
    said = game.join("Mia", "mage").do(f"{verb} guard#{gone.id}")
    assert said == "That guard is no longer there."


@pytest.mark.parametrize("word", ["east", "n", "all", "me", "around"])
def test_a_first_keyword_that_means_something_else(game, ann, word):
    game.world.alter(game.item(1, 1), keywords=f"{word} sword")
    game.item(SACK, 1)
    assert tap(game, ann, "look", "a long blade", "look").startswith("you see a long blade.")
    assert tap(game, ann, "look", "a long blade", "get") == "you get a long blade."


def test_a_pin_never_finds_a_door_of_the_same_name(game, ann):
    assert ann.do(f"open chest#{game.item(CHEST, 1).id}") == "A chest is already open."


def test_a_panel_names_the_worn_one_whatever_is_dropped_later(game, ann):
    game.item(BLADES[0], ann.player)
    ann.do("hold sword")
    [worn] = ann.state(Belongings).worn
    game.item(BLADES[1], 1)
    assert "a long blade" in ann.do(f"examine {worn.handle}")


def test_an_old_price_list_buys_what_it_showed_or_nothing(tarry):
    ann = tarry.join("Ann", room=207)
    ann.player.gold = 9999
    ann.session.receive("list")
    tarry.settle()
    spans = [span for line in ann.messages for span in getattr(line, "spans", ())]
    name, style = next(span for span in spans if span[1].actions)
    assert f"You buy {name}" in ann.do(*style.actions)
    tarry.turn(tarry.world.place, ann.player, tarry.world.rooms[208])
    assert "not for sale here" in ann.do(*style.actions)


def test_an_old_journal_abandons_the_quest_that_it_showed(tarry):
    ann = tarry.join("Ann")
    first, second = sorted(tarry.world.catalog.quests)[-2:]
    active = ann.player.facet(Journal).active
    active |= {first: 0, second: 0}
    ann.session.receive("quests")
    tarry.settle()
    spans = [span for line in ann.messages for span in getattr(line, "spans", ())]
    abandon = [style.actions[1] for _, style in spans if len(style.actions) == 2][-2]
    ann.do(abandon, abandon)
    assert list(ann.player.facet(Journal).active)[-1:] == [second] and first not in active
