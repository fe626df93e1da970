"""Talking to those nearby."""

from mudserv.content.terms import Position
from mudserv.dispatch import Turn, command
from mudserv.game.talk import Said


@command("say <text:text>", aliases=("'",), position=Position.RESTING)
def say(turn: Turn, text: str) -> None:
    """Speak to everyone in the room."""
    speech = Said(turn.actor, text)
    turn.world.propose(speech)
    turn.world.emit(speech)
