import pytest

from mudserv import api
from mudserv.testing import TestGame
from tests.support.audit import Audit
from tests.support.site import Site
from tests.support.store_world import log_in

FORGE = """
id = 1
name = "Forge"
rooms = [
  { id = 1, name = "The Forge", terrain = "inside", flags = ["lit"], exits.north.to = 2 },
  { id = 2, name = "The Yard", terrain = "inside", flags = ["lit"], exits.south.to = 1 },
]
items = [
  { id = 1, name = "an iron bar", keywords = "iron bar" },
  { id = 2, name = "an anvil", keywords = "anvil", flags = ["fixed"] },
  { id = 3, name = "a nail", keywords = "nail" },
  { id = 4, name = "a hook", keywords = "hook" },
  { id = 5, name = "a bell", keywords = "bell", weight = 9000 },
]
recipes = [
  { id = 1, name = "Nails", ingredients = [1, 1], tools = [2], makes = 3, count = 3, seconds = 5 },
  {id = 2, name = "Hook", ingredients = [1], rooms = [2], skill = "bash", makes = 4, spoils = true},
  { id = 3, name = "Bell", makes = 5 },
  { id = 4, name = "Secret", makes = 4, draft = true },
]
"""


def carried(seat):
    return sorted(item.proto.id for item in seat.player.items if item.proto.id in range(1, 6))


@pytest.fixture
def game():
    return TestGame(FORGE, rules={"kits": 'remove = ["*"]'})


@pytest.fixture
def ann(game):
    seat = game.join("Ann", "mage")
    game.item(2, 1), game.item(1, seat.player), game.item(1, seat.player)
    return seat


def test_ingredients_become_the_result_after_a_while_and_the_books_balance(game, ann):
    bob, audit = game.join("Bob"), Audit(game.world)
    assert ann.do("craft nail") == "You set to work on a nail (3)."
    game.wait(4)
    assert carried(ann) == [1, 1] and "already at work" in ann.do("craft nail")
    game.wait(2)
    assert ann.read() == "You make a nail (3)." and carried(ann) == [3, 3, 3]
    assert bob.read() == "Ann sets to work on a nail (3).\nAnn makes a nail (3)."
    audit.check()


def test_what_was_told_is_there_after_a_crash(game, ann):
    ann.do("craft nails")
    game.wait(6)
    assert carried(log_in(TestGame(FORGE, database=game.database), "Ann")) == [3, 3, 3]


def test_all_that_is_lacking_is_named(ann):
    ann.do("drop bar")
    assert ann.do("craft hook") == "For that you need to be in The Yard and training in bash."
    ann.do("north")
    assert ann.do("craft nails") == "For that you need an iron bar and an anvil."
    assert ann.do("craft bell") == "You could not carry what it makes."
    assert ann.do("craft secret") == "There is no recipe for that."


def test_recipes_are_listed_and_offered_on_their_ingredients(ann):
    assert ann.do("recipes").splitlines()[:2] == [
        "Nails: a nail (3), from an iron bar (2), with an anvil. Ready.",
        "Hook: a hook, from an iron bar, in The Yard, by bash.",
    ]
    assert "Craft Nails" in ann.do("actions anvil") and "set to work" in ann.do("craft nails#1")


@pytest.mark.parametrize("line", ["north", "sleep", "craft stop", "give bar bob"])
def test_interrupted_work_makes_nothing_and_uses_nothing(game, ann, line):
    bob = game.join("Bob")
    ann.do("craft nails", line)
    game.wait(10)
    assert carried(ann) + carried(bob) == [1, 1]


def test_a_skill_decides_and_a_failure_spoils(game, ann):
    ann.do("north")
    for _ in range(20):
        game.item(1, ann.player)
        game.turn(api.set_proficiency, game.world, ann.player, "bash", 50)
        ann.do("craft hook")
        game.wait(4)
        ann.do("drop hook")
    assert carried(ann) == [1, 1] and 0 < len(game.world.rooms[2].items) < 20


def test_a_plugin_can_forbid_the_work_or_see_its_result():
    made = []

    @api.veto(api.CraftBegun)
    def forbid(world, begun):
        if begun.actor.name == "Bob":
            raise api.Refused("Not you.")

    seeing = api.reaction(api.Crafted)(lambda world, crafted: made.extend(crafted.items))
    game = TestGame(FORGE.replace("9000", "1"), extra=[forbid, seeing])
    assert game.join("Bob").do("craft bell") == "Not you."
    game.join("Ann").do("craft bell")
    game.wait(4)
    assert [item.proto.id for item in made] == [5]


def test_a_builder_makes_a_recipe_which_is_a_draft_at_first(tmp_path):
    site = Site(tmp_path / "world")
    ann = site.game.join("Ann", role="admin")
    assert "draft no" in ann.do("recedit new Bread")
    assert "it makes nothing" in ann.do("zcheck")
    assert "there is no item 999" in ann.do("recedit makes 999")
    assert "no spell or skill" in ann.do("recedit skill baking")
    ann.do("recedit makes 100")
    assert "no recipes" in ann.do("recipes")
    ann.do("recedit draft no")
    assert "Bread" in ann.do("reclist") and "set to work" in ann.do("craft bread")
    ann.do("undo")
    site.game.wait(5)
    assert "interrupted" in ann.read()


def forge(*recipes, zone=FORGE):
    zone = zone.replace("recipes = [\n", "recipes = [\n" + "".join(f"{{{e}}},\n" for e in recipes))
    game = TestGame(zone)
    return game, game.join("Ann", "mage")


def test_a_recipe_may_ask_for_a_proficiency_in_a_skill_by_any_start_of_its_name():
    game, ann = forge('id = 9, name = "Peg", skill = "BASH", proficiency = 60, makes = 3')
    assert "by bash at 60%" in ann.do("recipes peg")
    game.turn(api.set_proficiency, game.world, ann.player, "bash", 50)
    assert ann.do("craft peg") == "For that you need bash at 60%."


def test_a_word_that_fits_different_products_brings_a_question_and_a_long_list_is_cut():
    _, ann = forge(*[f'id = {n}, name = "Peg {n}", makes = {3 + n % 2}' for n in range(9, 200)])
    assert ann.do("craft peg").startswith("Which?")
    assert ann.do("recipes").endswith("There are more. Give a word of the name.")


def test_no_work_is_begun_in_the_dark_nor_stopped_before_it_is_begun():
    _, ann = forge('id = 9, name = "Peg", makes = 3', zone=FORGE.replace('"lit"', '"dark"'))
    ann.do("remove all", "drop all", "north")
    assert "dark" in ann.do("craft peg")
    assert ann.do("craft stop") == "You are not making anything."


def test_a_botch_names_what_it_spoils(game, ann):
    game.turn(api.set_proficiency, game.world, ann.player, "bash", 1)
    game.world.rng.random = lambda: 0.9
    ann.do("north", "craft hook")
    game.wait(4)
    assert "You botch it, and spoil an iron bar." in ann.read()
