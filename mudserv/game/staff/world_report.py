"""Tells staff when the game runs without a part of its world."""

from mudserv.engine.world import Rights, World, reaction
from mudserv.game.characters.presence import Entered


class LeftOut:
    def __init__(self, world: World) -> None:
        self.summary = ""
        """What could not be read of another game's files, such as `2 mobs, 1 file`."""


@reaction(Entered)
def warn_of_what_is_left_out(world: World, entered: Entered) -> None:
    if entered.actor.rights & Rights.ADMIN and (summary := world.part(LeftOut).summary):
        entered.actor.tell(
            "<warning>Left out of the world, as unreadable: {summary}.</> "
            "In a shell, mudserv world check tells why.",
            summary=summary,
        )
