"""New characters."""

from mudserv.engine.content.terms import Stat
from mudserv.engine.world import Player, World
from mudserv.game.characters.progress import figures
from mudserv.game.characters.skills import Training
from mudserv.game.tuning import class_named, classes, tuning


def class_summaries() -> dict[str, str]:
    """Each class that can be chosen, with a line about it. The first is the default."""
    return {name: each.summary for name, each in classes().items()}


def new_player(world: World, name: str, class_name: str) -> Player:
    """One who has yet to enter the game."""
    player = Player(
        id=world.new_id(),
        name=name,
        class_name=class_name,
        room=world.start_room,
        base=dict.fromkeys(Stat, 0) | class_named(class_name).attributes,
        created_at=world.clock(),
    )
    base = player.base
    base |= figures(player)
    player.health, player.mana, player.moves = base[Stat.HEALTH], base[Stat.MANA], base[Stat.MOVES]
    training = player.facet(Training)
    training.practices = 2 * tuning().progress.practices_per_level
    training.trains = tuning().progress.trains_per_level
    return player
