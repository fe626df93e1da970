"""The map, for clients that do not draw their own."""

from typing import Final

from mudserv.engine.content.terms import Position
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import sentence
from mudserv.engine.world import Player, Refused, World, reaction
from mudserv.game.characters.vitals import lag
from mudserv.game.clients.preferences import Preferences
from mudserv.game.maps.mapping import MAX_SURVEYED, Survey, nearest_rooms, remember_the_way, survey
from mudserv.game.maps.text import drawn, told
from mudserv.game.movement.moving import Arrived

command = commands_under("mapping")

MAX_SEARCHED: Final = 1000

_FIRST: Final = remember_the_way
"""Reactions run in the order of their declaring, and a step is noted before it is drawn."""


def _search(turn: Turn, words: str) -> None:
    if not (rooms := nearest_rooms(turn.world, turn.player, MAX_SEARCHED)):
        raise Refused("You cannot see where you are.")
    if len(rooms) > MAX_SURVEYED:  # So long a search must not be repeated at the rate of typing.
        lag(turn.world, turn.actor, 0.5)
    lines = told(rooms, words) or [sentence("You know the way to no '{words}'.", words=words)]
    if len(rooms) >= MAX_SEARCHED:
        lines.append(sentence("Only the nearest {most:,} rooms were searched.", most=MAX_SEARCHED))
    turn.page(lines)


@command("map [<words:text>]", position=Position.RESTING)
def show_map(turn: Turn, words: str = "") -> None:
    """Show the rooms around you that you have explored.

    With a screen reader, it tells you the way to the nearest of them instead.
    <command>map market</> tells the way to those with that word in their name.
    """
    if words:
        _search(turn, words)
        return
    player = turn.player
    found = survey(turn.world, player)
    if not found.rooms:
        raise Refused("You cannot see where you are.")
    if turn.screen_reader:
        player.send(*told(found.rooms))
    else:
        player.send(sentence("<title>{room}</>", room=player.room))
        _draw(turn.world, player, found)


def _draw(world: World, player: Player, found: Survey) -> None:
    group = player.group.members if player.group else ()
    companions = {member.room.id for member in group if member.known_to(player.senses)}
    player.send(*drawn(world, found, companions))


@reaction(Arrived)
def draw_after_a_step(world: World, arrived: Arrived) -> None:
    player = arrived.actor
    if type(player) is not Player or not player.facet(Preferences).automap:
        return
    if player.session is not None and player.session.screen_reader:
        return  # The drawing would be hidden, and its legend read out after every step.
    if player.present and (found := survey(world, player)).rooms:
        _draw(world, player, found)
