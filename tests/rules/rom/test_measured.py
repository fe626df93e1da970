"""Against figures measured in ROM 2.4b6 itself, by calling its own fight and spell code.

Each duel there ran 200,000 rounds against an unequipped mob with no special moves, and all else
20,000 times. Every skill stood at the character's one percentage, and none could improve.
"""

import json
from collections import Counter
from pathlib import Path
from statistics import fmean

import pytest
from msgspec.structs import replace

from mudserv.engine.content.terms import DamageType, MobFlag, Position, Slot, Stat
from mudserv.game.characters.affects import remove_affect, seconds_left
from mudserv.game.characters.positions import set_position
from mudserv.game.characters.skills import Training
from mudserv.game.combat.melee import volley
from mudserv.game.fights.engagement import join_battle, withdraw
from mudserv.game.followers.pets import purge
from mudserv.game.items.wearing import slots_for
from mudserv.game.magic.book import Book
from mudserv.game.magic.casting import use_skill
from mudserv.game.magic.outcome import take_effect
from mudserv.game.ruleset import formula, formulas
from mudserv.game.spawning import spawn_item, spawn_mob
from mudserv.importers import load_world
from mudserv.rules.rom.career import Career
from mudserv.testing import TestGame
from tests.support.shared import WORLDS, needs_worlds

pytestmark = [pytest.mark.soak, needs_worlds]

MEASURED = json.loads(Path(__file__).with_name("measured.json").read_text())
CHARACTERS = {each["who"]: each for each in MEASURED["characters"]}
ATTRIBUTES = [
    Stat(name) for name in ("strength", "intelligence", "wisdom", "dexterity", "constitution")
]
MODIFIED = [
    Stat(name) for name in ("strength", "dexterity", "hitroll", "damroll", "armor", "saves")
]
POOLS = (Stat.HEALTH, Stat.MANA, Stat.MOVES)
ROOM = 3014


class Ring(TestGame):
    def __init__(self):
        self.swings = {}

        @formula("after_blow")
        def count(world, original, attacker, victim, dealt):
            before = victim.health
            original(attacker, victim, dealt)
            tally = self.swings.setdefault(attacker is self.player, Counter())
            tally.update(swings=1, hits=dealt > 0, damage=dealt + before - victim.health)

        still = formula("improvement")(lambda *arguments: 0)
        super().__init__(load_world(WORLDS / "rom24"), rule_set="rom", extra=[count, still])
        self.rules, self.room = formulas(self.world), self.world.rooms[ROOM]
        self.room.lights += 1
        self.players = {}

    def enter(self, who):
        """The character is then alone in the room."""
        if who not in self.players:
            self.players[who] = self._make(CHARACTERS[who], "Ann" + "n" * len(self.players))
        self.player, self.figures = self.players[who], CHARACTERS[who]
        self.world.rng.seed(1)
        self.turn(self._clear)
        return self.player

    def _make(self, figures, name):
        world = self.world
        player = self.join(name, figures["class"], race=figures["race"], room=ROOM).player
        world.set_outbox(player, None)
        player.level = figures["level"]
        player.base |= dict(zip(ATTRIBUTES, figures["attributes"], strict=True))
        player.facet(Training).learned = dict.fromkeys(world.part(Book).all, figures["skill"])
        player.facet(Career).played = figures["hours"] * 3600
        for item in (*player.worn, *player.items):
            world.destroy(item)
        for item_id in figures["gear"]:
            item = self.item(item_id, player)
            world.move(item, player, slots_for(item)[0])
        return player

    def _clear(self):
        for other in self.players.values():
            withdraw(self.world, other)
            self.world.place(other, self.room if other is self.player else self.world.start_room)
        for mob in list(self.room.mobs):
            purge(self.world, mob)

    def bring(self, mob_id):
        self._clear()
        proto = self.world.catalog.mobs[mob_id]
        tame = replace(proto, position=Position.STANDING, flags=proto.flags - {MobFlag.WIMPY})
        return spawn_mob(self.world, tame, self.room)

    def freshen(self, one, health, most):
        for name in list(one.affects):
            remove_affect(self.world, one, name)
        set_position(self.world, one, Position.STANDING)
        one.base = one.base | {Stat.HEALTH: most - (one.stat(Stat.HEALTH) - one.base[Stat.HEALTH])}
        self.world.refresh(one)
        one.health, one.mana, one.busy_until = health, 1000, 0
        self.player.alignment = self.figures["alignment"]


@pytest.fixture(scope="module")
def ring():
    return Ring()


def label(case):
    return "-".join(str(case[key]) for key in ("who", "name", "mob_id") if case.get(key))


@pytest.mark.parametrize("case", MEASURED["duels"], ids=label)
def test_blows_and_experience(ring, case):
    player, world, rounds = ring.enter(case["who"]), ring.world, 6000
    ring.swings.clear()

    def fight():
        for done in range(rounds):
            if done % 30 == 0:
                mob = ring.bring(case["mob_id"])
                join_battle(world, player, mob)
            for side in (player, mob):
                if side.affects or side.health < 20_000:
                    ring.freshen(side, 30_000, 30_000)
            volley(world, player, mob)
            volley(world, mob, player)

    ring.turn(fight)
    for side, is_player in (("player", True), ("mob", False)):
        tally, (hit_rate, damage, attacks) = ring.swings[is_player], case[side]
        assert tally["hits"] / tally["swings"] == pytest.approx(hit_rate, rel=0.05, abs=0.008)
        assert tally["damage"] / max(1, tally["hits"]) == pytest.approx(damage, rel=0.05)
        assert tally["swings"] / rounds == pytest.approx(attacks, rel=0.05)
    (mob,), player.alignment = ring.room.mobs, ring.figures["alignment"]
    reward = fmean(ring.rules.kill_rewards(mob, [player])[0] for _ in range(1000))
    assert reward == pytest.approx(case["experience"], rel=0.03)
    if MobFlag.NO_ALIGN not in mob.proto.flags:
        assert ring.rules.alignment_after(player, mob) == case["alignment"]


def use_once(ring, ability, target, weapon):
    """Returns the health that it gave, and the affect that it left or whether it disarmed."""
    world, player = ring.world, ring.player
    withdraw(world, player)
    ring.freshen(player, 1000, 1000)
    ring.freshen(target, 3000, 5000)
    if weapon and not target.wearing(Slot.WIELD):
        world.move(next(iter(target.items)), target, Slot.WIELD)
    if not ability.is_skill:
        take_effect(world, player, ability, [target], player.level)
    elif target is player:
        use_skill(world, player, ability, None)
    else:
        if ability.in_fight:
            join_battle(world, player, target)
        use_skill(world, player, ability, target)
    unmeasured = ("dispelled",) if ability.is_skill else ("dispelled", "dazed")
    left = [each for name, each in target.affects.items() if name not in unmeasured]
    return target.health - 3000, left[0] if left else bool(weapon and not target.worn)


@pytest.mark.parametrize("case", MEASURED["uses"], ids=label)
def test_spells_and_skills(ring, case):
    player, world = ring.enter(case["who"]), ring.world
    ability, changes, affects, hours = world.part(Book).all[case["name"]], [], [], []

    def repeat():
        target = ring.bring(case["mob_id"]) if case["mob_id"] else player
        if weapon := case.get("weapon"):
            spawn_item(world, world.catalog.items[weapon], target)
        for _ in range(1500 if case["health"] or 0 < case["took"] < 1 else 60):
            change, affect = use_once(ring, ability, target, weapon)
            changes.append(change)
            affects.append(affect)
            if getattr(affect, "name", "dazed") != "dazed":
                hours.append((seconds_left(world, target, affect.name) - 0.001) // 60)

    ring.turn(repeat)
    assert fmean(changes) == pytest.approx(case["health"], rel=0.05, abs=0.15)
    assert fmean(map(bool, affects)) == pytest.approx(case["took"], abs=0.04)
    if hours:
        assert fmean(hours) == pytest.approx(case["hours"], rel=0.05, abs=0.25)
        modifiers = next(filter(None, affects)).modifiers
        assert [modifiers.get(stat, 0) for stat in MODIFIED] == case["modifiers"]


@pytest.mark.parametrize("case", MEASURED["characters"], ids=label)
def test_figures_recovery_and_level_gains(ring, case):
    player, rules = ring.enter(case["who"]), ring.rules
    ring.turn(ring.freshen, player, 1, 1000)
    harms = (DamageType.PIERCE, DamageType.BASH, DamageType.SLASH, DamageType.FIRE)
    assert [rules.armor_class(player, each) for each in harms] == case["armor_classes"]
    assert rules.rating(player, Stat.HITROLL) == case["hitroll"]
    assert rules.rating(player, Stat.DAMROLL) == case["damroll"]
    assert rules.max_weight(player) == case["pounds"]
    for points, cost in zip(
        (30, 40, 49, 57, 60, 75, 103), case["experience_by_points"], strict=True
    ):
        player.facet(Career).points = points
        assert rules.experience_for(player, 1) == cost

    positions = (Position.STANDING, Position.RESTING, Position.SLEEPING)
    for player.position, wanted in zip(positions, case["recovery"], strict=True):
        ticks = [rules.recovery(player) for _ in range(1000)]
        assert [fmean(each[pool] for each in ticks) for pool in POOLS] == pytest.approx(
            wanted, rel=0.03
        )

    base, training, levels = dict(player.base), player.facet(Training), 2000
    training.practices = 0
    rules.change_level(player, player.level + levels)
    gains = [(player.base[pool] - base[pool]) / levels for pool in POOLS]
    player.base = base
    assert [*gains, training.practices / levels] == pytest.approx(case["level_gains"], rel=0.03)
