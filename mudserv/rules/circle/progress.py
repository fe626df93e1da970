"""Experience, levels and practice."""

from collections.abc import Sequence
from typing import ClassVar, Final

from mudserv.engine.content.terms import RoomFlag, Sex, Stat
from mudserv.engine.world import Facet, Mob, Player, World, reaction
from mudserv.game.characters.progress import gain_experience
from mudserv.game.characters.skills import Training
from mudserv.game.fights.events import Damaged, Fled
from mudserv.rules.circle.characters import MAX_MORTAL_ATTRIBUTE, Characters
from mudserv.rules.circle.tables import at

_AT_BIRTH: Final = {Stat.HEALTH: 10, Stat.MANA: 100, Stat.MOVES: 82}
_BUILDS: Final = {
    True: {Stat.BODY_WEIGHT: (120, 180), Stat.HEIGHT: (160, 200)},
    False: {Stat.BODY_WEIGHT: (100, 160), Stat.HEIGHT: (150, 180)},
}
"""By whether they are male."""
_MAX_MANA_GAIN: Final = 10
_MAX_LEVEL_GAP: Final = 8


class Seasoning(Facet):
    """The experience that a mob has gained in its fights, and is worth on top of its own."""

    key: ClassVar[str] = "seasoning"

    experience: int = 0


class Progress(Characters):
    def begin(self, player: Player) -> None:
        growth, stats = self.growth(player), self.terms.stats
        throws = sorted((self.roll_attribute() for _ in growth.rolls), reverse=True)
        own = _AT_BIRTH | dict(zip(growth.rolls, throws, strict=True))
        player.base = self.terms.default_stats | {each: own[each] for each in own if each in stats}
        if growth.exceptional_strength and own.get(Stat.STRENGTH) == MAX_MORTAL_ATTRIBUTE:
            player.base[Stat.STRENGTH_PERCENT] = self.world.rng.randint(0, 100)
        player.stats = player.base
        self._measure(player)
        player.experience = 1
        player.facet(Training).learned |= growth.begins_with
        self._grow(player, 1, 1)

    def _measure(self, player: Player) -> None:
        for stat, (least, most) in _BUILDS[player.sex == Sex.MALE].items():
            player.base[stat] = self.world.rng.randint(least, most)

    def _grow(self, player: Player, level: int, sign: int) -> None:
        """Give what one level brings, or take as much away."""
        growth, rows, between = self.growth(player), self.figures.attributes, self.world.rng.randint
        vigor = at(rows.health_by_constitution, self.attribute(player, Stat.CONSTITUTION))
        gains = {
            Stat.HEALTH: max(1, between(*sorted(growth.health)) + vigor),
            Stat.MOVES: max(1, between(*sorted(growth.moves))),
        }
        if growth.caster and level > 1:
            gains[Stat.MANA] = min(_MAX_MANA_GAIN, between(level, level * 3 // 2))
        for pool in gains.keys() & player.base.keys():
            player.base[pool] = max(1, player.base[pool] + sign * gains[pool])
        insight = at(rows.practices_by_wisdom, self.attribute(player, Stat.WISDOM))
        sessions = max(2, insight) if growth.caster else max(1, min(2, insight))
        training = player.facet(Training)
        training.practices = max(0, training.practices + sign * sessions)

    def change_level(self, player: Player, level: int) -> None:
        low, high = sorted((player.level, level))
        for each in range(low + 1, high + 1):
            self._grow(player, each, 1 if level > player.level else -1)

    def practiced(self, player: Player, name: str) -> int:
        rules, known = self.growth(player).practice, self.proficiency(player, name)
        if self.learns(player).get(name, player.level + 1) > player.level:
            return known
        intelligence = self.attribute(player, Stat.INTELLIGENCE)
        aptitude = at(self.figures.attributes.learning_by_intelligence, intelligence)
        return min(rules.top, known + min(rules.most, max(rules.least, aptitude)))

    def trained(self, player: Player, stat: Stat) -> int:
        return 0

    def experience_for(self, player: Player, level: int) -> int:
        """Should the top level be raised past the table, each further one costs as its last."""
        row = self.growth(player).experience
        step = row[-1] - at(row, len(row) - 2)
        return at(row, level - 1) + step * max(0, level - len(row))

    def limited_reward(self, player: Player, amount: int) -> int:
        return max(-self.figures.most_loss, min(self.figures.most_gain, amount))

    def kill_rewards(self, victim: Mob, players: Sequence[Player]) -> Sequence[int]:
        """A group shares alike, and only someone alone gets more for a foe above their level."""
        stated = victim.proto.experience
        worth = round(self._worth(victim)) if stated is None else stated
        prize = (worth + victim.facet(Seasoning).experience) // 3
        if len(players) > 1:
            return [max(1, -(-prize // len(players)))] * len(players)
        prize = min(self.figures.most_gain, prize)
        gap = max(0, min(_MAX_LEVEL_GAP, victim.level - players[0].level))
        return [max(1, prize + prize * gap // _MAX_LEVEL_GAP)]

    def alignment_after(self, player: Player, victim: Mob) -> int:
        return player.alignment + int((-victim.alignment - player.alignment) / 16)

    def death_cost(self, player: Player) -> int:
        return 0 if RoomFlag.DEATH_TRAP in player.room.proto.flags else player.experience // 2

    def health_after_death(self, player: Player) -> int:
        return 1


@reaction(Damaged)
def learn_from_harm(world: World, harm: Damaged) -> None:
    """Each point of harm teaches whoever did it as much as the victim's level."""
    attacker, lesson = harm.attacker, harm.amount * harm.target.level
    if attacker is None or attacker is harm.target or not attacker.present:
        return
    if isinstance(attacker, Player):
        gain_experience(world, attacker, lesson)
    else:
        attacker.facet(Seasoning).experience += lesson


@reaction(Fled)
def pay_for_flight(world: World, fled: Fled) -> None:
    """It costs what the foe's wounds have taught."""
    runner, foe = fled.actor, fled.foe
    if isinstance(runner, Player) and runner.present:
        wounds = foe.stat(Stat.HEALTH) - foe.health
        if lost := -gain_experience(world, runner, -wounds * foe.level):
            runner.tell("You have lost {lost:,} experience.", lost=lost)
