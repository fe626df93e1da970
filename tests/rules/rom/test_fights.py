"""Blows, skills, weapons' brands and what mobs do."""

import pytest

from mudserv.engine.content.terms import Condition, DamageType, ItemFlag, Slot, Stat
from mudserv.game.characters.affects import seconds_left
from mudserv.game.combat.death import kill
from mudserv.game.combat.fleeing import flee
from mudserv.game.combat.melee import land_blow, manner_of
from mudserv.game.fights.engagement import join_battle
from mudserv.game.fights.events import FightRound
from mudserv.rules.rom import elements
from mudserv.rules.rom.elements import unleash_brands
from tests.support.yard import LANE, YARD, now


def arm(game, one, damage="1d1+9", level=0, **weapon):
    weapon = {"damage": damage, "skill": "sword", "damage_type": "slash"} | weapon
    return game.thing("blade", one, Slot.WIELD, kind="weapon", level=level, weapon=weapon)


def blow(game, attacker, victim):
    before = victim.health
    game.turn(land_blow, game.world, attacker, victim)
    return before - victim.health


def least_roll(game, attacker, victim):
    """The least roll from 0 to 19 that hits."""
    for roll in range(20):
        game.dice.luck = (roll + 0.5) / 20
        if game.rules.hits(attacker, victim):
            game.dice.luck = 0.4
            return roll
    return None


@pytest.mark.parametrize(
    ("fields", "needed"),
    [
        ({}, 11),
        ({"level": 16, "flags": ["warrior"], "hitroll": 8}, 4),
        ({"level": 16, "flags": ["mage"], "hitroll": 8}, 13),
        ({"level": 16, "flags": ["mage"], "hitroll": 11}, 11),
        ({"level": 16, "flags": ["mage"], "conditions": ["blind"]}, 17),
        ({"level": 60}, 1),
    ],
)
def test_thac0_goes_by_level_class_and_hitroll(game, fields, needed):
    victim = game.beast("ox", armor=100 if fields else 0)
    assert least_roll(game, game.beast(**fields), victim) == needed


def test_very_good_armor_counts_a_fifth_and_the_best_roll_always_hits(game):
    attacker = game.beast(level=60, flags=["warrior"])
    assert game.rules.thac0(attacker) == -19
    assert least_roll(game, attacker, game.beast("ox", armor=600)) == 3
    assert least_roll(game, game.beast("flea"), game.beast("wall", armor=600)) == 19


def test_there_are_four_armor_classes(game):
    seat = game.hero()
    ann = seat.player
    values = {"pierce": 30, "bash": 20, "slash": 40, "exotic": 0}
    game.thing("mail", ann, Slot.BODY, modifiers={"armor": 35}, protection=values)
    harms = (DamageType.PIERCE, DamageType.BASH, DamageType.SLASH, DamageType.FIRE)
    assert [game.rules.armor_class(ann, each) for each in harms] == [65, 75, 55, 95]
    assert "AC pierce 65" in seat.do("score")
    ox = game.beast("ox", armor=30, protection=values)
    assert [game.rules.armor_class(ox, each) for each in harms] == [70, 80, 60, 100]


def test_a_mob_that_names_no_attack_has_one_of_three(game):
    mobs = [game.beast(attack="hit") for _ in range(3)]
    assert {manner_of(game.world, mob)[1] for mob in mobs} == {"slash", "bash", "pierce"}
    assert manner_of(game.world, game.beast(attack="hit", damage_type="fire")) == ("blow", "fire")


@pytest.mark.parametrize(
    ("fields", "luck", "blows"),
    [
        ({}, 0, 1),
        ({"attacks": 3}, 0, 3),
        ({"flags": ["fast"]}, 0.4, 2),
        ({"flags": ["fast"], "conditions": ["haste"]}, 0.4, 2),
        ({"flags": ["fast"], "conditions": ["slow"]}, 0.4, 1),
        ({"flags": ["thief"]}, 0.1, 2),
        ({"flags": ["warrior"]}, 0.1, 3),
        ({"flags": ["warrior"]}, 0.4, 2),
        ({"flags": ["warrior"], "conditions": ["slow"]}, 0.1, 2),
        ({"flags": ["warrior"], "conditions": ["slow"]}, 0.4, 1),
    ],
)
def test_attacks_a_round(game, fields, luck, blows):
    mob = game.beast(level=40, **fields)
    game.dice.luck = luck
    assert game.rules.attacks(mob) == blows


def test_each_defense_needs_its_means(game):
    ann = game.hero(level=20, knows=["parry", "shield block"]).player
    rat, dancer = game.beast(level=20), game.beast("cat", level=45, skills=["parry"])
    game.dice.luck = 0.2
    assert game.rules.defense(rat, ann) is None
    game.thing("shield", ann, Slot.SHIELD)
    assert game.rules.defense(rat, ann) == "shield block"
    arm(game, ann)
    assert game.rules.defense(rat, ann) == "parry"
    assert game.rules.defense(dancer, ann) == "parry"
    assert game.rules.defense(dancer, dancer) == "parry"
    ann.health = 0
    assert game.rules.defense(rat, ann) is None
    ann.health, game.dice.luck = 1, 0.3
    assert game.rules.defense(dancer, ann) is None
    assert game.rules.defense(dancer, dancer) is None


def test_what_makes_a_blow_harder(game):
    ann, rat = game.hero(knows=["sword"]).player, game.beast()
    sword = arm(game, ann)
    assert blow(game, ann, game.beast("cat", position="sleeping")) == 28
    assert blow(game, ann, rat) == 15
    game.thing("shield", ann, Slot.SHIELD)
    assert blow(game, ann, rat) == 14
    game.turn(game.world.destroy, sword)
    arm(game, ann, sharp=True)
    game.dice.luck = 0.1
    assert blow(game, ann, rat) == 28
    bob = game.hero("Bob", knows=["enhanced damage", "sword"]).player
    arm(game, bob, skill="")
    game.dice.luck = 0.9
    assert blow(game, bob, rat) == 21


def test_a_mob_strikes_with_its_weapon_if_it_has_one(game):
    rat, ox = game.beast(level=32, damage="2d1+5"), game.beast("ox")
    assert blow(game, rat, ox) == 2 + 5 + 4
    arm(game, rat)
    assert blow(game, rat, ox) == 13 + 5 + 4
    assert blow(game, game.beast("imp", level=10, damage=None), ox) == 9


@pytest.mark.parametrize(
    ("fields", "amount", "taken"),
    [
        ({}, 35, 35),
        ({}, 55, 45),
        ({}, 205, 100),
        ({"conditions": ["sanctuary"]}, 21, 10),
        ({"conditions": ["sanctuary"]}, 1, 1),
        ({"conditions": ["protect_evil"]}, 20, 15),
        ({"conditions": ["protect_good"]}, 20, 20),
        ({"resistances": {"fire": 33}}, 30, 20),
        ({"resistances": {"fire": -50}}, 30, 45),
        ({"resistances": {"fire": 100}}, 30, 0),
    ],
)
def test_what_is_left_of_harm(game, fields, amount, taken):
    imp = game.beast("imp", alignment=-900)
    assert game.rules.damage_taken(game.beast(**fields), amount, DamageType.FIRE, imp) == taken


@pytest.mark.parametrize(
    ("fields", "percent"),
    [
        ({}, 49),
        ({"level": 12}, 59),
        ({"level": 40}, 94),
        ({"stats": {"saves": 3}}, 55),
        ({"conditions": ["berserk"]}, 54),
        ({"conditions": ["protect_evil"]}, 51),
        ({"resistances": {"fire": 33}}, 51),
        ({"resistances": {"fire": 100}}, 100),
        ({"resistances": {"cold": 100}}, 49),
    ],
)
def test_the_saving_throw(game, fields, percent):
    assert saving_percent(game, game.beast(**{"level": 10} | fields)) == percent


def saving_percent(game, victim):
    saved = 0
    for roll in range(100):
        game.dice.luck = (roll + 0.5) / 100
        saved += game.rules.saves(victim, "fireball", 10, False)
    return saved


def test_casters_save_less_often(game):
    assert saving_percent(game, game.hero("Ann", "mage", 10).player) == 44


def test_bash_dazes_and_a_miss_leaves_its_user_open(game):
    ann, rat = game.hero(level=10, knows=["bash"]), game.beast(level=10, skills=["dodge"])
    ann.do("bash rat")
    assert (seconds_left(game.world, rat, "dazed"), rat.health) == (9, 995)
    assert (game.rules.proficiency(rat, "dodge"), game.rules.proficiency(rat, "heal")) == (13, 30)
    giant = game.beast("giant", level=30, size="giant", damage="10d1")
    assert "go sprawling" in now(ann, "bash giant")
    assert ann.player.busy_until == game.world.clock() + 9
    assert [blow(game, giant, ann.player) for _ in range(2)] == [21, 16]


@pytest.mark.parametrize(
    ("skill", "percent"),
    [("bash", 76), ("trip", 55), ("dirt kicking", 31), ("disarm", 58), ("steal", 50)],
)
def test_the_chance_of_each_skill(game, skill, percent):
    ann = game.hero(level=20, knows=[skill, "sword"]).player
    ann.class_name = "thief" if skill == "steal" else "warrior"
    foe = game.beast(level=20, flags=["fast"] * (skill != "bash"), size="large")
    arm(game, ann)
    arm(game, foe)
    assert game.rules.success_percent(ann, skill, foe) == percent


def test_backstab_is_hardest_with_a_dagger_and_twice_with_haste(game):
    ann = game.hero("Ann", "thief", 24, knows=["backstab", "dagger", "sword"])
    for skill, haste, taken in (("sword", False, 43), ("dagger", False, 50), ("dagger", True, 100)):
        rat, blade = game.beast(), arm(game, ann.player, skill=skill)
        if haste:
            game.cast(ann, "haste")
        now(ann, "backstab rat")
        assert 1000 - rat.health == taken
        game.turn(game.world.destroy, blade)
        game.turn(kill, game.world, rat)
    arm(game, ann.player)
    game.hurt(game.beast(), 300)
    assert "on guard" in now(ann, "backstab rat")
    game.beast("wall", armor=900)
    assert "glances off" in now(ann, "backstab wall")


def test_a_disarmed_player_drops_the_weapon_and_a_mob_pockets_it(game):
    ann, rat = game.hero(level=30, knows=["disarm", "sword"]), game.beast(level=1)
    own = arm(game, ann.player)
    assert "not fighting" in ann.do("disarm rat")
    game.turn(join_battle, game.world, ann.player, rat)
    assert "has no weapon" in ann.do("disarm")
    theirs = arm(game, rat)
    ann.do("disarm")
    assert list(rat.items) == [theirs]
    game.turn(lambda: game.world.alter(own, flags=frozenset({ItemFlag.NO_REMOVE})))
    game.cast(rat, "disarm", ann.player)
    assert own.slot
    game.turn(lambda: game.world.alter(own, flags=frozenset()))
    game.cast(rat, "disarm", ann.player)
    assert own.holder is ann.player.room


def test_berserk_costs_less_when_it_fails(game):
    ann = game.hero(level=20, knows=["berserk"])
    player = ann.player
    player.mana, player.moves, game.dice.luck = 80, 100, 0.9
    assert "will not come" in now(ann, "berserk")
    assert (player.mana, player.moves) == (55, 50)
    player.health = 1
    now(ann, "berserk")
    assert (player.mana, player.moves, player.health, player.stat(Stat.DAMROLL)) == (5, 25, 41, 4)


def test_fleeing_needs_exits_and_a_clear_head_and_costs_experience(game):
    ann, rat = game.hero(level=5), game.beast()
    game.turn(join_battle, game.world, ann.player, rat)
    game.dice.luck = 0.7
    assert "cannot get away" in now(ann, "flee")
    game.dice.luck = 0.4
    game.turn(elements.daze, game.world, ann.player, 1)
    assert "cannot get away" in now(ann, "flee")
    game.wait(1.1)
    assert "costs you 10 experience" in now(ann, "flee")
    assert (ann.player.room.id, ann.player.experience) == (LANE, 4990)
    thief = game.hero("Bob", "thief", 30)
    game.turn(join_battle, game.world, thief.player, rat)
    assert "name unharmed" in now(thief, "flee")


def test_recall_leaves_a_fight_at_a_price(game):
    ann = game.hero(level=5)
    game.turn(join_battle, game.world, ann.player, game.beast())
    game.dice.luck, ann.player.moves = 0.3, 80
    assert "cannot get away" in ann.do("recall")
    game.dice.luck = 0.4
    assert "costs you 25 experience" in ann.do("recall")
    assert (ann.player.opponent, ann.player.moves) == (None, 40)


@pytest.mark.parametrize(
    ("brand", "extra", "affect"),
    [
        ("fire", 3, "fire breath"),
        ("cold", 3, "chill touch"),
        ("lightning", 3, "dazed"),
        ("poison", 0, "poison"),
        ("negative", 3, None),
    ],
)
def test_each_brand_has_its_effect(game, brand, extra, affect):
    ann, rat = game.hero(knows=["sword"]).player, game.beast(level=0, stats={"saves": -10})
    arm(game, ann, level=20, brands=[brand])
    ann.health = 10
    assert blow(game, ann, rat) == 15 + extra
    assert list(rat.affects) == [affect] * bool(affect)
    assert (ann.health, ann.alignment) == ((10, 0) if affect else (11, -1))
    warded = game.beast("ox", level=50)
    blow(game, ann, warded)
    assert not warded.affects
    assert blow(game, ann, game.beast("ghost", resistances={"slash": 100})) == 0


def test_a_coat_of_venom_wears_off_with_use(game):
    ann, rat = game.hero("Ann", "thief", 20, knows=["envenom"]), game.beast()
    for name, weapon in (
        ("club", {}),
        ("razor", {"sharp": True}),
        ("dirk", {"damage_type": "pierce"}),
    ):
        dirk = game.thing(name, ann.player, kind="weapon", weapon={"damage": "1d4"} | weapon)
    assert "needs an edge" in now(ann, "envenom club")
    assert "Nothing seems" in now(ann, "envenom razor")
    assert "glistens" in now(ann, "envenom dirk")
    game.turn(game.world.move, dirk, ann.player, Slot.WIELD)
    blow(game, ann.player, rat)
    assert dirk.proto.weapon.brands == ("poison",)
    for _ in range(8):
        blow(game, ann.player, rat)
    assert dirk.proto.weapon.brands == ()


def test_the_elements_spoil_what_is_carried(game):
    ann = game.hero().player
    sack = game.thing("sack", ann, kind="container", container={"capacity": 9})
    stone, scroll = game.thing("stone", sack), game.thing("scroll", sack, kind="scroll")
    safe = game.thing("tome", ann, kind="scroll", flags=["burn_proof"])
    old = game.thing("relic", ann, kind="scroll", level=40)
    mail = game.thing("mail", ann, Slot.BODY, kind="armor", modifiers={"armor": 5})
    bread = game.thing("bread", ann, kind="food", food={"hours": 1})
    wafer = game.thing("wafer", ann, kind="food", food={"hours": 1}, flags=["blessed"])
    for game.dice.luck, spoiled in ((0.1, False), (0.25, True)):
        game.turn(elements.afflict, game.world, ann, DamageType.ACID, 50, 400)
        assert [sack.present, scroll.present] == [not spoiled] * 2
    assert (stone.holder.id, safe.present, old.present) == (YARD, True, True)
    assert mail.proto.modifiers == {Stat.ARMOR: 4}
    game.turn(elements.afflict, game.world, ann, DamageType.POISON, 50, 400)
    assert (bread.proto.food.poisoned, wafer.proto.food.poisoned) == (True, False)


def test_no_breath_burns_a_players_corpse(game):
    game.turn(kill, game.world, game.hero().player)
    game.turn(kill, game.world, game.beast())
    room, game.dice.luck = game.world.rooms[YARD], 0.25
    game.turn(elements.ravage, game.world, room.items, DamageType.ACID, 50, 400)
    assert [item.name for item in room.items] == ["the corpse of Ann"]


def a_round(game, mob, seat):
    seat.read()
    game.turn(join_battle, game.world, mob, seat.player)
    game.turn(game.world.emit, FightRound(mob, seat.player))
    return seat.read()


def test_a_mob_has_one_chance_in_nine_of_each_move(game):
    ann, rat = game.hero(level=30), game.beast(level=30, skills=["kick"])
    assert "kick" in a_round(game, rat, ann)
    assert not a_round(game, rat, ann)
    rat.busy_until, game.dice.luck = 0, 0.5
    assert not a_round(game, rat, ann)
    game.dice.luck = 0.3
    arm(game, ann.player)
    soldier = game.beast("soldier", level=50, flags=["warrior"])
    assert not a_round(game, soldier, ann)
    arm(game, soldier)
    assert "disarmed" in a_round(game, soldier, ann)


@pytest.mark.parametrize(
    ("fields", "luck", "told"),
    [
        ({"behaviors": ["caster"], "level": 2}, 0.2, "casts blindness on you"),
        ({"behaviors": ["caster"], "level": 2}, 0.3, ""),
        ({"behaviors": ["caster"], "level": 20}, 0.2, "casts teleport on you"),
        ({"behaviors": ["cleric"], "level": 30}, 0.15, "earthquake"),
        ({"behaviors": ["breath_fire"]}, 0.1, "fire breath"),
        ({"behaviors": ["breath_fire"]}, 0.2, ""),
        ({"behaviors": ["breath_gas"]}, 0.7, "gas breath"),
        ({"behaviors": ["breath_gas"]}, 0.8, ""),
        ({"behaviors": ["poisoner"], "level": 30}, 0.5, "casts poison"),
        ({"behaviors": ["poisoner"], "level": 20}, 0.5, ""),
        ({"skills": ["high explosive"]}, 0.2, "shell"),
        ({"skills": ["armor"]}, 0.2, "A rat is warded"),
    ],
)
def test_what_mobs_cast(game, fields, luck, told):
    ann, mob = game.hero(level=40), game.beast(health="10", **fields)
    game.dice.luck = luck
    seen = a_round(game, mob, ann)
    assert told in seen
    assert bool(seen) == bool(told)


def test_an_invisible_mob_shows_itself_by_fighting(game):
    ann, ghost = game.hero(), game.beast(conditions=["invisible"])
    a_round(game, ghost, ann)
    assert Condition.INVISIBLE not in ghost.conditions


def test_a_kill_moves_alignment_and_gear_that_minds_falls_off(game):
    ann = game.hero(level=5)
    ann.player.alignment = -340
    halo = game.thing("halo", ann.player, Slot.HEAD, flags=["anti_evil"])
    game.turn(kill, game.world, game.beast(level=5, alignment=1000, flags=["no_align"]), ann.player)
    assert (ann.player.alignment, halo.slot) == (-340, Slot.HEAD)
    game.turn(kill, game.world, game.beast(level=5, alignment=1000), ann.player)
    assert (ann.player.alignment, halo.holder.id) == (-479, YARD)


def test_consider_goes_by_levels_alone(game):
    ann = game.hero(level=20)
    verdicts = {
        15: "no match",
        18: "little trouble",
        21: "fair match",
        24: "hard fight",
        30: "without noticing",
    }
    for level, verdict in verdicts.items():
        game.beast(f"rat{level}", level=level)
        assert verdict in ann.do(f"consider rat{level}")


def test_stealing_takes_a_share_by_level(game):
    ann, rat = game.hero("Ann", "thief", 30).player, game.beast(gold="6000", level=10)
    assert game.rules.stolen_coins(ann, rat) == 1300
    ann.gold = 1000
    assert game.rules.stolen_coins(rat, ann) == 50


def test_a_players_thac0_goes_by_class(game):
    warrior, mage = game.hero(level=32).player, game.hero("Bob", "mage", 32).player
    assert [game.rules.thac0(each) for each in (warrior, mage)] == [-1, 10]


def test_bare_hands_go_by_level_and_a_plain_mob_by_its_weapon(game):
    ann, ox = game.hero("Ann", "mage", 30, knows=["hand to hand"]).player, game.beast("ox")
    assert blow(game, ann, ox) == 13
    imp = game.beast("imp", level=10, damage=None)
    arm(game, imp)
    assert blow(game, imp, ox) == 13


def test_a_killing_blow_lets_no_brand_loose(game):
    ann, rat = game.hero(), game.beast(health="1")
    arm(game, ann.player, brands=["negative"])
    blow(game, ann.player, rat)
    assert ann.player.alignment == 0


def test_a_mobs_earthquake_reaches_all_its_foes(game):
    ann, bob = game.hero(level=40), game.hero("Bob", level=40)
    priest = game.beast(behaviors=["cleric"], level=30)
    game.turn(join_battle, game.world, bob.player, priest)
    game.dice.luck = 0.15
    assert "earthquake" in a_round(game, priest, ann)
    assert all(each.health < each.stat(Stat.HEALTH) for each in (ann.player, bob.player))
    game.turn(flee, game.world, priest)
    assert priest.room.id == LANE


def test_what_else_moves_the_chance_of_a_skill(game):
    ann = game.hero("Ann", "thief", 20, knows=["steal", "dodge", "rescue", "armor"]).player
    odds = game.rules.success_percent
    assert odds(ann, "armor", None) == 100
    assert odds(ann, "steal", game.beast(position="sleeping")) == 110
    assert odds(ann, "steal", game.beast(conditions=["blind"])) == 75
    ogre = game.beast("ogre", level=20, skills=["bash", "disarm"])
    assert odds(ogre, "bash", ann) == -53
    arm(game, ann, skill="exotic")
    assert game.rules.weapon_skill(ann, "exotic") == 60
    assert odds(ogre, "disarm", ann) == 16


def test_a_second_stab_and_a_second_brand_spare_the_dead(game):
    ann, _ = game.hero("Ann", "thief", 24, knows=["backstab", "dagger"]), game.beast(health="5")
    arm(game, ann.player, skill="dagger")
    game.cast(ann, "haste")
    assert now(ann, "backstab rat").count("Your backstab") == 1
    bob, rat = game.hero("Bob"), game.beast(health="1")
    blade = arm(game, bob.player, level=20, brands=["fire", "negative"])
    game.turn(join_battle, game.world, bob.player, rat)
    game.turn(unleash_brands, game.world, bob.player, rat, blade)
    assert not rat.present and bob.player.alignment == 0
