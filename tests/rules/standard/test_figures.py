"""Formulas outside a fight."""

from mudserv.engine.content.terms import Stat
from mudserv.engine.content.zone import Shop
from mudserv.game.ruleset import formulas


def test_a_mob_has_the_mana_that_its_prototype_gives(game):
    assert game.beast(mana="7").stat(Stat.MANA) == 7


def test_an_attribute_is_rated_within_its_bounds(game):
    ann = game.hero()
    game.thing("belt", ann.player, "waist", modifiers={"strength": 500})
    assert formulas(game.world).rating(ann.player, Stat.STRENGTH) < 50


def test_an_attribute_helps_with_a_skill_that_is_used_but_not_with_a_passive_one(game):
    ann, rules = game.hero(class_name="thief", level=30).player, formulas(game.world)

    def chances():
        return [rules.success_percent(ann, name, None) for name in ("sneak", "dodge")]

    sneak, dodge = chances()
    game.thing("gloves", ann, "hands", modifiers={"dexterity": 4})
    assert chances()[0] > sneak and chances()[1] == dodge


def test_a_wand_is_worth_its_share_of_charges(game):
    ann, shop = game.hero().player, Shop(id=1, markup=1.0)
    wand = game.thing("rod", ann, kind="wand", cost=100, magic={"charges": 1, "max_charges": 4})
    assert formulas(game.world).asking_price(shop, wand.proto, ann) == 25
