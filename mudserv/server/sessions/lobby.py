"""Ties connections to sessions, and sessions to characters."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Final

from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger

from mudserv.engine.text import BLANK, Data, Layout, markup
from mudserv.engine.world import STAFF, Player, Refused
from mudserv.game.accounts.records import Account, account_of
from mudserv.game.arrival import enter_game, leave_game
from mudserv.game.clients.links import LinkLost, Reconnected
from mudserv.game.clients.preferences import Preferences
from mudserv.game.communication.notices import notice
from mudserv.game.communication.tell_history import keep_unread
from mudserv.game.staff.bans import parse_address
from mudserv.game.staff.surveillance import return_to_body
from mudserv.server.accounts.accounts import Accounts
from mudserv.server.accounts.refusal import LoginRefused
from mudserv.server.sessions.client import IClient
from mudserv.server.sessions.directory import SessionIndex
from mudserv.server.sessions.results import Goodbye, LoginResult, ResumeToken
from mudserv.server.sessions.scheduler import Scheduler
from mudserv.server.sessions.session import Session

_TOKEN_BYTES: Final = 24
_TAKEN_OVER: Final = "Your character has been taken over by another connection."
_AWAY_TOO_LONG: Final = "You were away for too long."
_UNKNOWN_TOKEN: Final = "Your session has ended, perhaps because the game was restarted."
_MAX_LAPSED: Final = 2000

_log = Logger()

OnRefusal = Callable[[Refused], None]


class Lobby:
    """What a front end talks to. `open_lobby` makes it."""

    def __init__(
        self, scheduler: Scheduler, accounts: Accounts, name: str, greet: Callable[[Session], None]
    ) -> None:
        self.scheduler = scheduler
        self.accounts = accounts
        self.name = name
        self._greet = greet
        self.concerns: list[Callable[[], str | None]] = []
        """Each is asked, when staff log in, whether there is something that they should know."""
        self.sessions: dict[Session, IDelayedCall] = {}
        """Each with the call that next checks whether its time is up."""
        self.by_name = SessionIndex()
        self.by_address = SessionIndex()
        self._by_token: dict[str, Session] = {}
        self._lapsed: dict[str, str] = {}
        """Why each of the latest tokens is no longer good, for a client that could not be told."""
        self._stopped = False

    def stop(self, reason: str = "") -> None:
        """Stop keeping time. With a reason, tell it to everyone and hang up."""
        self._stopped = True
        for session, review in self.sessions.items():
            if review.active():
                review.cancel()
            if reason:
                session.dismiss(reason)
        if reason:
            self.scheduler.flush_soon()

    def dismiss(self, player: Player, reason: str, *, switching: bool = False) -> None:
        """Put a player out of the game, saying why. Runs inside a turn."""
        if isinstance(player.session, Session):
            self._lapse_tokens(player.session, reason)
            player.session.dismiss(reason)
        leave_game(self.scheduler.world, player, switching=switching)

    def dismiss_account(self, player: Player, *, but: Player | None = None) -> None:
        """Its password has changed, perhaps because of someone who is playing on the old one."""
        world = self.scheduler.world
        for each in map(world.player, account_of(world, player.id).characters):
            if each is not None and each is not but:
                self.dismiss(each, "Your password has been changed. Log in again.")

    # Connections

    def connect(self, client: IClient) -> Session:
        """Start a session for a new connection, set it as `client.session`, and greet it."""
        session = client.session = Session(self.scheduler, client, self.disconnect)
        self.track(session)
        self._greet(session)
        self.scheduler.flush_soon()
        return session

    def disconnect(self, client: IClient) -> None:
        session: Session = client.session
        if session.client is not client:
            return
        session.detach()
        if session.player is None or not session.playing or self._stopped:
            self._forget(session)
            return
        _log.info("{name} lost their link", name=session.player.name)
        self.track(session)
        self.scheduler.run(self.scheduler.world.emit, LinkLost(session.player))

    # Logins from a form, which are answered with a `LoginResult`

    def log_in(self, session: Session, name: str, password: str) -> None:
        self._submit(session, self.connect_as, name.strip(), password)

    def create(self, session: Session, name: str, password: str, choices: str = "") -> None:
        """`choices` is as in `mage race=elf`. What it leaves out is the default."""
        self._submit(session, self.create_as, name.strip(), password, choices)

    def resume(
        self, session: Session, token: str, received: int = 0, *, confirms: bool = False
    ) -> None:
        """`received` counts the messages that arrived on the token's connection.

        A client that `confirms` may use the token again until it has, in case the answer is lost.
        """
        self._submit(session, partial(self._resume, received, confirms), token)

    def confirm(self, session: Session, received: int) -> None:
        """The client has its latest token, and this many of its connection's messages."""
        self._by_token.pop(session.earlier_token, None)
        session.earlier_token = ""
        if session.backlog is not None:
            session.backlog.confirm(received)

    def _submit(self, session: Session, attempt: Callable[..., None], *fields: str) -> None:
        def refused(refusal: Refused) -> None:
            field = refusal.field if isinstance(refusal, LoginRefused) else ""
            session.outbox.send(Data(LoginResult(False, field, str(refusal))))

        def submit() -> None:
            if session.player is not None:
                raise Refused("You are logged in already.")
            if not session.ready(self.scheduler.world.clock()):
                raise Refused("Wait a moment, and try again.")
            attempt(session, *fields, refused)

        self.scheduler.attempt(submit, refused)

    def _resume(
        self, received: int, confirms: bool, session: Session, token: str, _: OnRefusal
    ) -> None:
        earlier = self._by_token.get(token)
        if earlier is None or earlier.player is None or not earlier.playing:
            reason = self._lapsed.get(token, _UNKNOWN_TOKEN)
            raise LoginRefused("token", "{reason} Please log in again.", reason=reason)
        self.accounts.check_welcome(session.address, earlier.player)
        if token == earlier.token:  # The other one's count is of a connection before the last.
            self.confirm(earlier, received)
        self._lapse_tokens(earlier)
        earlier.earlier_token = token if confirms else ""
        self._take_over(session, earlier, earlier.player, resuming=True)

    # Logins of any kind. These run inside a turn.

    def connect_as(
        self, session: Session, name: str, password: str, refused: OnRefusal | None = None
    ) -> None:
        session.wait_for(
            partial(self.accounts.authenticate, session.address, name, password),
            partial(self.admit, session, new=False),
            refused,
        )

    def create_as(
        self,
        session: Session,
        name: str,
        password: str,
        choices: str,
        refused: OnRefusal | None = None,
    ) -> None:
        accounts, address = self.accounts, session.address
        name = accounts.check_new(address, name)
        answers = accounts.answers_meant(choices)

        def register(hashed: str) -> None:
            self.admit(session, accounts.register(address, name, hashed, answers), new=True)

        session.wait_for(partial(accounts.hash, address, name, password), register, refused)

    def admit(self, session: Session, player: Player, *, new: bool) -> None:
        """Give a session its character, bringing them into the game unless they are there."""
        world = self.scheduler.world
        self._make_room_for(player)
        if session.preferences.screen_reader is not None:
            player.facet(Preferences).screen_reader = session.preferences.screen_reader
            world.save(player)
        if player.present and isinstance(player.session, Session):
            self._lapse_tokens(player.session, _TAKEN_OVER)
            self._take_over(session, player.session, player, resuming=False)
            return
        session.embody(player)
        self._welcome(session, player)
        # Only now is it known whether they use a screen reader.
        art = [line for line in notice(world, "greeting") if line.layout == Layout.ART]
        player.send(*art, BLANK)
        enter_game(world, player, new=new)

    def switch(self, session: Session, player: Player, *, new: bool) -> None:
        """Take a session's character out of the game, and give its connection to another."""
        client, leaving = session.client, session.player
        assert client is not None and leaving is not None
        self._make_room_for(player, leaving)
        newcomer = client.session = Session(self.scheduler, client, self.disconnect)
        newcomer.charset, newcomer.inputs = session.charset, session.inputs
        newcomer.preferences.screen_reader = session.preferences.screen_reader
        newcomer.watch(session.watching)
        session.detach()
        leave_game(self.scheduler.world, leaving, switching=True)
        # Staff of a lower rank could have forced an alias on the character who leaves.
        typed_ahead = session.waiting_lines(from_aliases=not player.rights & STAFF)
        self._forget(session)
        self.admit(newcomer, player, new=new)
        if typed_ahead:
            client.session.put_back(*typed_ahead)

    def _make_room_for(self, player: Player, leaving: Player | None = None) -> None:
        if not player.present and not player.rights & STAFF:
            self.make_room(account_of(self.scheduler.world, player.id), leaving)

    def make_room(self, account: Account, leaving: Player | None = None) -> None:
        """Refuse unless one more of its characters may play. One with a dead link gives way."""
        present = filter(None, map(self.scheduler.world.player, account.characters))
        others = [each for each in present if each is not leaving and not each.role.rights & STAFF]
        if (excess := len(others) + 1 - self.scheduler.limits.playing_per_account) <= 0:
            return
        lost = [each for each in others if each.session is None or not each.session.connected]
        idle = [each for each in lost if each.opponent is None]
        if len(idle) < excess:
            words = "No more of your characters may play at once. Log in as {name}, and switch."
            raise LoginRefused("name", words, name=others[0].name)
        for each in idle[:excess]:
            if isinstance(each.session, Session):
                keep_unread(self.scheduler.world, each, each.session.kept_backlog().tells())
            self.dismiss(each, "Another of your characters has entered the game.", switching=True)

    def _take_over(
        self, newcomer: Session, session: Session, player: Player, *, resuming: bool
    ) -> None:
        world, former = self.scheduler.world, session.client
        return_to_body(world, player)
        missed = session.kept_backlog().replay()
        if former is not None:
            session.detach()
            former.deliver([markup.line(_TAKEN_OVER), Data(Goodbye(_TAKEN_OVER))], None)
            former.close()
            former.session = newcomer  # Whatever it still sends goes nowhere.
        session.backlog = None
        session.take_client_of(newcomer, keep_input=resuming)
        self._forget(newcomer)
        self._welcome(session, player)
        session.outbox.messages[:0] = missed
        world.emit(Reconnected(player))

    def _welcome(self, session: Session, player: Player) -> None:
        _log.info("{name} logged in from {address}", name=player.name, address=session.address)
        session.token = secrets.token_urlsafe(_TOKEN_BYTES)
        self.track(session)
        player.send(Data(LoginResult(True)), Data(ResumeToken(session.token)))
        if player.rights & STAFF:
            for concern in filter(None, [ask() for ask in self.concerns]):
                player.tell("<warning>{concern}</>", concern=concern)

    def _lapse_tokens(self, session: Session, reason: str = "") -> None:
        for token in (session.token, session.earlier_token):
            if self._by_token.pop(token, None) and reason:
                self._lapsed[token] = reason
        session.token = session.earlier_token = ""
        while len(self._lapsed) > _MAX_LAPSED:
            del self._lapsed[next(iter(self._lapsed))]

    # Time limits

    def track(self, session: Session) -> None:
        """Know a session by its address, name and token, and watch its time."""
        self.by_address.file(session, str(parse_address(session.address) or session.address))
        if session.player is not None:
            self.by_name.file(session, session.player.name.lower())
        for token in filter(None, (session.token, session.earlier_token)):
            self._by_token[token] = session
        if (review := self.sessions.get(session)) and review.active():
            review.cancel()
        delay = max(0.0, self._time_left(session))
        review = self.sessions[session] = self.scheduler.reactor.callLater(
            delay, self._review, session
        )
        if self._stopped:
            review.cancel()

    def _time_left(self, session: Session) -> float:
        limits, now = self.scheduler.limits, self.scheduler.world.clock()
        if session.player is None:
            return session.connected_at + limits.login_seconds - now
        if session.client is None:
            return session.lost_at + limits.linger_seconds - now
        if session.playing and session.player.rights & STAFF:
            return limits.idle_seconds
        return session.last_input_at + limits.idle_seconds - now

    def _review(self, session: Session) -> None:
        if self._time_left(session) > 0:
            self.track(session)
        else:
            self.scheduler.run(self._expire, session)

    def _expire(self, session: Session) -> None:
        if session.player is not None and session.playing and session.client is None:
            self._lapse_tokens(session, _AWAY_TOO_LONG)
            keep_unread(self.scheduler.world, session.player, session.kept_backlog().tells())
        self._forget(session)
        if session.player is None:
            session.dismiss("You took too long to log in.")
        elif session.playing:
            self.dismiss(session.player, "You have been idle for too long.")

    def _forget(self, session: Session) -> None:
        if session.client is None:
            session.end()
        self.by_address.discard(session)
        self.by_name.discard(session)
        self._lapse_tokens(session)
        if (review := self.sessions.pop(session, None)) and review.active():
            review.cancel()


def lobby_of(session: Session) -> Lobby:
    return session.scheduler.world.port(Lobby)
