"""Logging in through `twisted.cred`: a checker proves a name, and a realm finds who has it."""

from collections.abc import Awaitable, Callable
from dataclasses import field
from typing import Any, Final

from twisted.cred.checkers import ICredentialsChecker
from twisted.cred.credentials import ICredentials
from twisted.cred.portal import IRealm
from twisted.internet.defer import Deferred
from zope.interface import Interface, implementer

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Player, World
from mudserv.game.accounts.records import Password, account_of
from mudserv.server.accounts.refusal import LoginRefused
from mudserv.server.storage import Storage

WRONG_PASSWORD: Final = "That is not the password."
_UNKNOWN: Final = "There is no character of that name."


class IPlayer(Interface):
    """The avatar that the realm gives: a `Player`, who may be in the game already."""


class IPasswordLogin(ICredentials):
    """A name and a password, with the address whose guesses are counted."""


@implementer(IPasswordLogin)
@dataclass(slots=True)
class Login:
    """The credentials, and also the mind that the realm is given."""

    address: str
    name: str
    password: str = field(repr=False)
    proved: Password | None = field(default=None, repr=False)
    """The account's password, as it was when the checker accepted this one."""


@implementer(ICredentialsChecker)
@dataclass()
class PasswordChecker:
    credentialInterfaces = (IPasswordLogin,)

    world: World
    verify: Callable[[str, str, str], Awaitable[Password]]

    def requestAvatarId(self, credentials: Login) -> Deferred[Any]:
        return Deferred.fromCoroutine(self._check(credentials))

    async def _check(self, login: Login) -> bytes:
        name = self.world.roster.get(login.name.lower())
        if name is None:
            raise LoginRefused("name", _UNKNOWN)
        login.proved = await self.verify(login.address, name, login.password)
        return name.encode()


@implementer(IRealm)
@dataclass()
class PlayerRealm:
    world: World
    store: Storage
    check_welcome: Callable[[str, Player], None]

    def requestAvatar(self, avatarId: Any, mind: Any, *interfaces: Any) -> Deferred[Any]:
        return Deferred.fromCoroutine(self._find(avatarId.decode(), mind))

    async def _find(self, name: str, login: Login) -> tuple[object, Player, Callable[[], None]]:
        player = self.world.players.get(name.lower()) or await self.store.load_player(name)
        if player is None:
            raise LoginRefused("name", _UNKNOWN)
        if account_of(self.world, player.id).password != login.proved:  # It changed meanwhile.
            raise LoginRefused("password", WRONG_PASSWORD)
        self.check_welcome(login.address, player)
        # A character outlives its connection, so the lobby logs it out and cred need not.
        return IPlayer, player, lambda: None
