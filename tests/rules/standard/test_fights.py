"""The formulas of docs/combat.md. Each chance is tried with a roll just under it and just over."""

import re

import pytest

from mudserv.engine.content.terms import Position, Slot
from mudserv.engine.world import Affect
from mudserv.game.characters.affects import apply_affect
from mudserv.game.characters.skills import set_proficiency
from mudserv.game.combat.damage import damage
from mudserv.game.combat.melee import volley
from tests.support.yard import Yard, now

SWORD = {"damage": "98", "attack": "slash", "damage_type": "slash"}


def duel(luck=0.4, level=1, *, hero="warrior", weapon=SWORD, skills=(), bears=None, **foe):
    """Ann, whose strength adds 2 to her sword, and a rat of her level with no armor."""
    game = Yard()
    ann = game.hero("Ann", hero, level)
    game.thing("sword", ann.player, Slot.WIELD, weapon=weapon)
    for name in ("parry", "dodge", "second attack", "enhanced damage", "shield block"):
        set_proficiency(game.world, ann.player, name, 0)
    for name, percent in dict(skills).items():
        set_proficiency(game.world, ann.player, name, percent)
    if bears:
        game.turn(apply_affect, game.world, ann.player, Affect(name="test", **bears), None)
    rat = game.beast(**{"health": "10000", "armor": 0, "level": level, "damage": "1"} | foe)
    game.dice.luck = luck
    return game, ann, rat


def under_and_over(percent):
    return (percent - 0.2) / 100, (percent + 0.2) / 100


def dealt(told):
    return [int(amount) for amount in re.findall(r"^Your .*\. \((\d+)\)", told, re.M)]


def having(*conditions):
    return {"conditions": frozenset(conditions)}


@pytest.mark.parametrize(
    ("percent", "setting"),
    [
        (74, {}),
        (64, {"armor": 80}),
        (56, {"armor": 80, "stats": {"dexterity": 20}, "bears": {"modifiers": {"hitroll": -6}}}),
        (77, {"bears": {"modifiers": {"dexterity": 5}}}),
        (25, {"armor": 900}),
        (95, {"bears": {"modifiers": {"hitroll": 90}}}),
        (89, {"position": "resting"}),
        (59, {"bears": having("blind")}),
    ],
)
def test_the_chance_to_hit(percent, setting):
    for luck, hits in zip(under_and_over(percent), (True, False), strict=True):
        game, ann, rat = duel(luck, **setting)
        game.turn(_open_fire, game.world, ann.player, rat, setting.get("position"))
        assert bool(dealt(ann.read())) == hits


def _open_fire(world, attacker, victim, position):
    victim.position = Position(position or "standing")
    volley(world, attacker, victim)


def test_each_level_of_difference_is_worth_one_and_a_half_percent():
    for luck, hits in zip(under_and_over(74 - 15), (True, False), strict=True):
        _, ann, rat = duel(luck)
        rat.level = 11
        assert bool(dealt(ann.do("kill rat"))) == hits


@pytest.mark.parametrize(
    ("percent", "fewest", "setting"),
    [
        (50, 1, {"bears": having("haste")}),
        (60, 0, {"bears": having("slow")}),
        (56, 1, {"skills": {"second attack": 80}}),
        (40, 1, {"skills": {"third attack": 80}}),
        (20, 2, {"skills": {"second attack": 100, "third attack": 100}}),
    ],
)
def test_the_chance_of_one_more_blow(percent, fewest, setting):
    for luck, blows in zip(under_and_over(percent), (fewest + 1, fewest), strict=True):
        _, ann, _ = duel(luck, **setting)
        assert len(dealt(ann.do("kill rat"))) == blows


@pytest.mark.parametrize(
    ("amount", "setting"),
    [
        (100, {}),
        (107, {"bears": {"modifiers": {"damroll": 5, "strength": 4}}}),
        (125, {"skills": {"enhanced damage": 100}}),
        (1, {"bears": {"modifiers": {"damroll": -500}}}),
        (70, {"resistances": {"slash": 30}}),
        (50, {"conditions": ["sanctuary"]}),
        (103, {"level": 12}),
        (106, {"level": 12, "weapon": SWORD | {"brands": ["fire"]}}),
        (109, {"level": 12, "weapon": SWORD | {"brands": ["fire", "cold"]}}),
        (103, {"level": 12, "weapon": SWORD | {"brands": ["fire"]}, "resistances": {"fire": 100}}),
    ],
)
def test_the_damage_of_a_blow(amount, setting):
    _, ann, _ = duel(**setting)
    assert dealt(ann.do("kill rat")) == [amount]


@pytest.mark.parametrize(
    ("ward", "alignment", "amount"),
    [
        ("protect_evil", -350, 75),
        ("protect_evil", -349, 100),
        ("protect_evil", 1000, 100),
        ("protect_good", 350, 75),
        ("protect_good", -1000, 100),
    ],
)
def test_a_ward_turns_a_quarter_of_the_harm_from_its_own_side(ward, alignment, amount):
    _, ann, _ = duel(conditions=[ward])
    ann.player.alignment = alignment
    assert dealt(ann.do("kill rat")) == [amount]


def test_resistances_add_up_as_far_as_immunity():
    game, ann, _ = duel(level=20, bears={"resistances": {"fire": 30}})
    game.thing("cloak", ann.player, Slot.ABOUT, resistances={"fire": 20})
    full = ann.player.health
    game.turn(damage, game.world, ann.player, 40, "fire")
    assert ann.player.health == full - 20


@pytest.mark.parametrize(
    ("skill", "told", "needs"),
    [("parry", "You parry", Slot.WIELD), ("shield block", "You block", Slot.SHIELD)],
)
@pytest.mark.parametrize("lack", ["", "luck", "gear", "footing"])
def test_a_defense_takes_luck_gear_and_footing(skill, told, needs, lack):
    luck = under_and_over(90 / 6 + 2)[lack == "luck"]
    game, ann, rat = duel(luck, skills={skill: 90}, bears={"modifiers": {"dexterity": 3}})
    game.thing("shield", ann.player, Slot.SHIELD)
    if lack == "gear":
        game.turn(game.world.destroy, ann.player.wearing(needs))
    game.turn(_open_fire, game.world, rat, ann.player, lack == "footing" and "sitting")
    assert (told in ann.read()) == (not lack)


def test_a_mob_with_no_damage_of_its_own_hits_by_its_level():
    game, ann, rat = duel(0.5, level=20, damage=None)
    game.turn(_open_fire, game.world, rat, ann.player, None)
    assert "(16)" in ann.read()


@pytest.mark.parametrize(
    ("percent", "foe"),
    [
        (35, {}),
        (50, {"level": 15}),
        (49, {"stats": {"saves": 4, "wisdom": 18}}),
        (95, {"stats": {"saves": 90}}),
        (5, {"stats": {"saves": -90}}),
    ],
)
def test_the_saving_throw(percent, foe):
    for luck, saves in zip(under_and_over(percent), (True, False), strict=True):
        level = foe.get("level", 10)
        _, ann, rat = duel(
            luck, 10, hero="mage", skills={"blindness": 100}, stats=foe.get("stats", {})
        )
        rat.level = level
        ann.do("cast blindness rat")
        assert ("blindness" not in rat.affects) == saves


def test_a_save_halves_a_spell():
    amounts = []
    for saves in (-90, 90):
        _, ann, _ = duel(level=10, hero="mage", stats={"saves": saves})
        amounts += dealt(ann.do("cast 'magic missile' rat"))
    assert amounts == [18, 9]


@pytest.mark.parametrize(
    ("percent", "line", "failure", "setting"),
    [
        (58, "kick rat", "only air", {"skills": {"kick": 50}}),
        (83, "kick rat", "only air", {"skills": {"kick": 50}, "conditions": ["blind"]}),
        (75, "cast armor", "slip away", {"skills": {"armor": 50}}),
        (50, "steal coins rat", "catches you", {"skills": {"steal": 50}}),
        (10, "steal coins rat", "catches you", {"skills": {"steal": 50}, "flags": ["aware"]}),
    ],
)
def test_the_chance_of_a_skill_or_spell(percent, line, failure, setting):
    for luck, fails in zip(under_and_over(percent), (False, True), strict=True):
        _, ann, _ = duel(luck, **setting)
        assert (failure in ann.do(line)) == fails


def test_the_chance_to_flee():
    for luck, escapes in zip(under_and_over(75 + 3 * 2), (True, False), strict=True):
        _, ann, _ = duel(luck, hero="thief")
        ann.do("kill rat")
        assert ("You got away" in now(ann, "flee")) == escapes


@pytest.mark.parametrize(
    ("spell", "proof"),
    [("blindness", {"flags": ["no_blind"]}), ("poison", {"resistances": {"poison": 100}})],
)
def test_an_immune_mob_is_not_affected(spell, proof):
    for fields, affected in (({}, True), (proof, False)):
        _, ann, rat = duel(level=10, hero="mage", skills={spell: 100}, **fields)
        ann.do(f"cast {spell} rat")
        assert (spell in rat.affects) == affected
