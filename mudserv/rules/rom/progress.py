"""What a kill is worth, and what levels and deaths bring."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Final

from mudserv.engine.content.terms import MobFlag, Stat
from mudserv.engine.world import Character, Mob, Player
from mudserv.game.characters.attributes import MAX_ALIGNMENT
from mudserv.game.characters.migrated import head_start
from mudserv.game.characters.skills import Training
from mudserv.game.followers.groups import companions
from mudserv.rules.rom.career import experience_per_level, seconds_played
from mudserv.rules.rom.characters import CON, DEX, INT, STARTING_POOLS, WIS
from mudserv.rules.rom.fights import Fights
from mudserv.rules.rom.figures import class_figures
from mudserv.rules.rom.rolls import between, over, within

_WORTH: Final = (1, 2, 5, 9, 11, 22, 33, 50, 66, 83, 99, 121, 143, 165)
"""Of a victim from nine levels below the killer to four above."""
_FAR: Final = MAX_ALIGNMENT + 1
# The share of that which a killer earns. Each row has the open range of the killer's alignment,
# and then ranges of the victim's with their shares. The first that fits counts.
_SHARES: Final = (
    (
        (500, _FAR),
        (
            (-_FAR, -750, "4/3"),
            (-_FAR, -500, "5/4"),
            (750, _FAR, "1/4"),
            (500, _FAR, "1/2"),
            (250, _FAR, "3/4"),
        ),
    ),
    (
        (-_FAR, -500),
        (
            (750, _FAR, "5/4"),
            (500, _FAR, "11/10"),
            (-_FAR, -750, "1/2"),
            (-_FAR, -500, "3/4"),
            (-_FAR, -250, "9/10"),
        ),
    ),
    ((200, _FAR), ((-_FAR, -500, "6/5"), (750, _FAR, "1/2"), (0, _FAR, "3/4"))),
    ((-_FAR, -200), ((500, _FAR, "6/5"), (-_FAR, -750, "1/2"), (-_FAR, 0, "3/4"))),
    ((-_FAR, _FAR), ((500, _FAR, "4/3"), (-_FAR, -500, "4/3"), (-200, 200, "1/2"))),
)


def _worth(killer: Character, victim: Character) -> int:
    gap = victim.level - killer.level
    return 0 if gap < -9 else _WORTH[gap + 9] if gap <= 4 else 160 + 20 * (gap - 4)


def _share(killers: int, victims: int) -> Fraction:
    shares = next(row for (least, most), row in _SHARES if least < killers < most)
    return Fraction(next((share for least, most, share in shares if least < victims < most), 1))


def _party_levels(player: Player) -> int:
    party = companions(player)
    return max(1, sum(each.level // 2 if isinstance(each, Mob) else each.level for each in party))


class Progress(Fights):
    def experience_for(self, player: Player, level: int) -> int:
        return max(0, experience_per_level(self.world, player) * level + head_start(player))

    def limited_reward(self, player: Player, amount: int) -> int:
        return amount if player.level < self.tuning.progress.top_level else 0

    def kill_rewards(self, victim: Mob, players: Sequence[Player]) -> Sequence[int]:
        return [self._reward(player, victim) for player in players]

    def _reward(self, player: Player, victim: Mob) -> int:
        level, worth = player.level, _worth(player, victim)
        if MobFlag.NO_ALIGN not in victim.proto.flags:
            worth = int(worth * _share(self.alignment_after(player, victim), victim.alignment))
        if level < 6:
            worth = 10 * worth // (level + 4)
        if level > 35:
            worth = 15 * worth // (level - 25)
        quarter_hours = int(seconds_played(self.world, player)) // 900 // max(1, level)
        worth = worth * max(within(2, quarter_hours, 12), 15 - level) // 12
        worth = between(self.world, worth * 3 // 4, worth * 5 // 4)
        return worth * level // max(1, _party_levels(player) - 1)

    def alignment_after(self, player: Player, victim: Mob) -> int:
        """Killing one's opposite leads away from it. Any other kill leads toward neutral."""
        own, gap = player.alignment, victim.alignment - player.alignment
        pull = own if abs(gap) <= 500 else abs(gap) - 500
        change = over(
            over(pull * _worth(player, victim), 500) * player.level, _party_levels(player)
        )
        if abs(gap) > 500:
            change = max(1, change) * (1 if gap > 0 else -1)
        return within(-MAX_ALIGNMENT, own - change, MAX_ALIGNMENT)

    def change_level(self, player: Player, level: int) -> None:
        """Going down, which only staff can cause, takes away an even share of what was gained."""
        for _ in range(player.level, level):
            self._advance(player)
        if level < player.level:
            for pool, start in STARTING_POOLS.items():
                gained = player.base.get(pool, start) - start
                player.base[pool] = start + gained * (level - 1) // (player.level - 1)

    def _advance(self, player: Player) -> None:
        world, table = self.world, self.by_attribute
        con, dex, wits, wisdom = (self.attribute(player, each) for each in (CON, DEX, INT, WIS))
        health = table.health[con] + between(world, *class_figures(world, player.class_name).health)
        mana = between(world, 2, (2 * wits + wisdom) // 5) // (2 - self.is_caster(player))
        moves = between(world, 1, (con + dex) // 6)
        for pool, gain, least in (
            (Stat.HEALTH, health, 2),
            (Stat.MANA, mana, 2),
            (Stat.MOVES, moves, 6),
        ):
            player.base[pool] = player.base.get(pool, 0) + max(least, gain * 9 // 10)
        training = player.facet(Training)
        training.practices += table.practices[wisdom]
        training.trains += 1

    def death_cost(self, player: Player) -> int:
        """Two thirds of the way back to the last level, less 50."""
        progress = player.experience - self.experience_for(player, player.level)
        return max(0, 2 * progress // 3 - 50)

    def health_after_death(self, player: Player) -> int:
        return 1
