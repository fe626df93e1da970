"""Ties connections to sessions, and sessions to characters."""

from mudserv.game.presence import enter_game
from mudserv.session.client import IClient
from mudserv.session.hub import Hub
from mudserv.session.session import Session
from mudserv.world import Player


class Lobby:
    """What a listener's protocol talks to."""

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.sessions: dict[Session, None] = {}

    def connect(self, client: IClient) -> Session:
        """Start a session for a new connection, and set it as `client.session`."""
        session = client.session = Session(self.hub, client)
        self.sessions[session] = None
        return session

    def disconnect(self, client: IClient) -> None:
        session: Session = client.session
        if session.client is client:
            session.client = None
            if session.player is None or not session.player.present:
                del self.sessions[session]

    def admit(self, session: Session, player: Player, *, new: bool) -> None:
        """Bring a character into the game. Runs inside a turn."""
        session.player = session.actor = player
        session.dialogue = None
        player.link = session
        player.outbox = session.outbox
        enter_game(self.hub.world, player, new=new)
