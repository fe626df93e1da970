"""Closing the game to new characters."""

from typing import ClassVar, Final

from mudserv.engine.dispatch import Turn, command
from mudserv.engine.world import Facet, Rights, World

_WHOLE_GAME: Final = "*"


class Newlock(Facet):
    key: ClassVar[str] = "newlock"


def newlocked(world: World) -> bool:
    return world.records.get(Newlock, _WHOLE_GAME) is not None


@command("newlock [<on:on_or_off>]", topic="moderation", users=Rights.ADMIN)
def newlock(turn: Turn, on: bool | None = None) -> None:
    """Let nobody make a new character, or anyone again."""
    world = turn.world
    if not newlocked(world) if on is None else on:
        world.records.put(_WHOLE_GAME, Newlock(), durable=world.tracker.working)
        turn.reply("Nobody can make a character.")
    else:
        world.records.delete(Newlock, _WHOLE_GAME, durable=world.tracker.working)
        turn.reply("Anyone can make a character.")
