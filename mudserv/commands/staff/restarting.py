"""Loading new code into the running game."""

from mudserv.dispatch import Turn, command
from mudserv.game.staff.restarting import Restarts
from mudserv.world import Rights


@command("copyover", users=Rights.ADMIN, whole=True)
def copyover(turn: Turn) -> None:
    """Restart with the code, settings and world files as they are now, and drop nobody.

    The game goes on while they are checked. If they do not load, you are told why.
    """
    turn.world.port(Restarts).request(turn.player)
    turn.reply("Checking the new code and world. The game restarts if they load.")
