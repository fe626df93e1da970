"""What a character is made of, what they can carry, and how they recover."""

from collections.abc import Mapping
from typing import Final, get_args

from mudserv.engine.content import dice
from mudserv.engine.content.prototypes import MobProto, Protection, Size
from mudserv.engine.content.terms import Condition, DamageType, MobFlag, Position, Stat
from mudserv.engine.world import Character, Mob, Player, Room, World
from mudserv.game.characters.classes import class_named
from mudserv.game.characters.skills import Training, exercise
from mudserv.game.followers.groups import MAX_FOLLOWERS
from mudserv.rules.rom.career import enrol, experience_per_level
from mudserv.rules.rom.figures import MAX_ATTRIBUTE, class_figures, figures, race_figures
from mudserv.rules.rom.rolls import at_level, between, over, percent, within
from mudserv.rules.standard import Standard

STR, INT, WIS = Stat.STRENGTH, Stat.INTELLIGENCE, Stat.WISDOM
DEX, CON = Stat.DEXTERITY, Stat.CONSTITUTION
SIZE: Final = Stat("size")
"""A rating from 0 for tiny to 5 for giant, which nothing modifies."""
STARTING_POOLS: Final = {Stat.HEALTH: 20, Stat.MANA: 100, Stat.MOVES: 100}

_SIZES: Final = get_args(Size)
_MEDIUM: Final = _SIZES.index("medium")
_AVERAGE: Final = 13
_USUAL_TOP: Final = 18
_PLACES_TO_WEAR: Final = 19
_MOB_ATTRIBUTES: Final = {
    MobFlag.WARRIOR: {STR: 3, INT: -1, CON: 2},
    MobFlag.THIEF: {DEX: 3, INT: 1, WIS: -1},
    MobFlag.CLERIC: {WIS: 3, DEX: -1, STR: 1},
    MobFlag.MAGE: {INT: 3, STR: -1, DEX: 1},
    MobFlag.FAST: {DEX: 2},
}
_PHYSICAL: Final = (DamageType.PIERCE, DamageType.BASH, DamageType.SLASH)
# The share of a tick's gain in each position; then on one's feet, and in a fight.
_PLAYER_REST: Final = ({Position.SLEEPING: 1, Position.RESTING: 1 / 2}, 1 / 4, 1 / 6)
_MOB_REST: Final = ({Position.SLEEPING: 3 / 2, Position.RESTING: 1}, 1 / 2, 1 / 3)


class Characters(Standard):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.by_attribute = figures(world).attributes

    def begin(self, player: Player) -> None:
        player.base = dict.fromkeys(self.terms.stats, 0) | self.terms.default_stats
        player.base |= dict.fromkeys(self.terms.attributes, _AVERAGE) | STARTING_POOLS
        if prime := class_named(self.world, player.class_name).prime:
            player.base[prime] += 3
        training = player.facet(Training)
        training.practices, training.trains = 5, 3
        training.learned["recall"] = 50
        enrol(self.world, player)
        player.experience = experience_per_level(self.world, player)

    def natural_stats(self, player: Player) -> Mapping[Stat, int]:
        """Nothing follows from the level: each level's gains are rolled once, and kept."""
        return {}

    def mob_stats(self, proto: MobProto) -> dict[Stat, int]:
        level, conditions = proto.level, proto.conditions
        base = dict.fromkeys(self.terms.attributes, min(MAX_ATTRIBUTE, 11 + level // 4))
        bulk = _SIZES.index(proto.size) - _MEDIUM
        changes = [each for flag, each in _MOB_ATTRIBUTES.items() if flag in proto.flags]
        changes.append({STR: bulk, CON: over(bulk, 2)})
        if Condition.HASTE in conditions:
            changes.append({DEX: 1 + (level >= 18) + (level >= 25) + (level >= 32)})
        for stat, change in (pair for each in changes for pair in each.items()):
            base[stat] = base.get(stat, 0) + change
        wards = conditions & {Condition.PROTECT_EVIL, Condition.PROTECT_GOOD}
        base[Stat.SAVES] = len(wards)
        return self.terms.default_stats | base | self._mob_figures(proto) | proto.stats

    def _mob_figures(self, proto: MobProto) -> dict[Stat, int]:
        """What a prototype leaves out is as ROM makes it for a mob in Merc's format."""
        level, rng = proto.level, self.world.rng
        usual_health = (8 * level + between(self.world, level**2 // 4, level**2)) * 9 // 10
        armor = 100 - at_level(level, 100, -100)
        return {
            Stat.HEALTH: max(1, dice.roll(proto.health, rng) if proto.health else usual_health),
            Stat.MANA: max(0, dice.roll(proto.mana or f"{level}d10+100", rng)),
            Stat.MOVES: 100,
            Stat.ARMOR: armor if proto.armor is None else proto.armor,
            # A prototype's hitroll includes half its level, which THAC0 stands for here.
            Stat.HITROLL: 0 if proto.hitroll is None else proto.hitroll - level // 2,
            Stat.DAMROLL: dice.parse(proto.damage or "0")[2],
        }

    def top_attribute(self, player: Player, stat: Stat, *, with_magic: bool = False) -> int:
        if player.level > self.tuning.progress.top_level + 1:
            return MAX_ATTRIBUTE
        race = race_figures(self.world, player)
        prime = stat == class_named(self.world, player.class_name).prime
        bonus = race.magic_bonus + 2 * prime if with_magic else race.prime_bonus * prime
        return min(MAX_ATTRIBUTE, race.top.get(stat, _USUAL_TOP) + bonus)

    def attribute(self, character: Character, stat: Stat) -> int:
        top = MAX_ATTRIBUTE
        if isinstance(character, Player):
            top = self.top_attribute(character, stat, with_magic=True)
        return within(3, character.stats.get(stat, _AVERAGE), top)

    def rating(self, character: Character, stat: Stat) -> int:
        value, table = character.stat(stat), self.by_attribute
        if stat == Stat.HITROLL:
            return value + table.hitroll[self.attribute(character, STR)]
        if stat == Stat.DAMROLL:
            return value + table.damroll[self.attribute(character, STR)]
        if stat == Stat.ARMOR:
            return value + character.awake * table.armor[self.attribute(character, DEX)]
        if stat == SIZE:
            if isinstance(character, Player):
                return _SIZES.index(race_figures(self.world, character).size)
            return _SIZES.index(character.proto.size) if isinstance(character, Mob) else _MEDIUM
        return self.attribute(character, stat) if stat in self.terms.attributes else value

    def armor_class(self, character: Character, harm: DamageType) -> int:
        """As ROM shows it: 100 for bare skin, and less is better."""
        kind = str(harm) if harm in _PHYSICAL else "exotic"
        parts: list[Protection | None] = [item.proto.protection for item in character.worn]
        if isinstance(character, Mob):
            parts.append(character.proto.protection)
        special: int = sum(getattr(each, kind) - each.usual for each in parts if each)
        return 100 - self.rating(character, Stat.ARMOR) - special

    def is_caster(self, character: Character) -> bool:
        """Whether they are a player of a class that lives by its spells."""
        if not isinstance(character, Player):
            return False
        return class_figures(self.world, character.class_name).caster

    def recovery(self, character: Character) -> Mapping[Stat, float]:
        level = character.level
        if isinstance(character, Player):
            health, mana, moves = self._players_gains(character)
            at_rest, standing, fighting = _PLAYER_REST
        else:
            health = (5 + level) * (1 + (Condition.REGENERATION in character.conditions))
            mana, moves = 5 + level, level
            at_rest, standing, fighting = _MOB_REST
        share = fighting if character.opponent else at_rest.get(character.position, standing)
        gains = {Stat.HEALTH: int(health * share), Stat.MANA: int(mana * share), Stat.MOVES: moves}
        if not character.conditions.isdisjoint((Condition.HASTE, Condition.SLOW)):
            gains = {pool: gain // 2 for pool, gain in gains.items()}
        return {**super().recovery(character), **gains}

    def _players_gains(self, player: Player) -> tuple[int, int, int]:
        level, sturdiness = player.level, class_figures(self.world, player.class_name).health[1]
        health = max(3, self.attribute(player, CON) - 3 + level // 2) + sturdiness - 10
        health += self._helped(player, "fast healing", health, Stat.HEALTH)
        mana = (self.attribute(player, WIS) + self.attribute(player, INT) + level) // 2
        mana += self._helped(player, "meditation", mana, Stat.MANA)
        nimbleness = self.attribute(player, DEX) * _PLAYER_REST[0].get(player.position, 0)
        return (
            health,
            mana if self.is_caster(player) else mana // 2,
            max(15, level) + int(nimbleness),
        )

    def _helped(self, player: Player, skill: str, gain: int, pool: Stat) -> int:
        roll = percent(self.world)
        if roll >= self.proficiency(player, skill):
            return 0
        if getattr(player, pool) < player.stat(pool):
            exercise(self.world, player, skill)
        return roll * gain // 100

    def max_items(self, character: Character) -> int:
        free_places = _PLACES_TO_WEAR - len(character.worn)
        return free_places + 2 * self.attribute(character, DEX) + character.level

    def max_weight(self, character: Character) -> int:
        return self.by_attribute.carry[self.attribute(character, STR)] + character.level * 5 // 2

    def heaviest_weapon(self, character: Character) -> int:
        return self.by_attribute.wield[self.attribute(character, STR)]

    def needs_both_hands(self, wielder: Character) -> bool:
        return self.rating(wielder, SIZE) <= _MEDIUM

    def max_pets(self, master: Character) -> int:
        """Any number can be charmed. Only one can be bought: see `purchase_price`."""
        return MAX_FOLLOWERS

    def step_cost(self, walker: Character, destination: Room) -> int:
        costs = self.everyday.travel.costs
        cost = (
            costs.get(walker.room.proto.terrain, 1) + costs.get(destination.proto.terrain, 1)
        ) // 2
        if not walker.conditions:
            return cost
        if Condition.FLYING in walker.conditions or Condition.HASTE in walker.conditions:
            cost //= 2
        return cost * 2 if Condition.SLOW in walker.conditions else cost
