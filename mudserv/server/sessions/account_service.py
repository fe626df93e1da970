"""The dialogues behind the `account` command."""

from contextlib import suppress
from functools import partial

from twisted.internet.defer import Deferred

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import Prompt
from mudserv.engine.world import Dialogue, Player, Refused, World
from mudserv.game.accounts.deletion import GRACE_DAYS, begin_deletion, days_left
from mudserv.game.accounts.ports import AccountService
from mudserv.game.accounts.records import account_of, add_characters, join_accounts
from mudserv.game.characters.presence import Quit
from mudserv.game.staff.audit import record
from mudserv.game.staff.bans import Bans
from mudserv.server.sessions.lobby import Lobby, lobby_of
from mudserv.server.sessions.login import Creating
from mudserv.server.sessions.questions import Question, asking
from mudserv.server.sessions.session import Session


class SessionAccountService(AccountService):
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._scheduler = lobby.scheduler
        self._world = lobby.scheduler.world

    def add(self, player: Player, name: str) -> None:
        session = _session(player)
        _check_size(session, len(account_of(self._world, player.id).characters) + 1)
        name = self._lobby.accounts.check_new(session.address, name)
        player.tell("You are making {name}. Type <command>cancel</> to stop.", name=name)
        if following := Adding(session, name, hashed="").go_on():
            session.begin(following)

    def switch(self, player: Player, name: str) -> None:
        session = _session(player)
        if name == player.name:
            raise Refused("You are {name} already.", name=name)

        def change(other: Player | None) -> None:
            if other is None:
                raise Refused("That character no longer exists.")
            self._lobby.accounts.check_welcome(session.address, other)
            _check_may_leave(self._world, player)
            self._lobby.switch(session, other, new=False)

        session.wait_for(partial(self._load, name), change)

    def delete(self, player: Player, name: str) -> None:
        character_id = self._world.roster.id_of(name)
        if character_id is None or days_left(self._world, character_id) is not None:
            raise Refused("{name} has been deleted already.", name=name)
        words = "{name} will be gone in {days} days, with all that they carry."
        player.tell(words, name=name, days=GRACE_DAYS)
        _session(player).begin(ConfirmDeletion(_session(player), player, character_id))

    def join(self, player: Player, name: str) -> None:
        account = account_of(self._world, player.id)
        if self._world.roster.id_of(name) in account.characters:
            raise Refused("{name} is one of your characters already.", name=name)
        if account.password is None or account.password.old_scheme is not None:
            raise Refused("Choose a new <command>password</> first, since it will open them all.")
        _session(player).begin(ProveOwnership(_session(player), player, name))

    def erase(self, name: str) -> None:
        async def erase() -> None:
            with suppress(Refused):  # The database is in trouble. The next sweep tries again.
                if player := await self._load(name):
                    self._scheduler.run(self._remove, player)

        self._scheduler.reactor.callLater(0, lambda: Deferred.fromCoroutine(erase()))

    async def _load(self, name: str) -> Player | None:
        return await self._scheduler.store.load_player(name)

    def _remove(self, player: Player) -> None:
        if not player.present and days_left(self._world, player.id) == 0:
            self._world.delete_player(player)
            record(self._world, player.name, "(has been removed, as their player asked)")


def _session(player: Player) -> Session:
    if not isinstance(player.session, Session):
        raise Refused
    return player.session


def _check_size(session: Session, characters: int) -> None:
    if characters > (most := session.scheduler.limits.characters_per_account):
        raise Refused("An account may have {most} characters.", most=most)


def _check_may_leave(world: World, player: Player) -> None:
    """As `quit` does. A fight or a freeze may have begun since they typed the command."""
    if player.opponent is not None or not player.rights or not player.present:
        raise Refused("{player} cannot leave the game just now.", player=player)
    world.propose(Quit(player))


@dataclass(slots=True)
class Adding(Creating):
    def take(self, typed: str) -> Dialogue | None:
        if typed.lower() == "cancel":
            self.session.refuse(Refused("No character was made."))
            return None
        return Creating.take(self, typed)

    def finish(self) -> Dialogue | None:
        session, lobby = self.session, lobby_of(self.session)
        world, first = session.scheduler.world, session.player
        assert first is not None
        try:
            account = account_of(world, first.id)
            _check_size(session, len(account.characters) + 1)
            _check_may_leave(world, first)
            lobby.make_room(account, leaving=first)
            player = lobby.accounts.register(session.address, self.name, None, self.answers)
            add_characters(world, account, [player.id])
            lobby.switch(session, player, new=True)
        except Refused as refusal:
            session.refuse(refusal)
        return None


@dataclass(slots=True)
class ConfirmDeletion(Question):
    player: Player
    character_id: int

    def prompt(self) -> Prompt:
        return asking("password", "Your password (Return to cancel): ")

    def take(self, typed: str) -> Dialogue | None:
        session = self.session
        if typed:
            verify = partial(lobby_of(session).accounts.verify, session.address, self.player.name)
            session.wait_for(partial(verify, typed), lambda _: self._delete())
        else:
            self.player.tell("Nobody was deleted.")
        return None

    def _delete(self) -> None:
        world = self.session.scheduler.world
        if (name := world.roster.name_of(self.character_id)) is None:
            raise Refused("That character no longer exists.")
        world.tracker.check_working()
        if doomed := world.player(self.character_id):
            _check_may_leave(world, doomed)
        begin_deletion(world, self.character_id)
        words = f"{name} is deleted. To undo that, log in as {name} within {GRACE_DAYS} days."
        if doomed is not self.player:
            self.player.tell("{words}", words=words)
        if doomed is not None:
            lobby_of(self.session).dismiss(doomed, words)


@dataclass(slots=True)
class ProveOwnership(Question):
    player: Player
    name: str

    def prompt(self) -> Prompt:
        return asking("password", "The password of {name} (Return to cancel): ", name=self.name)

    def take(self, typed: str) -> Dialogue | None:
        session = self.session
        if typed:
            authenticate = lobby_of(session).accounts.authenticate
            session.wait_for(partial(authenticate, session.address, self.name, typed), self._join)
        else:
            self.player.tell("No accounts were joined.")
        return None

    def _join(self, other: Player) -> None:
        world = self.session.scheduler.world
        kept, absorbed = account_of(world, self.player.id), account_of(world, other.id)
        if kept.id == absorbed.id:
            raise Refused("{name} is one of your characters already.", name=other.name)
        _check_size(self.session, len(kept.characters) + len(absorbed.characters))
        # Whoever is playing them would gain this account without its password.
        if playing := next(filter(None, map(world.player, absorbed.characters)), None):
            raise Refused("{name} must leave the game first.", name=playing.name)
        if ban := world.part(Bans).on_account(absorbed):
            raise ban.refusal("That account")
        world.tracker.check_working()
        join_accounts(world, kept, absorbed)
        self.player.tell(
            "The accounts are joined. Your own password now opens {name}.", name=other.name
        )
