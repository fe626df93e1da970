"""Attributes, and what follows from them."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import Final

from mudserv.engine.content import dice
from mudserv.engine.content.prototypes import MobProto
from mudserv.engine.content.terms import Position, Stat
from mudserv.engine.world import Character, Mob, Player, Rights, Room, World
from mudserv.game.characters.body import age_of
from mudserv.game.health.appetite import hungry, thirsty
from mudserv.rules.circle.tables import Growth, at, figures
from mudserv.rules.standard import Standard

BARE_ARMOR_CLASS: Final = 100
MOB_ATTRIBUTE: Final = 11
MAX_MORTAL_ATTRIBUTE: Final = 18

_MAX_ATTRIBUTE: Final = 25
_PERCENT_BANDS: Final = (50, 75, 90, 99)
"""The last percentage of each row of exceptional strength."""
_AGES: Final = (15, 30, 45, 60, 80)
# The part of an hour's recovery that a position adds, as a divisor.
_BODILY_REST: Final = {Position.SLEEPING: 2, Position.RESTING: 4, Position.SITTING: 8}
_MENTAL_REST: Final = {Position.SLEEPING: 1, Position.RESTING: 2, Position.SITTING: 4}


class Characters(Standard):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.figures = figures(world)

    def growth(self, character: Character) -> Growth:
        classes = self.figures.classes
        own = classes.get(character.class_name) if isinstance(character, Player) else None
        return own or classes[self.figures.ordinary_class]

    def natural_stats(self, player: Player) -> Mapping[Stat, int]:
        """Each level's gains are thrown for once and kept, so nothing follows from the level."""
        return {}

    def mob_stats(self, proto: MobProto) -> dict[Stat, int]:
        usual = dict.fromkeys(self.terms.attributes, MOB_ATTRIBUTE)
        usual |= {Stat.MANA: 10, Stat.MOVES: 50, Stat.BODY_WEIGHT: 200, Stat.HEIGHT: 198}
        unstated = {stat: value for stat, value in usual.items() if stat not in proto.stats}
        return super().mob_stats(proto) | unstated

    def attribute(self, character: Character, which: Stat) -> int:
        unbound = isinstance(character, Mob) or character.rights & Rights.ADMIN
        most = _MAX_ATTRIBUTE if unbound else MAX_MORTAL_ATTRIBUTE
        return max(0, min(most, character.stats.get(which, MOB_ATTRIBUTE)))

    def _strength_percent(self, character: Character) -> int:
        """Each point that would take a mortal past 18 is ten percent."""
        excess = character.stat(Stat.STRENGTH) - self.attribute(character, Stat.STRENGTH)
        return min(100, character.stat(Stat.STRENGTH_PERCENT) + 10 * max(0, excess))

    def strength_row(self, character: Character) -> int:
        strength = self.attribute(character, Stat.STRENGTH)
        if strength == MAX_MORTAL_ATTRIBUTE and (percent := self._strength_percent(character)):
            return _MAX_ATTRIBUTE + 1 + bisect_left(_PERCENT_BANDS, percent)
        return strength

    def rating(self, character: Character, stat: Stat) -> int:
        """As in CircleMUD's `score`, hitroll and damroll leave out what strength adds."""
        if stat is Stat.ARMOR:
            dexterity = self.attribute(character, Stat.DEXTERITY)
            agility = at(self.figures.attributes.armor_by_dexterity, dexterity)
            return min(2 * BARE_ARMOR_CLASS, character.stat(stat) + agility * character.awake)
        if stat is Stat.STRENGTH_PERCENT:
            return self._strength_percent(character)
        if stat in self.terms.attributes:
            return self.attribute(character, stat)
        return character.stat(stat)

    def recovery(self, character: Character) -> Mapping[Stat, float]:
        if not isinstance(character, Player):
            return dict.fromkeys(self.terms.pools, character.level)
        curves, stats = self.figures.recovery, self.terms.stats
        return {
            pool: self._hourly(character, pool)
            if pool in curves
            else character.stat(pool) * stats[pool].recovery / 10
            for pool in self.terms.pools
        }

    def _hourly(self, player: Player, pool: Stat) -> int:
        gain = _by_age(self.figures.recovery[pool], age_of(self.world, player))
        if divisor := (_MENTAL_REST if pool is Stat.MANA else _BODILY_REST).get(player.position):
            gain += gain // divisor
        if self.growth(player).caster:
            gain = {Stat.MANA: gain * 2, Stat.HEALTH: gain // 2}.get(pool, gain)
        return gain // 4 if hungry(self.world, player) or thirsty(self.world, player) else gain

    def max_items(self, character: Character) -> int:
        return 5 + self.attribute(character, Stat.DEXTERITY) // 2 + character.level // 2

    def max_weight(self, character: Character) -> int:
        """What is worn is no burden in CircleMUD, so the limit rises by its weight."""
        worn = sum(item.weight for item in character.worn)
        return at(self.figures.strength.carries, self.strength_row(character)) + int(worn)

    def heaviest_weapon(self, character: Character) -> int:
        return at(self.figures.strength.wields, self.strength_row(character))

    def max_pets(self, master: Character) -> int:
        return max(0, self.attribute(master, Stat.CHARISMA) - 2) // 3

    def step_cost(self, walker: Character, destination: Room) -> int:
        if Stat.MOVES not in self.terms.stats:
            return 0
        costs = self.everyday.travel.costs
        return (
            costs.get(walker.room.proto.terrain, 1) + costs.get(destination.proto.terrain, 1)
        ) // 2

    def roll_attribute(self) -> int:
        """The best three of four dice."""
        return sum(sorted(dice.roll("1d6", self.world.rng) for _ in range(4))[1:])


def _by_age(curve: tuple[int, ...], age: int) -> int:
    """Between two of the ages, the figure lies on the line between theirs."""
    if not _AGES[0] <= age < _AGES[-1]:
        return curve[0 if age < _AGES[0] else -1]
    span = bisect_left(_AGES, age + 1)
    first, last = _AGES[span - 1], _AGES[span]
    return curve[span] + int((age - first) * (curve[span + 1] - curve[span]) / (last - first))
