"""The map, for clients that do not draw their own."""

from mudserv.engine.content.terms import Position
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import sentence
from mudserv.engine.world import Refused
from mudserv.game.maps.mapping import survey
from mudserv.game.maps.text import drawn, told

command = commands_under("mapping")


@command("map", position=Position.RESTING)
def show_map(turn: Turn) -> None:
    """Show the rooms around you that you have explored.

    With a screen reader, it tells you the way to the nearest of them instead.
    """
    player = turn.player
    found = survey(turn.world, player)
    if not found.rooms:
        raise Refused("You cannot see where you are.")
    if turn.screen_reader:
        player.send(*told(found))
    else:
        group = player.group.members if player.group else ()
        companions = {member.room.id for member in group if member.known_to(player.senses)}
        player.send(
            sentence("<title>{room}</>", room=player.room), *drawn(turn.world, found, companions)
        )
