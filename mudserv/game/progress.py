"""Experience and levels."""

from mudserv.world import Player, World


def experience_to_go(world: World, player: Player) -> int:
    return max(0, 1000 * player.level**2 - player.experience)
