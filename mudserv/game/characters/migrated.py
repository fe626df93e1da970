"""What marks a character who has been brought from another game."""

from typing import ClassVar

from mudserv.engine.world import Facet, Player, World, reaction
from mudserv.game.characters.presence import Entered


class Unplayed(Facet):
    """They have yet to enter this game, so another migration may replace them."""

    key: ClassVar[str] = "unplayed"


class Leftovers(Facet):
    """What their old file held that has no field here, for a plugin to use."""

    key: ClassVar[str] = "foreign"

    by_key: dict[str, str] = {}


class HeadStart(Facet):
    """Their old game counted experience on another scale, so their levels fall this much later."""

    key: ClassVar[str] = "head start"

    experience: int = 0


def head_start(player: Player) -> int:
    return player.facet(HeadStart).experience if player.has(HeadStart) else 0


@reaction(Entered)
def note_first_visit(world: World, entered: Entered) -> None:
    player = entered.actor
    if player.facets and player.facets.pop(Unplayed.key, None) is not None:
        world.save(player, durable=world.tracker.working)
