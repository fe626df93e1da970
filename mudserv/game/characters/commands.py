"""Standing, sitting, resting and sleeping."""

from mudserv.engine.content.terms import Position
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.world import Character, Item
from mudserv.game.characters import positions
from mudserv.game.targets import find, not_here

command = commands_under("character")


def _named(turn: Turn, typed: str) -> Item | None:
    if not typed or typed.lower() == "down":
        return None
    if found := find(turn.actor, typed, turn.actor.room.items):
        return found
    raise not_here(typed)


@command("stand", aliases=("st",), position=Position.SLEEPING)
def stand(turn: Turn) -> None:
    """Get to your feet."""
    positions.take_position(turn.world, turn.actor, Position.STANDING)


@command("sit [on|in|at] [<furniture:text>]", position=Position.SLEEPING, in_fight=False)
def sit(turn: Turn, furniture: str = "") -> None:
    """Sit down, on furniture if you name some. You recover faster than on your feet."""
    positions.take_position(turn.world, turn.actor, Position.SITTING, _named(turn, furniture))


@command(
    "rest [on|in|at] [<furniture:text>]", aliases=("r",), position=Position.SLEEPING, in_fight=False
)
def rest(turn: Turn, furniture: str = "") -> None:
    """Rest. You recover faster than sitting, and can still look and talk."""
    positions.take_position(turn.world, turn.actor, Position.RESTING, _named(turn, furniture))


@command(
    "sleep [on|in|at] [<furniture:text>]",
    aliases=("sl",),
    position=Position.SLEEPING,
    in_fight=False,
)
def sleep(turn: Turn, furniture: str = "") -> None:
    """Sleep. You recover fastest so, but notice nothing until you <command>wake</>."""
    positions.take_position(turn.world, turn.actor, Position.SLEEPING, _named(turn, furniture))


@command("wake [<target:nearby>]", aliases=("wa",), position=Position.SLEEPING)
def wake(turn: Turn, target: Character | None = None) -> None:
    """Wake and get up, or wake someone else."""
    if target is None or target is turn.actor:
        positions.take_position(turn.world, turn.actor, Position.STANDING)
    else:
        positions.rouse(turn.world, turn.actor, target)
