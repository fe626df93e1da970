"""Creation, groups, practice, levels, death and money."""

import pytest

from mudserv.app.problem import OperatorError
from mudserv.engine.content.terms import DamageType, Position, Slot, Stat
from mudserv.game.characters.progress import gain_experience
from mudserv.game.characters.skills import Training, exercise
from mudserv.game.combat.death import kill
from mudserv.game.fights.engagement import join_battle
from mudserv.rules.rom.career import Career, seconds_played
from tests.support.scenes import actions
from tests.support.yard import HOME, YARD, ZONE, Yard, now


def learned(seat):
    return seat.player.facet(Training).learned


@pytest.fixture
def trainer(game):
    return game.beast("sailor", behaviors=["trainer"])


def test_a_new_character_is_made_of_race_class_alignment_and_weapon(game):
    ann = game.hero("Ann", "thief", race="elf", alignment="evil", weapon="mace")
    player = ann.player
    attributes = {str(stat): player.base[stat] for stat in game.world.terms.attributes}
    assert attributes == {
        "strength": 12,
        "dexterity": 18,
        "intelligence": 14,
        "wisdom": 13,
        "constitution": 11,
    }
    assert (player.health, player.mana, player.moves, player.alignment) == (20, 100, 100, -750)
    assert (learned(ann)["mace"], learned(ann)["dagger"], learned(ann)["recall"]) == (40, 1, 50)
    assert "parry" not in learned(ann)
    assert "45 creation points, so each level takes 1,250" in ann.do("groups")
    assert player.experience == 1250
    assert "infravision" in player.conditions
    assert game.rules.resistance(player, DamageType.CHARM) == 33


def test_the_first_zones_weapon_of_the_chosen_kind_is_issued_and_worn(make_game):
    weapons = [("club", "mace", 5), ("cudgel", "mace", 1), ("dirk", "dagger", 1)]
    items = "".join(
        f'[[items]]\nid = {n}\nname = "a {name}"\nkeywords = "{name}"\nslots = ["wield"]\n'
        f'level = {level}\nweapon = {{ damage = "1d4", skill = "{skill}" }}\n'
        for n, (name, skill, level) in enumerate(weapons, 1)
    )
    game = make_game(ZONE + items)
    game.world.catalog.manifest = type(game.world.catalog.manifest)(starting_items=(3,))
    player = game.join("Ann", "cleric").player
    assert [item.name for item in (*player.worn, *player.items)] == ["a cudgel"]
    assert player.wearing(Slot.WIELD)
    assert game.join("Bob", weapon="axe").player.wearing(Slot.WIELD).proto.weapon.skill == "axe"


def test_customizing_trades_groups_for_creation_points(game):
    ann = game.hero("Ann", "mage", race="elf")
    learned(ann)["magic missile"] = 60
    assert "To drop: nothing" in ann.do("customize drop mage")
    assert "magic missile" not in learned(ann)
    assert {"dagger", "sneak", "wands"} <= learned(ann).keys()
    assert "Groups: rom basics, mage basics\n" in ann.do("groups")
    assert "45 creation points" in ann.do("customize add combat")
    assert learned(ann)["magic missile"] == 1
    assert "51 creation points, so each level takes 1,550" in ann.do("customize add weaponsmaster")
    assert ann.player.experience == 1550
    for wrong in ("add fireball", "add healing", "add combat", "drop parry", "add", "sing"):
        assert "Give add or drop" in ann.do(f"customize {wrong}")
    assert "settled after level 1" in game.hero("Bob", level=2).do("customize")


def test_creation_points_have_a_limit(make_game):
    ann = make_game(rules={"rom": "[classes.warrior.ratings]\nkick = 261"}).hero()
    assert "more than 300" in ann.do("customize add kick")


def test_gain_spends_training_sessions(game, trainer):
    ann = game.hero(race="dwarf")
    training = ann.player.facet(Training)
    assert "kick (3)" in ann.do("gain")
    assert "That takes 6 training sessions" in ann.do("gain healing")
    assert "You have gained kick" in ann.do("gain kick")
    assert (training.trains, learned(ann)["kick"]) == (0, 1)
    assert "cannot gain" in ann.do("gain kick")
    assert "cannot gain" in ann.do("gain cure light")
    assert "takes 10 practice" in ann.do("gain convert")
    training.practices, training.trains = 12, 7
    assert "You have 8 training sessions" in ann.do("gain convert")
    assert training.practices == 2
    ann.do("gain healing")
    assert learned(ann)["heal"] == 1
    assert "47 creation points, so each level takes 1,350" in ann.do("gain points")
    assert (training.trains, ann.player.experience) == (0, 1350)
    assert "as cheap as they can be" in game.hero("Bob").do("gain points")
    assert "no trainer here" in game.hero("Cy", room=HOME).do("gain list")


def test_groups_tells_what_is_in_each(game):
    ann = game.hero()
    assert ann.do("groups cura") == "curative: cure blindness, cure disease, cure poison"
    assert "draconian" in ann.do("groups all")
    assert "No group is called" in ann.do("groups knitting")


def test_a_group_that_names_nothing_known_is_a_mistake(make_game):
    with pytest.raises(OperatorError, match=r"rom.toml:2.*'knitting'"):
        make_game(rules={"rom": '[groups]\ncrafts = ["knitting"]'})


def test_a_class_with_no_figures_of_its_own_learns_all_that_it_lists(make_game):
    ann = make_game(rules={"classes": "[ranger]\nlearns = { kick = 1 }"}).hero("Ann", "ranger")
    assert learned(ann)["kick"] == 1


def test_practice_goes_by_intelligence_and_rating_up_to_75(game, trainer):
    ann = game.hero("Ann", "mage")
    assert "at 35%" in ann.do("practice magic missile")
    assert "at 57%" in ann.do("practice dagger")
    assert "at 69%" in ann.do("practice magic missile")
    assert "at 75%" in ann.do("practice magic missile")
    assert "no further" in ann.do("practice magic missile")
    assert "at level 22" in ann.do("practice fireball")
    assert "no training" in ann.do("practice change sex")
    assert "know nothing called" in ann.do("practice continual light")
    assert "fireball (22)" in ann.do("spells")
    assert "continual light" not in ann.do("spells")


def test_training_stops_at_the_races_top(game, trainer):
    for name, race, top in (("Ann", "human", 21), ("Bob", "elf", 18)):
        seat = game.hero(name, race=race)
        seat.player.facet(Training).trains = 20
        seat.do(*["train strength"] * 9)
        assert seat.player.base[Stat.STRENGTH] == top
    assert "rises to 30" in seat.do("train hp")
    assert "as high as" in seat.do("train moves")
    game.thing("girdle", seat.player, Slot.WAIST, modifiers={"strength": 9})
    assert game.rules.rating(seat.player, Stat.STRENGTH) == 22
    seat.player.level = 53
    assert game.rules.rating(seat.player, Stat.STRENGTH) == 25


def test_a_spell_costs_fifty_at_first_and_then_falls(game):
    ann = game.hero("Ann", "mage")
    costs = []
    for ann.player.level in (1, 2, 4, 30):
        costs.append(game.rules.mana_cost(ann.player, "magic missile"))
    assert costs == [50, 33, 20, 15]
    assert game.rules.mana_cost(ann.player, "lore") == 0


def test_a_warrior_casts_at_three_quarters_of_their_level(game):
    for name, class_name, level in (("Ann", "warrior", 15), ("Bob", "cleric", 20)):
        seat = game.hero(name, class_name, 20, knows=["armor"])
        seat.do("cast armor")
        assert seat.player.affects["armor"].level == level


def test_use_improves_a_skill_and_brings_experience(game):
    ann = game.hero()
    game.turn(exercise, game.world, ann.player, "sword")
    assert learned(ann)["sword"] == 40
    game.dice.luck = 0
    game.turn(exercise, game.world, ann.player, "sword")
    game.turn(exercise, game.world, ann.player, "third attack")
    assert (learned(ann)["sword"], learned(ann)["third attack"]) == (41, 1)
    assert ann.player.experience == 1004
    game.dice.luck, learned(ann)["bash"], ann.player.level = 0.05, 99, 50
    game.turn(exercise, game.world, ann.player, "bash", True)
    assert learned(ann)["bash"] == 99
    game.turn(exercise, game.world, ann.player, "bash", False)
    assert learned(ann)["bash"] == 100


def test_a_level_brings_gains_but_no_healing_and_heroes_gain_nothing(game):
    ann = game.hero()
    game.turn(gain_experience, game.world, ann.player, 1100)
    training = ann.player.facet(Training)
    assert (ann.player.level, ann.player.health, ann.player.stat(Stat.HEALTH)) == (2, 20, 31)
    assert (ann.player.experience, training.practices, training.trains) == (2100, 6, 4)
    hero = game.hero("Bob", level=51).player
    assert gain_experience(game.world, hero, 500) == 0
    game.rules.change_level(hero, 2)
    assert hero.base[Stat.HEALTH] == 31


def test_death_takes_two_thirds_of_the_progress_and_leaves_the_purse(game):
    ann = game.hero(level=2, race="dwarf")
    player = ann.player
    player.gold, player.experience = 250, player.experience + 900
    game.thing("hat", player)
    game.turn(kill, game.world, player)
    assert "You have lost 550 experience" in ann.read()
    assert (player.gold, player.health, player.position) == (250, 1, Position.RESTING)
    assert [item.name for corpse in game.world.rooms[YARD].items for item in corpse.items] == [
        "a hat"
    ]
    assert "infravision" in player.conditions


def test_time_in_the_game_counts_and_time_away_does_not(game):
    ann = game.hero()
    game.wait(100)
    ann.do("quit")
    game.wait(1000)
    ann = game.come_back()
    game.wait(20)
    assert seconds_played(game.world, ann.player) == pytest.approx(120)


def test_a_group_shares_by_level_and_a_pet_counts_half(game):
    ann, bob = game.hero(level=10), game.hero("Bob", level=10)
    rat = game.beast(level=10, flags=["no_align"])
    assert game.rules.kill_rewards(rat, [ann.player]) == [35]
    game.group(ann, bob)
    assert game.rules.kill_rewards(rat, [ann.player, bob.player]) == [16, 16]
    game.dice.luck = 0.9
    game.cast(ann, "charm person", game.beast("dog", level=10))
    game.dice.luck = 0.4
    assert game.rules.kill_rewards(rat, [ann.player]) == [13]


def test_one_made_under_other_rules_keeps_their_level(make_game):
    before = Yard()
    before.hero(level=12).do("quit")
    ann = make_game(database=before.database).come_back()
    assert (ann.player.level, ann.player.experience) == (12, 12_000)
    assert (learned(ann)["parry"], ann.player.facet(Career).points) == (75, 40)


def test_steps_cost_the_mean_of_two_terrains(make_game):
    game = make_game(ZONE.replace('name = "Lane"', 'name = "Lane", terrain = "mountain"'))
    ann, lane = game.hero(), game.world.rooms[3]
    costs = [game.rules.step_cost(ann.player, lane)]
    for spell in ("slow", "fly"):
        game.cast(ann, spell, ann.player)
        costs.append(game.rules.step_cost(ann.player, lane))
    assert costs == [3, 6, 2]


def test_recovery_comes_by_the_minute_and_haste_halves_it(game):
    ann, rat = game.hero(level=20), game.beast(level=15, conditions=["regeneration"])
    game.hurt(ann.player, 1)
    game.hurt(rat, 1)
    ann.do("sleep")
    game.wait(59)
    assert ann.player.health == 1
    game.wait(2)
    assert (ann.player.health, rat.health) == (26, 21)
    game.cast(ann, "haste", level=20)
    game.wait(60)
    assert ann.player.health == 38


SHOP = """
[[items]]
id = 1
name = "a sword"
keywords = "sword"
kind = "weapon"
cost = 2000
[[items]]
id = 2
name = "a lance"
keywords = "lance"
kind = "weapon"
level = 9
[[mobs]]
id = 1
name = "a smith"
keywords = "smith"
flags = ["sentinel"]
[[shops]]
id = 1
keeper = 1
products = [1, 2]
buys = [{ kind = "weapon" }, { kind = "wand" }]
markup = 1.2
offer = 0.4
"""


@pytest.fixture
def shop(make_game):
    game = make_game(ZONE + SHOP)
    game.mob(1, YARD)
    return game


def test_prices_are_in_gold_and_silver(shop):
    ann, bob = shop.hero(), shop.hero("Bob")
    ann.player.gold = 2750
    assert "for 24 gold." in ann.do("buy sword")
    assert "below level 9" in ann.do("buy lance")
    assert "would fetch 4 gold." in ann.do("value sword")
    assert "You give 2 gold to Bob" in ann.do("give 2 gold bob")
    assert "You give 1 gold and 20 silver to Bob" in ann.do("give 120 silver bob")
    assert (ann.player.gold, bob.player.gold) == (30, 320)


def test_a_shop_pays_less_for_each_copy_and_for_spent_charges(shop):
    ann = shop.hero()
    for flags, prices in (([], [400, 300, 225]), (["sell_extract"], [400, 400, 400])):
        axe = shop.thing(f"axe{len(flags)}", ann.player, kind="weapon", cost=1000, flags=flags)
        shop.item(axe.proto.id, ann.player)
        shop.item(axe.proto.id, ann.player)
        for price in prices:
            ann.player.gold = 0
            ann.do("sell axe")
            assert ann.player.gold == price
    assert "axe1" not in ann.do("list")
    for name, most, price in (("rod", 4, "1 gold."), ("twig", 0, "1 gold.")):
        shop.thing(
            name, ann.player, kind="wand", cost=1000, magic={"charges": 1, "max_charges": most}
        )
        assert price in ann.do(f"value {name}")


def test_haggling_moves_the_price_by_up_to_half_the_cost(shop):
    ann = shop.hero("Ann", "thief", knows=["haggle"])
    ann.player.gold = 2400
    assert "for 19 gold and 90 silver" in ann.do("buy sword")
    assert "for 8 gold and 10 silver" in ann.do("sell sword")


def test_one_pet_can_be_bought_at_ten_times_its_level_squared(make_game):
    game = make_game(ZONE.replace('name = "Yard"', 'name = "Yard", pet_room = 1'))
    game.beast("dog", room=HOME, level=3)
    ann = game.hero(level=3)
    ann.player.gold = 500
    assert "for 90 silver" in ann.do("buy dog")
    assert "a pet already" in ann.do("buy dog")


def test_a_sacrifice_brings_three_silver_a_level_and_small_change_is_lost(game):
    ann = game.hero()
    for gold, piles in (("99", []), ("300", [300])):
        game.turn(kill, game.world, game.beast(level=7, gold=gold))
        assert [
            item.proto.coins for corpse in ann.player.room.items for item in corpse.items
        ] == piles
        assert "21 silver" in ann.do("sacrifice corpse")
    game.thing("cup", ann.player.room, level=7, cost=8)
    assert "8 silver" in ann.do("sacrifice cup")


def test_a_healer_sells_spells(game):
    ann = game.hero(level=20)
    assert "no healer here" in ann.do("heal")
    game.beast("nun", behaviors=["healer"], level=30)
    assert "cure serious" in ann.do("heal")
    assert "asks 50 gold" in ann.do("heal heal")
    ann.player.gold, ann.player.health, ann.player.mana = 6000, 1, 0
    now(ann, "heal heal")
    now(ann, "heal ma")
    assert (ann.player.gold, ann.player.health, ann.player.mana) == (0, 101, 18)


@pytest.mark.parametrize(("race", "worn"), [("human", 1), ("giant", 2)])
def test_a_giant_wields_a_great_sword_in_one_hand(game, race, worn):
    ann = game.hero(race=race)
    game.thing("shield", ann.player, Slot.SHIELD)
    game.thing(
        "claymore", ann.player, slots=["wield"], weapon={"damage": "1d4", "two_handed": True}
    )
    ann.do("wield claymore")
    assert len(ann.player.worn) == worn


def test_peek_shows_what_someone_carries(game):
    game.thing("locket", game.beast())
    assert "locket" in game.hero("Ann", "thief", knows=["peek"]).do("look rat")
    assert "locket" not in game.hero("Bob").do("look rat")


@pytest.mark.parametrize(
    ("level", "alignment", "foe", "reward", "after"),
    [
        (1, 0, (1, 0), 90, 0),
        (20, 0, (10, 0), 0, 0),
        (20, 0, (26, 0), 15, 0),
        (20, 800, (20, -800), 17, 982),
        (20, -800, (20, -800), 5, -668),
        (45, 0, (49, 900), 25, -132),
    ],
)
def test_what_a_kill_is_worth(game, level, alignment, foe, reward, after):
    ann, mob = game.hero(level=level).player, game.beast(level=foe[0], alignment=foe[1])
    ann.alignment = alignment
    assert game.rules.kill_rewards(mob, [ann]) == [reward]
    assert game.rules.alignment_after(ann, mob) == after


def test_few_creation_points_round_the_races_share_down(game):
    ann = game.hero("Ann", "mage", race="dwarf").player
    ann.facet(Career).points = 39
    assert game.rules.experience_for(ann, 2) == 2000


def test_magic_raises_a_prime_attribute_further(game):
    ann = game.hero("Ann", "thief", race="dwarf").player
    game.thing("ring", ann, Slot.FINGER, modifiers={"dexterity": 20, "intelligence": -20})
    assert [game.rules.rating(ann, each) for each in (Stat.DEXTERITY, Stat.INTELLIGENCE)] == [20, 3]


def test_casters_regain_more_mana_and_fighters_less_health(game):
    mage = game.hero("Ann", "mage", 20, knows=["meditation"]).player
    warrior, rat = game.hero("Bob", level=20).player, game.beast()
    assert [game.rules.recovery(each)[Stat.MANA] for each in (mage, warrior)] == [8, 2]
    assert game.rules.recovery(warrior)[Stat.HEALTH] == 6
    game.turn(join_battle, game.world, warrior, rat)
    assert game.rules.recovery(warrior)[Stat.HEALTH] == 4
    game.dice.luck, known = 0, mage.facet(Training).learned
    known["meditation"] = 50
    for mana, percent in ((mage.stat(Stat.MANA), 50), (0, 51)):
        mage.mana = mana
        game.turn(game.rules.recovery, mage)
        assert known["meditation"] == percent


def test_what_a_mob_leaves_out_follows_from_its_level(game):
    mob = game.beast(level=16, health=None, armor=None, conditions=["haste"])
    assert (mob.health, mob.stat(Stat.ARMOR), mob.stat(Stat.DEXTERITY)) == (242, 100, 16)


def test_the_prompt_gives_alignment_as_a_number_from_level_ten(game):
    for name, level, shown in (("Ann", 9, "neutral "), ("Bob", 10, "0 ")):
        seat = game.hero(name, level=level, alignment="neutral")
        seat.do("prompt %a")
        assert str(seat.prompt) == shown


def test_a_wand_fetches_its_share_of_charges(shop):
    ann = shop.hero()
    shop.thing("rod", ann.player, kind="wand", cost=1000, magic={"charges": 3, "max_charges": 4})
    assert "3 gold." in ann.do("value rod")


def test_a_tap_opens_a_group_and_explains_a_skill(game):
    taps = actions(game.hero(), "groups warrior default")
    assert (taps["weaponsmaster"], taps["bash"]) == (("groups weaponsmaster",), ("help bash",))


def test_nobody_knows_what_the_tables_lack(game):
    assert game.rules.proficiency(game.hero().player, "knitting") == 0
