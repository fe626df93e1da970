"""The staff who are in the game, so that telling them something does not sweep the players."""

from typing import Final

from mudserv.engine.world import Player, Role, Started, World, reaction
from mudserv.game.characters.presence import Entered, Gone
from mudserv.game.characters.roles import Appointed


def _appointees(world: World) -> dict[Player, None]:
    return {each: None for each in world.players.values() if each.role != Role.PLAYER}


def staff_present(world: World) -> list[Player]:
    """By their roles, so also any who are frozen."""
    return list(world.part(_appointees))


@reaction(Started)
def call_the_roll(world: World, started: Started) -> None:
    world.part(_appointees)


def _review(world: World, event: Entered | Appointed | Gone) -> None:
    if isinstance(player := event.actor, Player):
        if player.present and player.role != Role.PLAYER:
            world.part(_appointees)[player] = None
        else:
            world.part(_appointees).pop(player, None)


REVIEWS: Final = (reaction(Entered)(_review), reaction(Appointed)(_review), reaction(Gone)(_review))
