"""Standing, sitting, resting and sleeping."""

from mudserv.engine.content.terms import Position
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.world import Character
from mudserv.game.characters import positions

command = commands_under("character")


@command("stand", aliases=("st",), position=Position.SLEEPING)
def stand(turn: Turn) -> None:
    """Get to your feet."""
    positions.take_position(turn.world, turn.actor, Position.STANDING)


@command("sit", position=Position.SLEEPING, in_fight=False)
def sit(turn: Turn) -> None:
    """Sit down. You recover faster than on your feet."""
    positions.take_position(turn.world, turn.actor, Position.SITTING)


@command("rest", aliases=("r",), position=Position.SLEEPING, in_fight=False)
def rest(turn: Turn) -> None:
    """Rest. You recover faster than sitting, and can still look and talk."""
    positions.take_position(turn.world, turn.actor, Position.RESTING)


@command("sleep", aliases=("sl",), position=Position.SLEEPING, in_fight=False)
def sleep(turn: Turn) -> None:
    """Sleep. You recover fastest so, but notice nothing until you <command>wake</>."""
    positions.take_position(turn.world, turn.actor, Position.SLEEPING)


@command("wake [<target:nearby>]", aliases=("wa",), position=Position.SLEEPING)
def wake(turn: Turn, target: Character | None = None) -> None:
    """Wake and get up, or wake someone else."""
    if target is None or target is turn.actor:
        positions.take_position(turn.world, turn.actor, Position.STANDING)
    else:
        positions.rouse(turn.world, turn.actor, target)
