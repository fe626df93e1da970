"""Getting about."""

from functools import partial

from mudserv.content.terms import Direction, Position
from mudserv.dispatch import Command, Turn
from mudserv.game.movement import walk


def _go(turn: Turn, *, direction: Direction) -> None:
    walk(turn.world, turn.actor, direction)


def _abbreviation(direction: Direction) -> str:
    """`n` for north, `ne` for northeast."""
    return direction[0] + direction[5:6]


DIRECTIONS = tuple(
    Command(
        verb=direction.value,
        handler=partial(_go, direction=direction),
        help=f"Walk {direction}.",
        topic="moving",
        aliases=(_abbreviation(direction),),
        position=Position.STANDING,
        in_fight=False,
    )
    for direction in Direction
)
