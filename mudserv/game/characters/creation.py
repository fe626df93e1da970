"""New characters."""

from mudserv.engine.content.terms import Stat
from mudserv.engine.world import Player, World
from mudserv.game.ruleset import formulas
from mudserv.game.tuning import classes


def class_summaries(world: World) -> dict[str, str]:
    """Each class that can be chosen, with a line about it. The first is the default."""
    return {name: each.summary for name, each in classes(world).items()}


def new_player(world: World, name: str, class_name: str) -> Player:
    """Returns a character who has yet to enter the game."""
    player = Player(
        id=world.new_id(),
        name=name,
        class_name=class_name,
        room=world.start_room,
        created_at=world.date(),
    )
    formulas(world).begin(player)
    player.base |= formulas(world).natural_stats(player)
    player.health = max(1, player.base.get(Stat.HEALTH, 1))
    player.mana, player.moves = player.base.get(Stat.MANA, 0), player.base.get(Stat.MOVES, 0)
    return player
