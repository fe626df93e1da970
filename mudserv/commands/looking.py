"""Looking at the world."""

from mudserv.content.terms import Position
from mudserv.dispatch import Turn, command
from mudserv.game.sight import show_room


@command("look", aliases=("l",), position=Position.RESTING)
def look(turn: Turn) -> None:
    """Look around."""
    show_room(turn.world, turn.actor)
