"""Loading new code into the running game."""

from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.world import Rights
from mudserv.game.staff.restarting import Restarts

command = commands_under("restarting")


@command("copyover", users=Rights.ADMIN, whole=True)
def copyover(turn: Turn) -> None:
    """Restart with the code, settings and world files as they are now, and drop nobody.

    The game goes on while they are checked. If they do not load, you are told why.
    """
    turn.world.port(Restarts).request(turn.player)
    turn.reply("Checking the new code and world. The game restarts if they load.")
