"""Your own character."""

from mudserv.dispatch import Turn, command
from mudserv.game.presence import Quit, leave_game
from mudserv.world import Rights


@command("quit", users=Rights.PLAYER, in_fight=False, whole=True)
def quit_(turn: Turn) -> None:
    """Leave the game. You keep everything that you have."""
    turn.world.propose(Quit(turn.player))
    leave_game(turn.world, turn.player)
