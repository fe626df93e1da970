"""The dialogue behind the `password` command."""

from functools import partial

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import Prompt
from mudserv.engine.world import Dialogue, Player, Refused
from mudserv.game.accounts.records import Password, set_password
from mudserv.game.clients.links import PasswordService
from mudserv.server.sessions.lobby import lobby_of
from mudserv.server.sessions.questions import NewPassword, Question, asking
from mudserv.server.sessions.session import Session


class SessionPasswordService(PasswordService):
    def begin_change(self, player: Player) -> None:
        if not isinstance(player.session, Session):
            raise Refused
        player.session.begin(OldPassword(player.session, player))


@dataclass(slots=True)
class OldPassword(Question):
    player: Player

    def prompt(self) -> Prompt:
        return asking("password", "Current password (Return to cancel): ")

    def take(self, typed: str) -> Dialogue | None:
        if not typed:
            return _unchanged(self.player)
        session, player = self.session, self.player
        verify = lobby_of(session).accounts.verify
        session.wait_for(
            partial(verify, session.address, player.name, typed),
            lambda _: session.begin(Replacement(session, player.name)),
        )
        return self


@dataclass(slots=True)
class Replacement(NewPassword):
    def chosen(self) -> None:
        session, world = self.session, self.session.scheduler.world
        assert session.player is not None
        session.dialogue = None
        if world.tracker.failure is not None:
            raise Refused("The game cannot save just now, so your password is unchanged.")
        set_password(world, session.player.id, Password(self.hashed))
        lobby_of(session).dismiss_account(session.player, but=session.player)
        session.player.tell("Your password has been changed.")

    def abandoned(self) -> Dialogue | None:
        assert self.session.player is not None
        return _unchanged(self.session.player)


def _unchanged(player: Player) -> Dialogue | None:
    player.tell("Your password is unchanged.")
    return None
