"""What a kill is worth, and what levels and deaths bring."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from mudserv.engine.content import dice
from mudserv.engine.content.terms import Condition, Stat
from mudserv.engine.world import Character, Mob, Player
from mudserv.game.characters.attributes import AVERAGE
from mudserv.game.characters.migrated import head_start
from mudserv.game.characters.skills import Training
from mudserv.rules.standard.base import Formulas


class Progress(Formulas):
    def _level_cost(self, level: int) -> int:
        """Returns the experience between this level and the next."""
        kills = self.tuning.progress.kills_per_level.at(level)
        return int(round(kills * self.tuning.mobs.experience.at(level), -1))

    @cached_property
    def _thresholds(self) -> list[int]:
        levels = range(1, self.tuning.progress.top_level + 1)
        return list(accumulate(map(self._level_cost, levels), initial=0))

    def experience_for(self, player: Player, level: int) -> int:
        usual = self._thresholds[min(level, len(self._thresholds)) - 1]
        return max(0, usual + head_start(player))

    def limited_reward(self, player: Player, amount: int) -> int:
        """No one gain is worth more than a level, however generous a quest or a script is."""
        return min(amount, self._level_cost(player.level))

    def threat(self, foe: Character, level: int) -> float:
        """The harm that they do before they fall, whatever level their builder gave them."""
        usual = self.tuning.mobs
        blow = usual.damage.at(foe.level)
        if isinstance(foe, Mob):
            proto = foe.proto
            blow = blow if proto.damage is None else dice.average(proto.damage)
            blow = max(1, blow + foe.stat(Stat.DAMROLL)) * max(0.2, proto.attacks)
            blow *= 1 + 0.1 * min(4, len(proto.skills))
            if any(each in self.tuning.repertoires or "breath" in each for each in proto.behaviors):
                blow *= 1.5
        else:
            blow *= 2.5
        if Condition.SANCTUARY in foe.conditions:
            blow *= 2
        if Condition.HASTE in foe.conditions:
            blow *= 1.4
        # The higher level hits, dodges and resists more often.
        blow *= 1 + 0.05 * max(-10, min(20, foe.level - level))
        ordinary = max(1, usual.health.at(level) * usual.damage.at(level))
        return max(1, foe.stat(Stat.HEALTH)) * blow / ordinary

    def _worth(self, mob: Mob) -> float:
        """Returns the experience for killing it, to a lone player of its own level."""
        rules = self.tuning.mobs
        usual: float = rules.experience.at(max(1, mob.level))
        usual *= max(0.2, min(4, self.threat(mob, mob.level) ** 0.6))
        stated = mob.proto.experience
        return usual if stated is None else min(stated, usual * rules.stated_experience_cap)

    def kill_rewards(self, victim: Mob, players: Sequence[Player]) -> Sequence[int]:
        """The strongest sets the size of the prize, and each has a share by level."""
        rules = self.tuning.progress
        gap = victim.level - max(player.level for player in players)
        prize = self._worth(victim) * max(0, min(1.5, 1 + rules.level_gap * gap))
        prize *= 1 + rules.group_bonus * (len(players) - 1)
        levels = sum(player.level for player in players)
        return [round(prize * player.level / levels) for player in players]

    def alignment_after(self, player: Player, victim: Mob) -> int:
        return player.alignment - round(victim.alignment / 50)

    def change_level(self, player: Player, level: int) -> None:
        rules, training = self.tuning.progress, player.facet(Training)
        gained = level - player.level
        insight = max(0, player.base.get(Stat.WISDOM, AVERAGE) - AVERAGE) // 4
        practices = gained * (rules.practices_per_level + insight)
        training.practices = max(0, training.practices + practices)
        training.trains = max(0, training.trains + gained * rules.trains_per_level)

    def death_cost(self, player: Player) -> int:
        rules = self.tuning.death
        if player.level < rules.free_until_level:
            return 0
        return round(self._level_cost(player.level) * rules.experience_lost)

    def health_after_death(self, player: Player) -> int:
        return player.stat(Stat.HEALTH) // 3
