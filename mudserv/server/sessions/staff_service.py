"""Lets the commands of staff reach sessions."""

from collections.abc import Callable, Collection

from mudserv.engine.world import BaseSession, Character, Mob, Player, Refused, Rights
from mudserv.game.staff.ports import StaffService
from mudserv.server.sessions.lobby import Lobby
from mudserv.server.sessions.session import Session


class SessionStaffService(StaffService):
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._world = lobby.scheduler.world

    def fetch(self, asker: Player, name: str, then: Callable[[Player], None]) -> None:
        async def load() -> Player:
            if (player := await self._lobby.scheduler.store.load_player(name)) is None:
                raise Refused("There is no player called '{name}'.", name=name)
            return player

        _session(asker).wait_for(load, self._world.tracker.refusable()(then))

    def sessions(self, start: str = "") -> Collection[BaseSession]:
        lobby = self._lobby
        if not start:
            return lobby.sessions.keys()
        named, placed = lobby.by_name.beginning_with(start), lobby.by_address.beginning_with(start)
        return dict.fromkeys(named + placed).keys()

    def player_on(self, session: BaseSession) -> Player | None:
        return session.player if isinstance(session, Session) else None

    def dismiss(self, player: Player, reason: str) -> None:
        self._lobby.dismiss(player, reason)

    def interrupt(self, player: Player) -> None:
        session = player.session
        # A password that was being typed would be taken for a command, and shown to a snooper.
        if (
            isinstance(session, Session)
            and session.dialogue
            and not session.dialogue.prompt().secret
        ):
            session.end_dialogue()

    def watchers(self, player: Player) -> tuple[Player, ...]:
        return player.session.watchers if isinstance(player.session, Session) else ()

    def set_watchers(self, player: Player, watchers: tuple[Player, ...]) -> None:
        _session(player).watchers = watchers

    def possess(self, player: Player, mob: Mob) -> None:
        session = _session(player)
        self._world.set_outbox(player, None)
        self._world.set_outbox(mob, session.outbox)
        mob.rights |= Rights.POSSESSED
        session.actor = mob

    def release(self, player: Player) -> Mob | None:
        session = player.session
        if not (isinstance(session, Session) and isinstance(mob := session.actor, Mob)):
            return None
        self._world.set_outbox(mob, None)
        self._world.set_outbox(player, session.outbox)
        mob.rights &= ~Rights.POSSESSED
        session.actor = player
        return mob

    def possessor(self, character: Character) -> Player | None:
        reader = character.outbox.reader if character.outbox else None
        return reader.player if isinstance(character, Mob) and isinstance(reader, Session) else None

    def body(self, player: Player) -> Character:
        return (player.session.actor if isinstance(player.session, Session) else None) or player


def _session(player: Player) -> Session:
    if not isinstance(player.session, Session):
        raise Refused("{player} has no connection.", player=player)
    return player.session
