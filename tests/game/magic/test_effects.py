"""The limits of each effect, and of using a spell, a skill or a device, under the bundled rules."""

import msgspec
import pytest

from mudserv.engine.content.terms import Condition, ItemFlag, Sex, Slot, Stat
from mudserv.engine.content.zone import Manifest, WorldSource, Zone
from mudserv.engine.world import Affect, Refused, veto
from mudserv.game.characters.affects import apply_affect, remove_affect
from mudserv.game.characters.skills import Training
from mudserv.game.combat.death import kill
from mudserv.game.fights.engagement import join_battle
from mudserv.game.fights.events import Attacked
from mudserv.game.magic.aiming import foes_of
from mudserv.game.magic.casting import cast_freely
from mudserv.game.magic.devices import invoke
from mudserv.game.sky.weather import Weather, shift_weather, weather_of
from tests.support.tables import HOUR
from tests.support.yard import CHAPEL, HOME, LANE, ZONE, Yard, now

FIELD, CELL = 5, 6
MORE_ROOMS = """
  { id = 5, name = "Field", terrain = "field" },
  { id = 6, name = "Cell", flags = ["no_magic", "no_where", "no_teleport"] },
]
"""
FARM = ZONE.removesuffix("]\n") + MORE_ROOMS


class Study(Yard):
    def cast(self, caster, spell, target=None, level=30, words=""):
        """Returns what a player who cast it was told."""
        seat, caster = caster, getattr(caster, "player", caster)
        self.turn(lambda: cast_freely(self.world, caster, spell, target, level=level, words=words))
        return seat.read() if seat is not caster else ""

    def afflict(self, one, condition):
        affect = Affect(name="test", conditions=frozenset({condition}))
        self.turn(apply_affect, self.world, one, affect, None)


@pytest.fixture
def game():
    return Study(FARM, rules={"spells": '["detect magic"]\naim = "self"'})


@pytest.fixture
def ann(game):
    seat = game.hero("Ann", "mage", 30)
    seat.player.facet(Training).learned |= dict.fromkeys(("backstab", "kick", "sleep"), 100)
    return seat


def test_what_stops_a_spell_being_cast(game, ann):
    rat = game.beast(health="900")
    assert "only on yourself" in now(ann, "cast 'detect magic' rat")
    assert "On what?" in now(ann, "cast 'enchant weapon'")
    assert "On whom?" in now(ann, "cast gate")
    game.turn(join_battle, game.world, ann.player, rat)
    assert "You cast magic missile on a rat" in now(ann, "cast 'magic missile'")
    assert "middle of a fight" in now(ann, "backstab rat")
    game.afflict(ann.player, Condition.BERSERK)
    assert "too great a rage" in now(ann, "cast armor")
    assert "will not kindle" in game.hero("Bob", "mage", room=CELL).do("cast armor")
    with pytest.raises(Refused):
        cast_freely(game.world, ann.player, "no such spell")


def test_what_stops_a_skill_and_what_a_failure_brings(game, ann):
    rat = game.beast(health="900", level=60)
    assert "think better" in ann.do("kick ann")
    assert "wield a weapon" in ann.do("backstab rat")
    game.thing("blade", ann.player, Slot.WIELD, weapon={"damage": "1d4"})
    game.hurt(rat, 600)
    assert "on guard" in ann.do("backstab rat")
    game.dice.luck = 0.9
    assert "only air" in ann.do("kick rat")
    assert (rat.opponent, ann.player.busy_until) == (ann.player, 3)


def test_what_each_device_needs(game):
    bob, cy = game.hero("Bob", room=CELL), game.hero("Cy", room=LANE)
    armor, bolt = {"spells": ["armor"]}, {"spells": ["magic missile"]}
    assert "no wand" in bob.do("zap")
    for kind in ("wand", "potion"):
        game.thing(kind, bob.player, kind=kind, magic=armor)
    assert "will not kindle" in bob.do("zap")
    bob.do("quaff potion")
    assert "armor" in bob.player.affects
    game.thing("scroll", cy.player, kind="scroll", magic=armor)
    game.afflict(cy.player, Condition.MUTE)
    assert "falls to ash" not in cy.do("recite scroll")
    for name, magic in (("twig", bolt), ("rod", {"spells": ["detect magic"]})):
        game.thing(name, cy.player, kind="wand", magic=magic)
    assert "On whom?" in now(cy, "zap twig")
    now(cy, "zap rod nobody")
    assert "detect magic" in cy.player.affects
    game.thing("crook", cy.player, kind="staff", magic=bolt)
    assert "Nothing seems" in now(cy, "brandish")
    dee = game.hero("Dee", room=LANE)
    game.group(cy, dee)
    game.thing("pole", cy.player, kind="staff", magic=armor)
    now(cy, "brandish pole")
    assert "armor" in dee.player.affects


def test_an_area_spell_asks_the_scripts_about_each_foe():
    @veto(Attacked)
    def spare_cats(world, attacked):
        if attacked.target.name == "a cat":
            raise Refused

    game = Study(extra=[spare_cats])
    rat, cat = game.beast(health="900"), game.beast("cat", health="900")
    game.cast(game.hero(), "earthquake")
    assert (rat.opponent is None, cat.opponent is None) == (False, True)


def test_harm_that_picks_its_victims_or_its_weather(game, ann):
    rat, ghoul = game.beast(health="900"), game.beast("ghoul", health="900", flags=["undead"])
    for spell in ("dispel evil", "turn undead"):
        assert "Nothing seems" in game.cast(ann, spell, rat)
    assert "holy light" in game.cast(ann, "turn undead", ghoul)
    assert "open sky" in game.cast(ann, "call lightning", rat)
    bob, ox = game.hero("Bob", room=FIELD), game.beast("ox", room=FIELD, health="900")
    assert "(64)" in game.cast(bob, "call lightning", ox)
    game.turn(shift_weather, game.world, 2)
    assert "(102)" in game.cast(bob, "call lightning", ox)


def test_a_mobs_spells_and_blows_are_weaker_and_draining_heals(game, ann):
    rat, imp = game.beast(health="900"), game.beast("imp", health="900", damage="10d1")
    game.hurt(ann.player, 10)
    game.cast(ann, "vampiric bite", rat)
    assert (900 - rat.health, ann.player.health) == (57, 67)
    game.cast(imp, "vampiric bite", rat)
    assert rat.health == 843 - 28
    game.cast(imp, "backstab", rat, level=50)
    assert rat.health == 815 - 26
    game.cast(rat, "cure light", level=0)
    in_a_fight, before = rat.health - 789, game.beast("ox", health="900")
    game.hurt(before, 100)
    game.cast(before, "cure light", level=0)
    assert in_a_fight == pytest.approx((before.health - 100) / 2, abs=0.5)


@pytest.mark.parametrize("fields", [{"flags": ["no_bash"]}, {"conditions": ["flying"]}])
def test_who_cannot_be_knocked_down(game, ann, fields):
    assert "sprawling" in game.cast(ann, "trip", game.beast(health="900"))
    steady = game.beast("ox", health="900", **fields)
    assert "sprawling" not in game.cast(ann, "trip", steady)


def test_a_disarmed_mob_fights_worse_until_it_rearms(game, ann):
    rat = game.beast(health="900")
    blade = game.thing("blade", rat, Slot.WIELD, slots=["wield"], weapon={"damage": "1d4"})
    game.cast(ann, "disarm", rat)
    assert (blade.slot, rat.stat(Stat.DAMROLL)) == (None, -1)
    game.turn(remove_affect, game.world, rat, "disarmed")
    assert blade.slot == Slot.WIELD


def test_whom_a_spell_does_not_take_on(game, ann):
    for spell, fields in (
        ("blindness", {"flags": ["no_blind"]}),
        ("charm person", {"flags": ["no_charm"]}),
        ("charm person", {"level": 31, "stats": {"saves": -50}}),
    ):
        assert "Nothing seems" in game.cast(ann, spell, game.beast(health="900", **fields))
    assert "not in your group" in game.cast(ann, "frenzy", game.hero("Bob").player)


def test_dispelling_leaves_skills_and_ends_a_change_of_sex(game, ann):
    ann.player.sex = Sex.FEMALE
    for spell in ("sneak", "change sex"):
        game.cast(ann, spell, ann.player)
    assert ann.player.sex == Sex.MALE
    game.cast(ann, "dispel magic", ann.player)
    assert (list(ann.player.affects), ann.player.sex) == (["sneak"], Sex.FEMALE)


def test_cures_and_senses_reach_items(game, ann):
    ring, bell = (game.thing(name, ann.player, flags=["no_drop"]) for name in ("ring", "bell"))
    game.cast(ann, "remove curse", ring)
    assert (ring.proto.flags, bell.proto.flags) == (set(), {ItemFlag.NO_DROP})
    game.cast(ann, "remove curse")
    assert not bell.proto.flags
    pie = game.thing("pie", ann.player, food={"hours": 1, "poisoned": True})
    assert "There is poison in a pie" in game.cast(ann, "detect poison", pie)
    game.cast(ann, "cure poison", pie)
    assert "no poison in a pie" in game.cast(ann, "detect poison", pie)


def test_identify_tells_of_every_part(game, ann):
    thing = game.thing(
        "oddity",
        ann.player,
        kind="wand",
        flags=["humming"],
        weapon={"damage": "2d6"},
        magic={"spells": ["armor"], "charges": 2, "max_charges": 3},
        container={"capacity": 9, "weight_percent": 25},
        protection={"pierce": 3, "bash": 6},
    )
    told = game.cast(ann, "identify", thing)
    facts = (
        "7 on average",
        "holds armor",
        "2 of 3",
        "9 pounds",
        "25%",
        "6 bash",
        "marked: humming",
    )
    assert [each for each in facts if each not in told] == []


def test_improving_items(game, ann):
    jug = game.thing("jug", ann.player, drink={"capacity": 90}, flags=["anti_good", "humming"])
    game.cast(ann, "create water", jug)
    game.cast(ann, "remove alignment", jug)
    assert (jug.proto.drink.amount, jug.proto.flags) == (90, {ItemFlag.HUMMING})
    wand = game.thing("wand", ann.player, kind="wand", magic={"level": 31, "max_charges": 5})
    assert "Nothing seems" in game.cast(ann, "recharge", wand)


def test_the_dead_are_raised_from_a_corpse(game, ann):
    assert "needs the corpse" in game.cast(ann, "animate dead")
    game.turn(kill, game.world, game.beast())
    game.cast(ann, "animate dead")
    (servant,) = ann.player.room.mobs
    assert (servant.proto.flags, ann.player.room.items) == ({"undead"}, {})


def test_spells_on_the_surroundings(game, ann):
    assert "better or worse" in game.cast(ann, "control weather", words="wetter")
    game.cast(ann, "control weather", words="worse")
    assert weather_of(game.world) == Weather.CLOUDY
    assert "place of peace" in game.cast(game.hero("Bob", room=CHAPEL), "darkness")
    game.beast()
    assert 'A rat seems to say, "boo"' in game.cast(ann, "ventriloquate", words="rat boo")
    assert "Nothing seems" in game.cast(ann, "farsight", game.beast("ox", room=CELL))


def test_what_stops_a_journey(game, ann):
    for fields in ({"room": CELL}, {"room": LANE, "level": 34}):
        assert "cannot find a way" in game.cast(ann, "gate", game.beast("ox", **fields))
    assert "Nothing seems" in game.cast(game.hero("Bob", room=HOME), "word of recall")
    stubborn = game.beast("mule", room=LANE, stats={"saves": 50})
    busy, foe = game.beast("cat", room=LANE), game.beast("dog", room=LANE)
    game.turn(join_battle, game.world, busy, foe)
    for mob in (stubborn, busy):
        game.cast(ann, "summon", mob)
        assert mob.room.id == LANE
    game.afflict(ann.player, Condition.CURSED)
    assert "holds Ann fast" in game.cast(ann, "word of recall")


def test_help_tells_who_learns_a_spell_and_how_to_cast_it(ann):
    told = ann.do("help magic missile")
    assert all(each in told for each in ("mage at level 1", "Costs 7 mana", "cast 'magic missile'"))
    assert "prime attribute is intelligence" in ann.do("help mage")


def test_those_who_watch_someone_vanish_know_who_it_was(game, ann):
    bob = game.hero("Bob")
    game.cast(ann, "invisibility")
    assert bob.read().startswith("Ann ")


def test_a_spell_goes_no_further_once_its_foe_has_fallen(game, ann):
    bob, imp = game.hero("Bob").player, game.beast("imp", level=60)
    game.cast(imp, "chill touch", bob, level=200)
    assert (bob.room.id, bob.affects) == (HOME, {})


def test_a_target_that_is_not_found_is_missed_where_it_was_sought(game, ann):
    assert ann.do("cast gate zed") == "You cannot sense 'zed'."
    assert "carrying" in ann.do("cast 'enchant weapon' zed")


def test_a_mobs_area_spell_reaches_its_opponent_who_fights_another(game, ann):
    rat, wolf = game.beast(health="900"), game.beast("wolf", health="900")
    game.turn(join_battle, game.world, ann.player, rat)
    game.turn(join_battle, game.world, wolf, ann.player)
    assert foes_of(game.world, wolf) == [ann.player]


def test_use_does_what_suits_the_thing(game, ann):
    torch, rock = game.thing("torch", ann.player, kind="light"), game.thing("rock", ann.player)
    ann.do("use torch")
    assert torch.slot == Slot.LIGHT
    with pytest.raises(Refused, match="no way to use"):
        invoke(game.world, ann.player, rock)


def test_a_wand_keeps_its_charge_when_it_has_no_target(game, ann):
    wand = game.thing("wand", ann.player, kind="wand", magic={"spells": ["fireball"]})
    assert (ann.do("use wand"), wand.proto.magic.charges) == ("On whom?", 1)


def test_identify_tells_of_armor_against_each_kind_of_blow(game, ann):
    mail = game.thing("mail", ann.player, protection={"pierce": 3, "bash": 4, "slash": 5})
    assert "3 pierce, 4 bash, 5 slash" in game.cast(ann, "identify", mail)


def test_nothing_is_conjured_onto_a_full_floor(game, ann, monkeypatch):
    monkeypatch.setattr("mudserv.game.items.carrying.MAX_IN_ONE_PLACE", 0)
    game.cast(ann, "create spring")
    assert not ann.player.room.items


def with_spell(effect, aim):
    spell = f'[trick]\nhelp = "A trick."\naim = "{aim}"\neffects = [{{ {effect} }}]'
    game = Study(FARM, rules={"spells": spell})
    return game, game.hero("Ann", "mage", 30)


def test_an_item_is_not_marked_with_what_it_has_already():
    game, ann = with_spell('effect = "mark", flags = ["glowing"], hours = 1', "item")
    lamp = game.thing("lamp", ann.player, flags=["glowing"])
    assert game.cast(ann, "trick", lamp) == "Nothing seems to come of it."
    game.wait(2 * HOUR)
    assert ItemFlag.GLOWING in lamp.proto.flags


def test_an_effect_for_the_living_refuses_an_item():
    game, ann = with_spell('effect = "heal", dice = "5"', "item")
    assert (
        game.cast(ann, "trick", game.thing("pin", ann.player)) == "That works only on the living."
    )


def test_one_who_turns_invisible_is_named_as_they_fade(game, ann):
    bob = game.hero("Bob")
    game.cast(ann, "invisibility", ann.player)
    assert "Ann" in bob.read().splitlines()[-1] and not bob.player.can_see(ann.player)


def test_help_on_a_class_lists_what_it_learns(ann):
    assert "By level: " in ann.do("help mage")


def test_a_teleport_leaves_the_zone_only_if_it_may_go_anywhere():
    far = 'id = 2\nname = "Far"\nrooms = [{ id = 9, name = "Isle", exits.up.to = 9 }]'
    near = 'id = 1\nname = "Near"\nrooms = [{ id = 2, name = "Yard" }]'
    zones = tuple(msgspec.toml.decode(each, type=Zone) for each in (near, far))
    for anywhere, ends in (("false", {2}), ("true", {2, 9})):
        spell = f'teleport.effects = [{{ effect = "teleport", anywhere = {anywhere} }}]'
        game = Study(WorldSource(manifest=Manifest(), zones=zones), rules={"spells": spell})
        ann, rooms = game.hero(), {2}
        for _ in range(10):
            game.cast(ann, "teleport", ann.player)
            rooms.add(ann.player.room.id)
        assert rooms == ends
