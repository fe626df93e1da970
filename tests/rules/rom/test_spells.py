"""The spells that do more than harm, heal or lie on one target. Those are in `test_measured`."""

from random import Random

import pytest

from mudserv.engine.content.terms import Condition, DamageType, ItemFlag, Position, Slot, Stat
from mudserv.game.characters.affects import remove_affect, seconds_left
from mudserv.game.characters.skills import Training
from mudserv.game.fights.engagement import join_battle, withdraw
from mudserv.game.followers.pets import adopt_pet
from mudserv.game.magic.book import Aim, Book
from mudserv.game.tuning import classes
from mudserv.rules.rom.elements import ravage, run_fever
from tests.support.yard import CHAPEL, HOME, LANE, YARD, ZONE, now


@pytest.fixture
def ann(game):
    return game.hero("Ann", "mage", 30)


def test_every_stock_ability_can_be_used_and_none_repeats_another(game):
    book, ann = game.world.part(Book).all, game.hero(level=50)
    names = {name for each in classes(game.world).values() for name in each.learns}
    assert len(names) == 131
    active = [book[name] for name in sorted(names) if book[name].aim != Aim.PASSIVE]
    assert len({repr((each.effects, each.by_level, each.needs)) for each in active}) == len(active)
    game.beast(health="900000")
    game.thing("blade", ann.player, kind="weapon", weapon={"damage": "1d4"})
    for each in active:
        ann.player.level, ann.player.health, ann.player.mana = 60, 900, 900
        ann.player.facet(Training).learned[each.name] = 100
        target = "blade" if each.aim == Aim.ITEM else "rat" * (each.aim != Aim.SELF)
        game.turn(lambda: game.world.place(ann.player, game.world.rooms[YARD]))
        game.turn(withdraw, game.world, ann.player)
        assert now(ann, f"{each.verb or f'cast {each.name!r}'} {target}"), each.name


def test_a_spell_ends_on_the_tick_and_is_not_cast_twice(game, ann):
    game.wait(20)
    game.cast(ann, "armor")
    assert seconds_left(game.world, ann.player, "armor") == pytest.approx(24 * 60 + 40)
    game.cast(ann, "armor")
    assert "already at work" in ann.read()


def test_a_failed_attack_spell_starts_the_fight(game, ann):
    rat = game.beast()
    assert "slip away" in ann.do("cast 'magic missile' rat")
    assert rat.opponent is ann.player


def test_poison_adds_up_and_works_once_a_tick_unless_slowed(game, ann):
    rat = game.beast()
    game.cast(rat, "poison", rat, level=20)
    game.cast(rat, "poison", rat, level=40)
    assert (rat.affects["poison"].level, rat.affects["poison"].modifiers) == (
        30,
        {Stat.STRENGTH: -4},
    )
    assert seconds_left(game.world, rat, "poison") == 62 * 60
    game.wait(61)
    assert rat.health == 996
    game.cast(rat, "slow", rat, level=20)
    game.wait(60)
    assert rat.health >= 996


def test_the_plague_spreads_but_not_between_players(game, ann):
    bob, rat = game.hero("Bob"), game.beast(stats={"saves": -20})
    game.cast(ann, "plague", ann.player, level=40)
    ann.player.mana, game.dice.luck = 100, 0.05
    health = ann.player.health
    game.wait(60.5)
    assert (rat.affects["plague"].level, bob.player.affects) == (29, {})
    assert (ann.player.health, ann.player.mana) == (health - 7, 100 - 7 + 1)
    game.wait(60)
    assert "plague" in bob.player.affects


def test_charm_immunity_stops_sleep_and_law_stops_charm(make_game):
    game = make_game(ZONE.replace('name = "Lane"', 'name = "Lane", flags = ["law"]'))
    ann, hassan, rat = (
        game.hero(level=30),
        game.beast("hassan", resistances={"charm": 100}),
        game.beast(),
    )
    game.cast(ann, "sleep", hassan)
    assert "A hassan resists" in ann.read()
    game.cast(ann, "sleep", rat)
    assert rat.position == Position.SLEEPING
    bob, dog = game.hero("Bob", level=30, room=LANE), game.beast("dog", room=LANE)
    game.cast(bob, "charm person", dog)
    assert "law allows no charming" in bob.read()


def test_dispel_magic_can_take_a_mobs_own_sanctuary_but_no_sickness(game, ann):
    rat = game.beast(level=20, conditions=["sanctuary", "haste", "flying"])
    for spell in ("armor", "poison", "sneak"):
        game.cast(rat, spell, rat)
    game.cast(ann, "dispel magic", rat, level=23)
    assert rat.conditions >= {Condition.SANCTUARY, Condition.HASTE}
    assert "armor" not in rat.affects
    game.cast(ann, "dispel magic", rat)
    assert rat.conditions == {Condition.FLYING, Condition.POISONED, Condition.SNEAKING}


def test_a_cure_that_fails_weakens_the_spell(game, ann):
    game.cast(ann, "blindness", ann.player, level=30)
    game.cast(ann, "cure blindness", level=31)
    assert ann.player.affects["blindness"].level == 29
    game.cast(ann, "cure blindness", level=31)
    assert not ann.player.affects


def test_cancellation_is_for_friends(game, ann):
    bob = game.hero("Bob")
    game.cast(bob, "armor")
    game.cast(ann, "cancellation", game.beast())
    game.cast(ann, "cancellation", bob.player)
    told = ann.read()
    assert "takes dispel magic" in told
    assert "not in your group" in told
    game.group(ann, bob)
    game.cast(ann, "cancellation", bob.player)
    assert not bob.player.affects


def test_haste_and_slow_undo_each_other(game, ann):
    game.cast(ann, "slow", ann.player, level=5)
    game.cast(ann, "haste")
    assert not ann.player.affects


def test_remove_curse_lifts_one_item_at_a_time(game, ann):
    kinds = (("stubborn", 1, ["no_uncurse"]), ("ancient", 29, []), ("ring", 1, []), ("bell", 1, []))
    items = [
        game.thing(n, ann.player, level=level, flags=["no_drop", *more]) for n, level, more in kinds
    ]
    game.cast(ann, "remove curse")
    assert [ItemFlag.NO_DROP in each.proto.flags for each in items] == [True, True, False, True]
    game.cast(ann, "remove curse", items[1])
    assert not items[1].proto.flags


def test_blessing_and_cursing_an_item_contend_and_fade(game, ann):
    ring = game.thing("ring", ann.player, Slot.FINGER)
    game.cast(ann, "bless", ring, level=10)
    assert (ring.proto.flags, ann.player.stat(Stat.SAVES)) == ({ItemFlag.BLESSED}, 1)
    game.cast(ann, "curse", ring, level=10)
    assert ring.proto.flags == {ItemFlag.BLESSED}
    game.cast(ann, "curse", ring, level=20)
    assert (ring.proto.flags, ring.proto.modifiers) == (set(), {})
    game.cast(ann, "curse", ring, level=1)
    assert (ring.proto.flags, ann.player.stat(Stat.SAVES)) == ({ItemFlag.EVIL}, -1)
    ann.do("quit")
    ann = game.come_back()
    game.wait(181)
    assert "The curse fades from a ring" in ann.read()
    assert not ann.player.wearing(Slot.FINGER).proto.flags
    idol = game.thing("idol", ann.player, flags=["evil"])
    game.cast(ann, "bless", idol)
    assert not idol.proto.flags


@pytest.mark.parametrize(
    ("luck", "bonus", "flags", "level"),
    [
        (0.05, None, None, 0),
        (0.2, 0, set(), 10),
        (0.4, 4, {"evil"}, 10),
        (0.6, 5, {"evil", "magic", "humming"}, 11),
        (0.97, 6, {"evil", "magic", "glowing", "humming"}, 11),
    ],
)
def test_enchanting_a_weapon(game, ann, luck, bonus, flags, level):
    stats = {"hitroll": 4, "damroll": 4}
    blade = game.thing(
        "blade", ann.player, kind="weapon", level=10, modifiers=stats, flags=["evil"]
    )
    game.dice.luck = luck
    game.cast(ann, "enchant weapon", blade)
    assert blade.present == (bonus is not None)
    if blade.present:
        proto = blade.proto
        assert (proto.modifiers.get(Stat.DAMROLL, 0), proto.flags, proto.level) == (
            bonus,
            flags,
            level,
        )


def test_an_armors_own_value_does_not_count_against_enchanting_it(game, ann):
    own = {"pierce": 15, "bash": 15, "slash": 15}
    mail = game.thing("mail", ann.player, kind="armor", modifiers={"armor": 15}, protection=own)
    armors = []
    for game.dice.luck in (0.1, 0.9, 0.3, 0.09):
        game.cast(ann, "enchant armor", mail)
        armors.append(mail.proto.modifiers[Stat.ARMOR])
    assert armors == [16, 18, 18, 15]
    game.cast(ann, "enchant weapon", mail)
    assert "is no weapon" in ann.read()


@pytest.mark.parametrize(
    ("luck", "left"), [(0.1, (5, 0)), (0.5, (3, 0)), (0.7, (1, 4)), (0.97, None)]
)
def test_recharging_works_once(game, ann, luck, left):
    wand = game.thing(
        "wand", ann.player, kind="wand", magic={"level": 20, "charges": 1, "max_charges": 5}
    )
    game.dice.luck = luck
    game.cast(ann, "recharge", wand)
    assert (
        (wand.proto.magic.charges, wand.proto.magic.max_charges) if wand.present else None
    ) == left
    if left and not left[1]:
        game.cast(ann, "recharge", wand)
        assert "beyond your recharging" in ann.read()


def test_devices_need_their_skill_and_level_and_crumble_when_spent(game):
    ann = game.hero(level=5)
    magic = {"spells": ["armor"], "charges": 2, "max_charges": 2}
    wand = game.thing("wand", ann.player, kind="wand", magic=magic)
    game.thing("potion", ann.player, kind="potion", level=6, magic=magic)
    game.thing("tonic", ann.player, kind="potion", magic={"spells": ["shield"]})
    assert "needs level 6" in ann.do("quaff potion")
    assert "air hardens" in ann.do("quaff tonic")
    assert "fumble" in ann.do("zap")
    assert ann.player.busy_until == 6
    game.dice.luck = 0.1
    assert "crumbles" in now(ann, "zap")
    assert ("armor" in ann.player.affects, wand.present) == (True, False)
    game.thing("rod", ann.player, kind="wand", level=6, magic=magic)
    assert "fumble" in now(ann, "zap")


def test_chain_lightning_leaps_between_foes_or_back_to_its_caster(game, ann):
    rat, cat = game.beast(), game.beast("cat", level=50)
    game.cast(ann, "chain lightning", rat, level=9)
    assert (1000 - rat.health, 1000 - cat.health) == (27 + 1, 5)
    bob = game.hero("Bob", "mage", 30, room=LANE)
    health = bob.player.health
    game.cast(bob, "chain lightning", game.beast("ox", room=LANE), level=6)
    assert health - bob.player.health == 2


def test_fire_breath_reaches_other_foes_at_half_strength(game, ann):
    rat, cat, ox = game.beast(), game.beast("cat"), game.beast("ox", level=50)
    ann.player.health = 10
    scroll = game.thing("scroll", rat.room, kind="scroll")
    game.cast(ann, "fire breath", rat, level=3)
    assert [1000 - each.health for each in (rat, cat, ox)] == [27, 6, 6]
    assert not scroll.present


def test_calm_stops_a_fight_unless_someone_is_beyond_it(game, ann):
    rat, bob = game.beast(), game.hero("Bob")
    stranger = game.beast("cat")
    game.turn(join_battle, game.world, bob.player, stranger)
    game.turn(join_battle, game.world, ann.player, rat)
    ghoul = game.beast("ghoul", flags=["undead"])
    game.cast(ann, "calm")
    assert rat.opponent
    game.turn(game.world.place, ghoul, game.world.rooms[HOME])
    game.cast(ann, "calm", level=8)
    assert rat.opponent
    game.cast(ann, "calm")
    assert (rat.opponent, rat.stat(Stat.DAMROLL), ann.player.stat(Stat.DAMROLL)) == (None, -2, -5)
    assert bob.player.opponent is stranger


def test_holy_word_sorts_the_room_by_alignment(game):
    ann = game.hero("Ann", "cleric", 40, alignment="good")
    angel, rat, imp = (game.beast(f"mob{n}", alignment=n) for n in (900, 0, -900))
    health = ann.player.health
    game.cast(ann, "holy word")
    assert [list(each.affects) for each in (angel, rat, imp)] == [
        ["frenzy", "bless"],
        [],
        ["curse"],
    ]
    assert [each.health for each in (angel, rat, imp)] == [1000, 1000, 923]
    assert (ann.player.moves, ann.player.health) == (0, health - health // 2)


def test_demonfire_turns_on_one_who_is_not_evil(game):
    ann, rat = game.hero("Ann", "cleric", 40), game.beast()
    health = ann.player.health
    game.cast(ann, "demonfire", rat, level=4)
    assert (rat.health, health - ann.player.health, ann.player.alignment) == (1000, 20, -50)
    assert "curse" in ann.player.affects


def test_energy_drain_feeds_its_caster(game, ann):
    bob, wight = game.hero("Bob", level=5).player, game.beast("wight", level=20)
    game.hurt(wight, 500)
    bob.mana, health = 100, bob.health
    game.cast(wight, "energy drain", bob)
    assert (bob.mana, health - bob.health, wight.health) == (50, 9, 509)
    assert bob.experience < 5000


def test_heat_metal_makes_a_foe_drop_what_it_can(game, ann):
    rat = game.beast()
    blade = game.thing("blade", rat, Slot.WIELD, kind="weapon", level=20, weapon={"damage": "1d4"})
    helm = game.thing("helm", rat, Slot.HEAD, kind="armor", level=20, flags=["no_remove"])
    plate = game.thing("plate", rat, Slot.BODY, kind="armor", level=20, weight=50)
    cap = game.thing("cap", rat, kind="armor", level=20)
    hide = game.thing("hide", rat, kind="armor", flags=["nonmetal"])
    relic = game.thing("relic", rat, kind="armor", level=50)
    game.cast(ann, "heat metal", rat)
    assert [each.holder is rat for each in (blade, helm, plate, cap, hide, relic)] == [
        0,
        1,
        1,
        0,
        1,
        1,
    ]
    assert 1000 - rat.health == 1 + 9 + 9 + 1


def test_mass_healing_reaches_players_only(game, ann):
    bob, rat = game.hero("Bob", level=20).player, game.beast()
    bob.health, bob.moves, rat.health = 1, 0, 1
    game.cast(ann, "mass healing")
    assert (bob.health, bob.moves, rat.health) == (101, 30, 1)


def test_faerie_fog_shows_up_mobs_that_fail_to_save(game, ann):
    imp = game.beast("imp", conditions=["invisible", "hidden"])
    lich, bob = game.beast("lich", level=50, conditions=["invisible"]), game.hero("Bob")
    game.cast(bob, "invisibility")
    game.cast(ann, "faerie fog")
    assert [ann.player.can_see(each) for each in (imp, lich, bob.player)] == [True, False, False]


def test_the_spells_that_tell(game, ann):
    imp = game.beast("imp", alignment=-800)
    game.beast("angel", alignment=800)
    game.beast("ox", room=LANE)
    game.cast(ann, "know alignment", imp)
    game.cast(ann, "farsight", words="north")
    game.cast(ann, "detect evil")
    told = ann.read()
    assert "imp reeks of evil" in told
    assert "ox" in told
    seen = ann.do("look")
    assert ("(evil)" in seen, "(good)" in seen) == (True, False)


def test_what_is_made_grows_with_the_level(game, ann):
    jug = game.thing("jug", ann.player, kind="drink_container", drink={"capacity": 100})
    for spell in ("create food", "floating disc", "continual light"):
        game.cast(ann, spell)
    game.cast(ann, "create water", jug)
    game.cast(ann, "continual light", jug)
    mushroom, globe = ann.player.room.items
    assert (mushroom.proto.food.hours, globe.proto.kind) == (30, "light")
    assert (jug.proto.drink.amount, jug.proto.flags) == (60, {ItemFlag.GLOWING})
    disc, load = ann.player.wearing(Slot.FLOATING), ann.player.load
    game.thing("anvil", disc, weight=100)
    assert (disc.proto.container.capacity, ann.player.load) == (300, load)
    game.cast(ann, "floating disc")
    assert "floats beside you already" in ann.read()


def test_gate_and_nexus_have_their_limits(game, ann):
    ox = game.beast("ox", room=LANE)
    for out_of_reach in (
        {"room": CHAPEL},
        {"room": LANE, "level": 33},
        {"room": LANE, "flags": ["no_summon"]},
    ):
        game.cast(ann, "gate", game.beast("far", **out_of_reach))
        assert "cannot find a way" in ann.read()
    game.cast(ann, "nexus", ox)
    assert "must hold a warp stone" in ann.read()
    stone = game.thing("stone", ann.player, Slot.HOLD, kind="warp_stone")
    game.cast(ann, "nexus", ox)
    portals = [item.proto for room in (ann.player.room, ox.room) for item in room.items]
    assert [(each.portal.to, each.lifetime_hours) for each in portals] == [(LANE, 4), (YARD, 4)]
    assert not stone.present
    game.cast(ann, "gate", ox)
    assert ann.player.room is ox.room


def test_call_lightning_provokes_nobody_where_it_cannot_work(game, ann):
    mobs = game.beast(), game.beast("cat")
    game.cast(ann, "call lightning")
    assert ann.read() == "That needs the open sky."
    assert [each.opponent for each in mobs] == [None, None]


def test_calm_fails_near_a_rage_and_keeps_a_mob_from_starting_again(game, ann):
    rat = game.beast()
    game.cast(ann, "frenzy")
    assert not rat.affects
    game.cast(ann, "calm")
    assert not rat.affects
    game.turn(remove_affect, game.world, ann.player, "frenzy")
    game.cast(ann, "calm")
    assert (Condition.CALM in rat.conditions, Condition.CALM in ann.player.conditions) == (
        True,
        False,
    )


def test_a_neutral_holy_word_is_weaker_but_strikes_both_sides(game, ann):
    angel, imp = (game.beast(f"mob{n}", alignment=n) for n in (900, -900))
    game.cast(ann, "holy word", level=10)
    assert (angel.health, imp.health) == (980, 980)


def test_chain_lightning_ends_after_its_caster(game, ann):
    health = ann.player.health
    game.cast(ann, "chain lightning", game.beast(health="1"), level=12)
    assert health - ann.player.health == 8


def test_heat_metal_spares_a_flaming_weapon(game, ann):
    rat = game.beast()
    game.thing(
        "brand", rat, Slot.WIELD, kind="weapon", weapon={"damage": "1d4", "brands": ["fire"]}
    )
    game.cast(ann, "heat metal", rat)
    assert rat.wearing(Slot.WIELD)


def test_gas_breath_poisons(game, ann):
    rat = game.beast(level=0, stats={"saves": -20})
    game.cast(ann, "gas breath")
    assert Condition.POISONED in rat.conditions


def test_a_pet_carries_no_plague_to_whom_its_master_may_not_attack(game):
    ann, bob, dog, rat = game.hero(), game.hero("Bob"), game.beast("dog"), game.beast()
    game.turn(adopt_pet, game.world, ann.player, dog)
    spared = game.beast("monk", flags=["no_kill"]), game.beast("clerk", behaviors=["banker"])
    game.world.rng = Random(1)
    for _ in range(200):
        game.turn(run_fever, game.world, dog, 50)
    assert "plague" in rat.affects and not any(each.affects for each in (bob.player, *spared))


@pytest.mark.parametrize(
    ("bonus", "luck", "told"),
    [(4, 0.5, "glimmers"), (4, 0.87, "glimmers"), (4, 0.97, "blazes"), (9, 0.9, "Nothing")],
)
def test_a_weapon_has_odds_of_its_own_in_being_enchanted(game, ann, bonus, luck, told):
    stats = {"hitroll": bonus, "damroll": bonus}
    blade = game.thing("blade", ann.player, kind="weapon", modifiers=stats)
    game.dice.luck = luck
    game.cast(ann, "enchant weapon", blade, level=30)
    assert told in ann.read()


def test_a_mobs_fury_counts_in_full_against_calm(game):
    ann, rat = game.hero(), game.beast(level=20)
    game.turn(join_battle, game.world, ann.player, rat)
    game.cast(ann, "calm", level=14)
    assert rat.opponent is ann.player
    game.cast(ann, "calm", level=20)
    assert rat.opponent is None


def test_the_weakest_plague_neither_harms_nor_spreads(game, ann):
    assert run_fever(game.world, ann.player, 1) == 0


def test_only_so_much_of_a_great_breath_counts_against_belongings(game, ann):
    cloak = game.thing("cloak", ann.player, kind="worn", level=0)
    game.dice.luck = 0.6
    game.turn(ravage, game.world, [cloak], DamageType.ACID, 0, 900)
    assert cloak.present
    game.turn(ravage, game.world, [cloak], DamageType.ACID, 0, 1500)
    assert not cloak.present


def test_a_faint_breath_seldom_harms_belongings(game, ann):
    cloak = game.thing("cloak", ann.player, kind="worn")
    game.dice.luck = 0.25
    game.turn(ravage, game.world, [cloak], DamageType.ACID, 0, 10)
    assert cloak.present


def test_what_cannot_be_purged_is_not_eaten_away(game, ann):
    cloak = game.thing("cloak", ann.player, kind="worn", flags=["no_purge"])
    game.turn(ravage, game.world, [cloak], DamageType.ACID, 0, 5000)
    assert cloak.present


def test_a_chain_of_lightning_ends_with_its_caster(game):
    witch, ann = game.beast("witch", level=40, health="1"), game.hero(level=40)
    game.cast(witch, "chain lightning", ann.player, level=40)
    assert not witch.present and ann.read().count("(") == 1
