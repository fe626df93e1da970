"""New characters."""

from mudserv.content.terms import Stat
from mudserv.world import Player, World


def class_summaries(world: World) -> dict[str, str]:
    """Each class that can be chosen, with a line about it. The first is the default."""
    return {"warrior": "Fights.", "cleric": "Heals.", "mage": "Casts.", "thief": "Sneaks."}


def new_player(world: World, name: str, class_name: str) -> Player:
    """One who has yet to enter the game."""
    base = dict.fromkeys(Stat, 0) | {Stat.HEALTH: 20, Stat.MANA: 100, Stat.MOVES: 100}
    return Player(
        id=world.new_id(),
        name=name,
        class_name=class_name,
        room=world.start_room,
        base=base,
        health=base[Stat.HEALTH],
        mana=base[Stat.MANA],
        moves=base[Stat.MOVES],
        created_at=world.clock(),
    )
