"""Gestures."""

from collections.abc import Iterator
from functools import partial

from mudserv.engine.content.zone import Social
from mudserv.engine.dispatch import Command, Turn, command_source, commands_under
from mudserv.engine.world import World
from mudserv.game.clients.listing import run_on, tap
from mudserv.game.communication.socials import gesture, socials_of

command = commands_under("socials")


def _gesture(turn: Turn, target: str = "", *, social: Social) -> None:
    gesture(turn.world, turn.actor, social, target)


@command_source
def gestures(world: World) -> Iterator[Command]:
    for name, social in socials_of(world).items():
        yield Command(
            verb=name,
            pattern="[<target:text>]",
            handler=partial(_gesture, social=social),
            help="A gesture, alone or toward someone. <command>socials</> lists them all.",
            topic="socials",
            position=social.position,
            minor=True,
        )


@command("socials")
def socials(turn: Turn) -> None:
    """List the gestures, such as <command>smile</> and <command>bow</>. Most take a target."""
    turn.page([run_on(tap(name) for name in sorted(socials_of(turn.world)))])
