"""What a character is made of, and what they can carry and bear."""

from collections.abc import Mapping
from typing import Final

from mudserv.engine.content import dice
from mudserv.engine.content.prototypes import MobProto
from mudserv.engine.content.terms import Condition, Stat
from mudserv.engine.world import Character, Player, Room
from mudserv.game.characters.attributes import AVERAGE, attribute, bonus
from mudserv.game.characters.classes import class_named
from mudserv.game.characters.skills import Training
from mudserv.game.tuning import Curve
from mudserv.rules.standard.base import Formulas

_BASIC_POOLS: Final = (Stat.HEALTH, Stat.MANA, Stat.MOVES)
# The attribute that adds to each figure: 3% for every point above average.
_BACKED_BY: Final = {Stat.HEALTH: Stat.CONSTITUTION, Stat.MANA: Stat.INTELLIGENCE}
# The attribute whose bonus adds to each rating, and how many times over.
_HELPED_BY: Final = {
    Stat.ARMOR: (Stat.DEXTERITY, 4),
    Stat.HITROLL: (Stat.DEXTERITY, 1),
    Stat.DAMROLL: (Stat.STRENGTH, 1),
}
_MOVES: Final = Stat.MOVES
"""Every step reads it, and a global is found faster than an enum's member."""


class Characters(Formulas):
    def begin(self, player: Player) -> None:
        player.base = dict.fromkeys(self.terms.stats, 0) | self.terms.default_stats
        player.base |= class_named(self.world, player.class_name).attributes
        training = player.facet(Training)
        training.practices = 2 * self.tuning.progress.practices_per_level
        training.trains = self.tuning.progress.trains_per_level

    def natural_stats(self, player: Player) -> Mapping[Stat, int]:
        found = {}
        for stat, curve in self._curves(player.class_name).items():
            backing = player.base.get(_BACKED_BY[stat], AVERAGE) if stat in _BACKED_BY else AVERAGE
            found[stat] = round(curve.at(player.level) * (1 + 0.03 * (backing - AVERAGE)))
        return found

    def _curves(self, class_name: str) -> dict[Stat, Curve]:
        """A pool that neither the class nor the terms give a size grows as a warrior's."""
        usual, terms = class_named(self.world, "warrior").figures, self.terms
        unsized = [pool for pool in terms.pools if pool not in terms.default_stats]
        borrowed = {pool: usual[pool] for pool in unsized if pool in _BASIC_POOLS and pool in usual}
        return borrowed | class_named(self.world, class_name).figures

    def mob_stats(self, proto: MobProto) -> dict[Stat, int]:
        usual, level = self.tuning.mobs, proto.level
        base = {
            **self.terms.default_stats,
            Stat.HEALTH: round(usual.health.at(level)),
            Stat.MANA: 100 + 10 * level,
            Stat.MOVES: 100 + 10 * level,
            Stat.ARMOR: round(usual.armor.at(level)),
            Stat.HITROLL: round(usual.hitroll.at(level)),
            **proto.stats,
        }
        if proto.health is not None:
            base[Stat.HEALTH] = max(1, dice.roll(proto.health, self.world.rng))
        if proto.mana is not None:
            base[Stat.MANA] = max(0, dice.roll(proto.mana, self.world.rng))
        if proto.armor is not None:
            base[Stat.ARMOR] = proto.armor
        if proto.hitroll is not None:
            base[Stat.HITROLL] = proto.hitroll
        return base

    def rating(self, character: Character, stat: Stat) -> int:
        if stat in _HELPED_BY:
            helper, times = _HELPED_BY[stat]
            return character.stat(stat) + times * bonus(character, helper)
        return attribute(character, stat) if stat in self.terms.attributes else character.stat(stat)

    def recovery(self, character: Character) -> Mapping[Stat, float]:
        rules = self.tuning.recovery
        rate = rules.percent / 100 * rules.positions.get(character.position, 1)
        mending = 2 if Condition.REGENERATION in character.conditions else 1
        if character.opponent is not None:
            mending -= 1
        stats = self.terms.stats
        gains = {
            pool: character.stat(pool) * rate * stats[pool].recovery for pool in self.terms.pools
        }
        gains[Stat.HEALTH] *= mending
        return gains

    def max_items(self, character: Character) -> int:
        rules = self.everyday.carrying
        deftness = attribute(character, Stat.DEXTERITY) * rules.items_per_dexterity
        return rules.items + character.level * rules.items_per_level + deftness

    def max_weight(self, character: Character) -> int:
        rules = self.everyday.carrying
        brawn = attribute(character, Stat.STRENGTH) * rules.pounds_per_strength
        return rules.pounds + character.level * rules.pounds_per_level + brawn

    def heaviest_weapon(self, character: Character) -> int:
        rules = self.everyday.carrying
        return attribute(character, Stat.STRENGTH) * rules.weapon_pounds_per_strength

    def needs_both_hands(self, wielder: Character) -> bool:
        return True

    def max_pets(self, master: Character) -> int:
        return max(1, 2 + bonus(master, Stat.CHARISMA) // 2)

    def step_cost(self, walker: Character, destination: Room) -> int:
        if _MOVES not in self.terms.stats:
            return 0
        rules = self.everyday.travel
        cost = rules.costs.get(walker.room.proto.terrain, 1)
        if not (cost and walker.conditions):
            return cost
        if Condition.FLYING in walker.conditions:
            return min(cost, rules.flying_cost)
        return cost * 2 if Condition.SLOW in walker.conditions else cost
