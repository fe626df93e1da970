"""The circle rules as they are typed."""

import pytest

from mudserv.app.problem import OperatorError
from mudserv.engine.content.terms import Condition, Position, Slot, Stat
from mudserv.engine.content.zone import Shop
from mudserv.game.characters import vitals
from mudserv.game.characters.affects import seconds_left
from mudserv.game.characters.progress import gain_experience
from mudserv.game.characters.skills import Training, proficiency
from mudserv.game.combat.damage import damage
from mudserv.game.combat.death import kill
from mudserv.game.followers.pets import purge
from mudserv.game.magic.book import Book
from mudserv.game.magic.casting import cast_freely
from mudserv.game.ruleset import formulas
from mudserv.rules.circle.specials import caster
from tests.support.tables import HOUR
from tests.support.yard import HOME, LANE, ZONE, Yard, now

PIKE = {"kind": "weapon", "slots": ["wield"], "weapon": {"damage": "5", "attack": "pierce"}}


@pytest.fixture
def game():
    return Yard(rule_set="tbamud")


def adept(game, class_name="warrior", level=1, name="Ann", **stats):
    """With average attributes, bare hands, and every skill and spell."""
    seat = game.hero(name, class_name, level)
    player = seat.player
    for item in (*player.worn, *player.items):
        game.world.destroy(item)
    player.base |= dict.fromkeys(game.world.terms.attributes, 13) | {Stat.STRENGTH_PERCENT: 0}
    player.base |= {
        Stat(name): value for name, value in ({"health": 200, "mana": 900} | stats).items()
    }
    player.facet(Training).learned = dict.fromkeys(game.world.part(Book).all, 95)
    game.world.refresh(player)
    game.turn(vitals.restore, game.world, player)
    return seat


def dummy(game, **fields):
    usual = {"health": "100", "damage": "1", "armor": 0, "hitroll": 0, "experience": 300}
    return game.beast(**usual | fields)


def test_a_spell_needs_its_level_and_then_a_session(game):
    ann = game.hero(class_name="cleric", level=15)
    ann.player.base[Stat.INTELLIGENCE] = 18
    game.beast("master", behaviors=["trainer"])
    assert ann.do("practice heal") == "You will learn heal at level 16."
    assert "with a trainer first" in ann.do("cast 'cure light'")
    assert ann.do("practice cure light").endswith("50%.")
    assert ann.do("practice cure light").endswith("95%.")
    assert "no further" in ann.do("practice cure light")
    assert ann.do("train") == "There is nothing that you can train."
    ann.player.experience = formulas(game.world).experience_for(ann.player, 16) - 1
    game.turn(gain_experience, game.world, ann.player, 1)
    assert "You can now practice heal." in ann.read()


def test_a_thief_begins_with_a_little_of_each_trick_and_the_best_throw_in_dexterity(game):
    thief = game.join("Ann", "thief").player
    assert [proficiency(game.world, thief, each) for each in ("steal", "hide", "kick")] == [
        15,
        5,
        0,
    ]
    assert thief.base[Stat.DEXTERITY] == max(
        thief.base[each] for each in game.world.terms.attributes
    )


@pytest.mark.parametrize(("level", "cost"), [(16, 60), (18, 54), (30, 40)])
def test_a_spell_gets_cheaper_with_each_level(game, level, cost):
    ann = adept(game, "cleric", level)
    ann.do("cast heal")
    assert ann.player.mana == 900 - cost


def test_one_reward_can_bring_several_levels_and_none_refills(game):
    ann = adept(game)
    game.hurt(ann.player, 5)
    game.turn(gain_experience, game.world, ann.player, 10**6)
    assert (ann.player.level, ann.player.experience, ann.player.health) == (7, 100_001, 5)


def test_harm_teaches_and_flight_unteaches(game):
    ann, rat = adept(game), dummy(game, level=3)
    game.turn(damage, game.world, rat, 10, "bash", ann.player)
    assert ann.player.experience == 31
    game.turn(damage, game.world, ann.player, 9, "bash", rat)
    assert formulas(game.world).kill_rewards(rat, [ann.player]) == [103 + 25]
    assert formulas(game.world).kill_rewards(rat, [ann.player] * 2) == [52, 52]
    assert "You have lost 30 experience." in now(ann, "flee")
    assert ann.player.room.id == LANE


def test_death_takes_half_and_leaves_the_level(game):
    ann = adept(game, level=10)
    game.turn(damage, game.world, ann.player, 100)
    game.turn(damage, game.world, ann.player, 100)
    assert (ann.player.health, ann.player.position) == (0, Position.STUNNED)
    game.turn(damage, game.world, ann.player, 11)
    player = ann.player
    assert (player.level, player.experience, player.health, player.room.id) == (
        10,
        250_000,
        1,
        HOME,
    )
    assert player.position == Position.STANDING


@pytest.mark.parametrize(
    ("health", "words", "later"),
    [(-2, "senseless", 6), (-3, "draining away", -4), (-6, "mortal", -8)],
)
def test_the_fallen_recover_or_bleed_by_how_low_they_lie(game, health, words, later):
    ann, rat = adept(game, health=20), dummy(game, hitroll=-50)
    game.turn(damage, game.world, ann.player, 20 - health, "bash", rat)
    assert words in ann.read() and ann.player.opponent is None
    game.turn(game.world.place, rat, game.world.rooms[LANE])
    game.wait(HOUR + 1)
    assert ann.player.health == (later if later < 0 else 11)
    assert ("You come round." in ann.read()) == (later > 0) == ann.player.awake


def test_the_dying_bleed_to_death_unless_bandaged(game):
    ann, rat, cat = adept(game), dummy(game), game.beast("cat", health="100")
    for each in (rat, cat):
        game.turn(damage, game.world, each, 100)
    assert ann.do("bandage rat") == "Bandages help only the dying."
    for each in (rat, cat):
        game.turn(damage, game.world, each, 9)
    ann.do("bandage rat")
    game.wait(HOUR + 1)
    assert rat.health > 0 and not cat.present


@pytest.mark.parametrize(("position", "harm"), [("standing", 5), ("resting", 5), ("sleeping", 10)])
def test_a_sleeper_takes_double_and_everyone_springs_up(game, position, harm):
    ann, rat = adept(game, hitroll=20), dummy(game, position=position)
    game.thing("pike", ann.player, Slot.WIELD, **PIKE)
    ann.do("kill rat")
    assert (100 - rat.health, rat.position) == (harm, Position.STANDING)


@pytest.mark.parametrize(("rule_set", "first"), [("circle", "Your"), ("tbamud", "A rat's")])
def test_in_tbamud_the_nimbler_strikes_first(rule_set, first):
    game = Yard(rule_set=rule_set)
    ann, _ = adept(game), dummy(game, stats={"dexterity": 14})
    assert ann.do("kill rat").startswith(first)


def test_a_backstab_needs_a_point_and_an_unwary_foe(game):
    ann, rat = adept(game, "thief", 14, hitroll=20), dummy(game)
    club = game.thing("club", ann.player, Slot.WIELD, **PIKE | {"weapon": {"damage": "5"}})
    assert ann.do("backstab rat") == "That takes a weapon that pierces."
    game.world.destroy(club)
    game.thing("pike", ann.player, Slot.WIELD, **PIKE)
    ann.do("backstab rat")
    bob, cat = adept(game, "thief", 14, "Bob"), game.beast("cat", health="50", flags=["aware"])
    game.thing("spear", bob.player, Slot.WIELD, **PIKE)
    bob.do("backstab cat")
    assert (rat.health, cat.health, cat.opponent) == (80, 50, bob.player)


@pytest.mark.parametrize("flags", [[], ["no_bash"]])
def test_a_bash_floors_one_of_the_two(game, flags):
    ann, rat = adept(game), dummy(game, flags=flags)
    game.thing("pike", ann.player, Slot.WIELD, **PIKE)
    ann.do("bash rat")
    assert [each.position == Position.SITTING for each in (ann.player, rat)] == [
        bool(flags),
        not flags,
    ]


def test_a_whirlwind_strikes_until_nobody_is_left(game):
    ann, rat = adept(game, hitroll=20, damroll=30), dummy(game)
    ann.do("whirlwind")
    assert "already" in now(ann, "whirlwind")
    game.wait(8)
    assert not rat.present and "You come to a halt." in ann.read()


def test_a_pocket_gives_up_to_a_tenth_and_no_more_than_the_limit(game):
    ann, _ = adept(game, "thief"), dummy(game, gold="1000000")
    before = ann.player.gold
    ann.do("steal coins rat")
    assert ann.player.gold - before == 1782


def test_armor_lasts_longer_and_strength_adds_up_to_18_100(game):
    ann = adept(game, "mage", 20, strength=17)
    for spell in ("armor", "armor", *["strength"] * 6):
        now(ann, f"cast {spell}")
    assert (ann.player.stat(Stat.ARMOR), seconds_left(game.world, ann.player, "armor")) == (
        20,
        49 * HOUR,
    )
    assert formulas(game.world).heaviest_weapon(ann.player) == 30
    assert "no stronger" in now(ann, "cast strength")


def test_a_weapon_is_cursed_uncursed_and_enchanted(game):
    ann = adept(game, "mage", 19)
    ann.player.alignment = 500
    pike = game.thing("pike", ann.player, **PIKE | {"weapon": {"damage": "2d6"}})
    for _ in range(2):
        now(ann, "cast curse pike")
    assert (pike.proto.weapon.damage, pike.proto.flags) == ("2d5", {"no_drop"})
    now(ann, "cast 'remove curse' pike")
    now(ann, "cast 'enchant weapon' pike")
    assert (pike.proto.weapon.damage, pike.proto.flags) == ("2d6", {"magic", "anti_evil"})
    assert pike.proto.modifiers == {"hitroll": 2, "damroll": 1}
    assert "nothing special" in now(ann, "cast 'enchant weapon' pike")


def test_dispel_evil_turns_on_an_evil_caster_and_spares_the_good(game):
    ann, rat = adept(game, "cleric", 14), dummy(game, alignment=900)
    assert "shields" in ann.do("cast 'dispel evil' rat")
    ann.player.alignment = -900
    now(ann, "cast 'dispel evil' rat")
    assert (rat.health, ann.player.health) == (100, 100)


def test_servants_and_food_are_the_worlds_own():
    spells = """
        clone.effects = [
          { effect = "call_up", mob = 1, keyword = "clone", likeness = true, uses_up = 1 }
        ]
        "create food".effects = [{ effect = "provide", item = 1 }]"""
    game = Yard(rule_set="tbamud", rules={"spells": spells})
    ann = adept(game, "mage", 30)
    assert "Nothing seems" in now(ann, "cast clone") and "Nothing seems" in now(
        ann, "cast 'create food'"
    )
    game.beast("clone", room=HOME)
    game.thing("bun", game.world.rooms[HOME], kind="food", food={"hours": 24})
    assert "You lack" in now(ann, "cast clone")
    now(ann, "cast 'create food'")
    now(ann, "cast clone")
    assert ([each.name for each in ann.player.followers], ann.player.items) == (
        ["Ann's double"],
        {},
    )


def test_every_spell_can_be_cast_and_none_is_another(game):
    ann, book = adept(game, "mage", 30), game.world.part(Book).all
    spells = [each for each in book.values() if not each.is_skill]
    assert (len(spells), len({repr((each.aim, each.effects)) for each in spells})) == (52, 52)
    game.thing("pike", ann.player, **PIKE)
    for spell in spells:
        rat = dummy(game, room=ann.player.room.id)
        ann.player.mana = 900
        target = "rat" if spell.aim.hostile else "pike" if spell.aim == "item" else ""
        assert now(ann, f"cast '{spell.name}' {target}")
        game.turn(purge, game.world, rat)


@pytest.mark.parametrize(
    ("behavior", "level", "words"), [("caster", 8, "burning hands"), ("poisoner", 1, "fangs")]
)
def test_what_special_mobs_do(game, behavior, level, words):
    ann, _ = adept(game), dummy(game, level=level, behaviors=[behavior])
    ann.do("kill rat")
    game.dice.luck = 0.15
    game.wait(3)
    assert words in ann.read()


def test_an_item_casts_against_the_save_for_rods(game):
    ann, rat = adept(game), dummy(game, stats={"save_rod": 90})
    game.turn(lambda: cast_freely(game.world, ann.player, "blindness", rat, from_item=True))
    assert Condition.BLIND not in rat.conditions
    game.turn(cast_freely, game.world, ann.player, "blindness", rat)
    assert Condition.BLIND in rat.conditions


@pytest.mark.parametrize(
    ("charisma", "asked", "offered"), [(11, 115, 15), (18, 103, 16), (4, 126, 13)]
)
def test_prices_move_with_charisma(game, charisma, asked, offered):
    ann, rules = adept(game, charisma=charisma), formulas(game.world)
    shop, ware = Shop(id=1, markup=1.15, offer=0.15), game.thing("hat", ann.player, cost=100).proto
    prices = rules.asking_price(shop, ware, ann.player), rules.offer(shop, ware, ann.player, 3)
    assert prices == (asked, offered)


def test_what_can_be_carried_and_what_a_step_costs(game):
    ann, rules = adept(game, level=4), formulas(game.world)
    game.thing("pike", ann.player, Slot.WIELD, weight=7, **PIKE)
    limits = [each(ann.player) for each in (rules.max_items, rules.max_weight, rules.max_pets)]
    moves = ann.player.moves
    ann.do("north")
    assert (limits, moves - ann.player.moves) == ([13, 147, 3], 1)


def test_age_and_hunger_change_recovery(game):
    ann, rules = adept(game, age=28), formulas(game.world)
    assert rules.recovery(ann.player)[Stat.HEALTH] == 32
    game.wait(25 * HOUR)
    assert rules.recovery(ann.player)[Stat.HEALTH] == 8


def test_score_gives_the_old_figures(game):
    ann, bob = adept(game, dexterity=18, strength=20, armor=30), adept(game, name="Bob")
    score = ann.do("score")
    assert all(each in score for each in ("Armor class 30/10", "strength 18/20", "Age 17"))
    assert "18/" not in bob.do("score")


def test_a_mobs_figures(game):
    rules, ann = formulas(game.world), adept(game).player
    rat = dummy(game, level=7, damage="9d9+2", stats={"strength": 22}, experience=None)
    game.thing("pike", rat, Slot.WIELD, **PIKE)
    ann.gold = 10**6
    assert rules.blow_damage(rat, ann, 1) == 10 + 2 + 5
    assert rules.recovery(rat)[Stat.HEALTH] == 7
    assert rules.stolen_coins(rat, ann) > 1782
    assert rules.kill_rewards(rat, [ann])[0] > 1


def test_the_helpless_are_always_hit_and_the_dying_thrice_as_hard(game):
    rules, ann = formulas(game.world), adept(game, dexterity=3).player
    rat = dummy(game, armor=200)
    game.thing("pike", ann, Slot.WIELD, **PIKE)
    game.turn(damage, game.world, rat, 100)
    game.turn(damage, game.world, rat, 6)
    assert rules.hits(ann, rat) and rules.strikes_first(ann, rat)
    assert rules.blow_damage(ann, rat, 1) == 15


def test_only_those_whom_the_rules_name_linger():
    game = Yard(rule_set="circle", rules={"combat": 'death.lingering = ["player"]'})
    ann, rat = adept(game, health=100).player, dummy(game)
    for each in (ann, rat):
        game.turn(damage, game.world, each, 100)
    assert (ann.position, rat.present) == (Position.STUNNED, False)


def test_the_chances_of_spells_and_skills(game):
    rules, ann = formulas(game.world), adept(game, dexterity=18).player
    chances = [rules.success_percent(ann, each, None) for each in ("armor", "sneak", "whirlwind")]
    assert chances == pytest.approx([9600 / 102, 105 / 1.01, 100])


def test_a_warriors_18_has_a_percentage(game):
    game.dice.luck = 0.99
    warrior, mage = game.join("Ann", "warrior").player, game.join("Bob", "mage").player
    assert warrior.stat(Stat.STRENGTH_PERCENT) > mage.stat(Stat.STRENGTH_PERCENT) == 0


@pytest.mark.parametrize(("years", "health"), [(-5, 8), (70, 4)])
def test_children_and_the_old_recover_slowly(game, years, health):
    assert formulas(game.world).recovery(adept(game, age=years).player)[Stat.HEALTH] == health


def test_a_death_trap_costs_no_experience():
    zone = ZONE.replace('name = "Lane",', 'name = "Lane", flags = ["death_trap"],')
    ann = adept(Yard(zone, rule_set="circle"), level=5)
    ann.do("north")
    assert (ann.player.room.id, ann.player.experience) == (HOME, 16_000)


def test_a_keepers_charm_raises_prices(game):
    ann, keeper = adept(game, charisma=11).player, dummy(game, stats={"charisma": 25})
    shop, ware = Shop(id=1, markup=1, keeper=keeper.proto.id), game.thing("hat", ann, cost=100)
    assert formulas(game.world).asking_price(shop, ware.proto, ann) == 120


def test_the_dead_are_raised_from_a_corpse():
    raising = '{ effect = "call_up", mob = 1, keyword = "rat", from_corpse = true, percent = 50 }'
    game = Yard(rule_set="circle", rules={"spells": f'"animate dead".effects = [{raising}]'})
    ann, rat = adept(game, "mage"), dummy(game)
    assert "needs the corpse" in now(ann, "cast animate dead")
    game.turn(kill, game.world, rat)
    game.dice.luck = 0.6
    assert "Nothing seems" in now(ann, "cast animate dead")
    game.dice.luck = 0.4
    assert "rises to serve" in now(ann, "cast animate dead")
    assert not ann.player.room.items


def test_an_evil_caster_drains_energy(game):
    ann, _ = adept(game, level=5), dummy(game, level=13, alignment=-900, behaviors=["caster"])
    ann.do("kill rat")
    game.dice.luck = 0.05
    game.wait(3)
    assert "energy drain" in ann.read()


def test_a_skilled_whirlwind_goes_on_for_more_turns(game):
    ann, _ = adept(game), dummy(game, health="9000")
    ann.do("whirlwind")
    game.wait(8)
    assert "You come to a halt." not in ann.read()


def test_a_curse_keeps_a_weapons_bonus(game):
    ann = adept(game, "mage", 19)
    pike = game.thing("pike", ann.player, **PIKE | {"weapon": {"damage": "2d6+3"}})
    now(ann, "cast curse pike")
    assert pike.proto.weapon.damage == "2d5+3"


def test_no_food_is_made_for_one_who_could_not_carry_it():
    spells = '"create food".effects = [{ effect = "provide", item = 1 }]'
    game = Yard(rule_set="tbamud", rules={"spells": spells})
    game.thing("bun", game.world.rooms[HOME], kind="food", weight=9000)
    assert "You could not carry it." in adept(game, "cleric", 30).do("cast 'create food'")


def test_a_caster_may_throw_its_spell_at_any_attacker(game):
    ann, bob = adept(game), adept(game, name="Bob")
    witch = dummy(game, level=5, health="9000", behaviors=["caster"])
    ann.do("kill rat"), bob.do("kill rat")
    rolls = iter([0.9, 0.1])
    game.dice.random = lambda: next(rolls, 0.1)
    game.turn(caster.handler, game.world, witch)
    assert witch.opponent is ann.player and "on you" in bob.read()


def test_a_charming_keeper_asks_more(game):
    ann, keeper = adept(game), dummy(game, stats={"charisma": 20})
    ware = game.thing("pike", ann.player, cost=1000).proto
    shops = Shop(id=1, keeper=keeper.proto.id), Shop(id=2)
    dear, usual = (formulas(game.world).asking_price(each, ware, ann.player) for each in shops)
    assert dear > usual


def test_a_mob_is_as_skilled_as_its_prototype_says(game):
    rat = dummy(game, skills=["kick"])
    assert proficiency(game.world, rat, "kick") > proficiency(game.world, rat, "bash") == 0


def test_the_ordinary_class_must_be_one_of_the_classes():
    with pytest.raises(OperatorError, match=r"there is no \[classes.bard\]"):
        Yard(rule_set="circle", rules={"circle": 'ordinary_class = "bard"'})
