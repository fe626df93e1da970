"""Doing one thing to many characters, without holding up the game."""

from collections.abc import Sequence
from functools import partial

from mudserv.dispatch import Turn
from mudserv.game.clients.listing import counted
from mudserv.game.staff.desk import StaffDesk
from mudserv.text import Value
from mudserv.world import Character
from mudserv.world.timers import TimerKind


def do_to_each(
    turn: Turn, targets: Sequence[Character], deed: TimerKind[Character], words: str, tag: str = ""
) -> None:
    """Reply with `words` about `{whom}`. One target is dealt with now, and more in a turn each."""
    world = turn.world
    whom: Value = targets[0].name if len(targets) == 1 else counted(len(targets), "character")
    turn.reply(words, whom=whom)
    if len(targets) == 1:
        deed.handler(world, targets[0], tag)
    else:
        start = partial(world.timers.start, deed, seconds=0, tag=tag)
        world.port(StaffDesk).gradually(map(start, targets))
