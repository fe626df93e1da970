"""Doing one thing to many characters, without holding up the game."""

from collections.abc import Sequence
from functools import partial

from mudserv.engine.dispatch import Turn
from mudserv.engine.text import Value
from mudserv.engine.world import Character
from mudserv.engine.world.timers import TimerKind
from mudserv.engine.world.turns import LongJobs
from mudserv.game.clients.listing import counted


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
        world.port(LongJobs).run_in_slices(map(start, targets))
