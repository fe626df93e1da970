import pytest

from mudserv import api
from mudserv.engine.content.terms import Sex, Stat
from mudserv.testing import TestGame
from tests.support.wire import YARD

POOLS = "stats = { health.default = 20, mana.default = 5, moves.default = 5 }"
TRADE = """
order = ["trade"]
[questions.trade.options]
cook = { summary = "Stirs.", stats = { health = 7 } }
"night porter" = { summary = "Carries.", skills = { "dirt kicking" = 55 } }
"""


def at_first_question(game):
    seat = game.connect()
    return seat, seat.do("Ann", "y", "open-sesame", "open-sesame")


def test_one_line_takes_defaults_for_what_it_leaves_out():
    game = TestGame(YARD)
    ann, bob = game.connect(), game.connect()
    ann.do("create Ann open-sesame mage")
    bob.do("create Bob open-sesame race=dw pronouns=he")
    made = [
        (s.player.class_name, api.race_of(game.world, s.player), s.player.sex) for s in (ann, bob)
    ]
    assert made == [("mage", "human", Sex.NEUTRAL), ("warrior", "dwarf", Sex.MALE)]


@pytest.mark.parametrize("rest", ["race=secret", "secret=elf", "secret", "secret words"])
def test_a_wrong_answer_makes_nobody_and_is_not_repeated(rest):
    game = TestGame(YARD)
    assert "secret" not in game.connect().do(f"create Ann open-sesame {rest}")
    assert not game.world.players


def test_a_race_raises_an_attribute_and_what_follows_from_it_beyond_death():
    game = TestGame(YARD)
    human, dwarf = game.join("Ann").player, game.join("Bob", race="dwarf").player
    game.turn(api.kill, game.world, dwarf)
    assert dwarf.stat(Stat.CONSTITUTION) == human.stat(Stat.CONSTITUTION) + 2
    assert api.formulas(game.world).resistance(dwarf, api.DamageType.POISON) == 25
    assert dwarf.stat(Stat.HEALTH) > human.stat(Stat.HEALTH)


def test_removing_a_race_costs_its_characters_nothing():
    game = TestGame(YARD)
    seat = game.connect()
    seat.do("create Ann open-sesame race=dwarf")
    before = dict(seat.player.base)
    seat.do("quit")
    later = TestGame(YARD, database=game.database, rules={"races": 'remove = ["dwarf"]'})
    seat = later.connect()
    seat.do("connect Ann open-sesame")
    assert "for life" in seat.do("affects")
    assert (seat.player.base, api.race_of(later.world, seat.player)) == (before, "dwarf")


def test_the_rules_add_a_question_and_what_leaves_no_choice_is_not_asked():
    gone = 'remove = ["*"]'
    game = TestGame(YARD, rules={"creation": TRADE, "races": gone, "classes": gone, "terms": POOLS})
    assert "CLASS" not in game.connect().read()
    seat, shown = at_first_question(game)
    assert "1. cook: Stirs.\n2. night porter: Carries." in shown
    assert "Trade: choose from cook, night porter." in seat.do("king")
    seat.do("night p")
    assert seat.prompt.question == "pronouns"
    seat.do("she")
    assert api.proficiency(game.world, seat.player, "dirt kicking") == 55
    assert game.join("Bob", trade="cook").player.health == 27


def test_a_plugin_asks_by_earlier_answers_and_may_take_several():
    def pay(world, player, answer):
        player.title = answer

    @api.question("tools", several=True, apply=pay)
    def tools(world, answers):
        return {"awl": "", "saw": "", "pick": ""} if answers["race"] == "dwarf" else {}

    game = TestGame(YARD, extra=[tools])
    assert game.join("Bob").player.title == ""
    seat, _ = at_first_question(game)
    assert "3. pick" in seat.do("", "dwarf", "")
    assert "choose from" in seat.do("awl, axe")
    seat.do("pi, 1")
    assert seat.player.title == api.answers_of(seat.player)["tools"] == "awl,pick"


def test_a_character_changes_pronouns_for_good():
    game = TestGame(YARD)
    ann = game.connect()
    ann.do("create Ann open-sesame")
    assert "they, she, he" in ann.do("pronouns x")
    assert ann.do("pronouns she/her") == "The game calls you 'she'."
    again = TestGame(YARD, database=game.database).connect()
    assert again.do("connect Ann open-sesame", "pronouns").endswith("'she'.")


def test_no_penalty_takes_a_pool_below_nothing():
    game = TestGame(YARD, rules={"races": "wisp.stats = { health = -500, mana = -500 }"})
    ann = game.join("Ann", "mage", race="wisp")

    assert (ann.player.health, ann.player.stat(Stat.HEALTH), ann.player.stat(Stat.MANA)) == (
        1,
        1,
        0,
    )
    assert "-4" not in ann.do("score")
