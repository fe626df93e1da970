"""The journal, when there is something in it or work on offer."""

from collections.abc import Iterator

from mudserv.engine.dispatch import Turn
from mudserv.engine.world import Player
from mudserv.game.clients.actions import Action, Priority, moment_actions
from mudserv.game.quests.quests import active_quests, offers_of


@moment_actions
def questing(turn: Turn) -> Iterator[Action]:
    player = turn.actor
    if isinstance(player, Player) and player.opponent is None:
        if offers := offers_of(turn.world, player, player.room.mobs):
            yield Action("Quests", f"{len(offers)} on offer", "quests", Priority.LIKELY)
        elif active := active_quests(turn.world, player):
            yield Action("Quests", f"{len(active)} under way", "quests", Priority.LIKELY)
