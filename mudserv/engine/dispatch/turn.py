"""What a command's handler is given."""

from collections.abc import Sequence

from msgspec import Struct

from mudserv.engine.text import Line, Value
from mudserv.engine.world import BaseSession, Character, Player, Refused, Rights, World


class Turn(Struct):
    world: World
    actor: Character
    rights: Rights
    """The actor's, less any that were withheld because someone else gave the order."""
    typed: str = ""
    """The words after the verb."""

    @property
    def player(self) -> Player:
        if not isinstance(self.actor, Player):
            raise Refused("Only a player can do that.")
        return self.actor

    @property
    def session(self) -> BaseSession:
        if (session := self.player.session) is None:
            raise Refused
        return session

    @property
    def screen_reader(self) -> bool:
        actor = self.actor
        return (
            isinstance(actor, Player) and actor.session is not None and actor.session.screen_reader
        )

    def reply(self, source: str, /, **values: Value) -> None:
        self.actor.tell(source, **values)

    def page(self, lines: Sequence[Line]) -> None:
        """Reply with text that may be longer than the window."""
        if isinstance(self.actor, Player) and self.actor.session is not None:
            self.actor.session.page(lines)
        else:
            self.actor.send(*lines)
