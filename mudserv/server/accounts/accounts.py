"""Who may have which character: names, passwords, bans and throttles."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Final, cast

from msgspec.structs import replace
from twisted.cred.portal import Portal
from twisted.logger import Logger

from mudserv.engine.world import STAFF, Player, World
from mudserv.game.accounts.records import Password, account_named, save_account, set_password
from mudserv.game.characters.creation import new_player
from mudserv.game.characters.questions import Answers, WrongAnswer, answers_in, settled
from mudserv.game.staff.bans import Bans, source_of
from mudserv.game.staff.commands.newlock import newlocked
from mudserv.server.accounts.host_names import HostNames
from mudserv.server.accounts.names import Names
from mudserv.server.accounts.passwords import Hasher, check_password
from mudserv.server.accounts.portal import (
    WRONG_PASSWORD,
    IPlayer,
    Login,
    PasswordChecker,
    PlayerRealm,
)
from mudserv.server.accounts.refusal import LoginRefused
from mudserv.server.limits import Limits
from mudserv.server.rates import Occupancy, Throttle
from mudserv.server.storage import Storage

_HOUR: Final = 3600
_LOCKED: Final = "The game is closed to players just now. Please try again later."
_NO_PASSWORD: Final = "That character is locked, and has no password. Staff can give it one."

_log = Logger()


class Accounts:
    """Its methods raise `Refused`. Those that are async must run outside any turn."""

    def __init__(
        self,
        world: World,
        store: Storage,
        limits: Limits,
        hasher: Hasher,
        hosts: HostNames,
        reserved_names: Iterable[str] = (),
    ) -> None:
        self.names = Names(world, reserved_names)
        self.hosts = hosts
        self._world = world
        self._limits = limits
        self._hasher = hasher
        clock = world.clock
        fading, hourly = 1 / limits.failed_login_seconds, limits.new_characters_per_hour
        self._failures_from = Throttle(limits.failed_logins_per_address, fading, clock)
        self._failures_at = Throttle(limits.failed_logins_per_name, fading, clock)
        self._creations = Throttle(hourly, hourly / _HOUR, clock)
        self._hashing = Occupancy()
        self._portal = Portal(
            PlayerRealm(world, store, self.check_welcome),
            [PasswordChecker(world, self.verify)],
        )

    # Characters that exist

    async def authenticate(self, address: str, name: str, password: str) -> Player:
        """The character, who may be in the game already. If not, admit them at once."""
        await self._learn_host(address)
        login = Login(address, name, password)
        _, player, _ = await self._portal.login(login, login, IPlayer)
        return cast("Player", player)

    async def verify(self, address: str, name: str, typed: str) -> Password:
        """Check the password of that character's account, and return it as it is now stored."""
        source, account = source_of(address), account_named(self._world, name)
        self._check_failures(source, name)
        if account is None or (stored := account.password) is None:
            raise LoginRefused("name", _NO_PASSWORD)
        with self._place_in_line(address):
            proved = await self._hasher.verify(stored, typed)
        # Again, so that guesses made side by side learn no more than guesses made in turn.
        self._check_failures(source, name)
        if proved is None:
            self._failures_from.take(source)
            self._failures_at.take(name)
            _log.warn("Wrong password for {name} from {address}", name=name, address=address)
            raise LoginRefused("password", WRONG_PASSWORD)
        return proved if proved is stored else self._strengthen(name, stored, proved)

    def _strengthen(self, name: str, light: Password, full: Password) -> Password:
        """Store a wrapped password's stronger hash, unless the password has changed meanwhile."""
        account = account_named(self._world, name)
        if account is not None and account.password == light:
            save_account(self._world, replace(account, password=full), durable=False)
        elif account is not None and account.password and account.password.old_scheme:
            return account.password  # Another login with the same password was quicker.
        return full

    def check_welcome(self, address: str, player: Player) -> None:
        self._check_address(address)
        bans = self._world.part(Bans)
        if ban := bans.on_player(player):
            raise ban.refusal(player.name)
        if bans.wizlocked and not player.rights & STAFF:
            raise LoginRefused("", _LOCKED)

    def _check_address(self, address: str, *, new: bool = False) -> None:
        """The limiter has let it in, but the ban may be newer than the connection."""
        bans = self._world.part(Bans)
        ban = bans.on_address(address, new=new)
        if ban is None and bans.need_hosts:
            ban = bans.on_host(self.hosts.name_of(address), new=new)
        if ban is not None:
            raise ban.refusal("Your address")

    async def _learn_host(self, address: str) -> None:
        if self._world.part(Bans).need_hosts:
            await self.hosts.learn(address)

    def _check_failures(self, source: str, name: str) -> None:
        # An attack on a name slows only addresses that have failed, so its owner can still get in.
        attacked = self._failures_at.exceeded(name) and self._failures_from.count(source)
        if attacked or self._failures_from.exceeded(source):
            raise LoginRefused("", "There have been too many wrong passwords. Wait a minute.")

    # New characters

    def check_new(self, address: str, name: str) -> str:
        """Returns the name as it will be spelled."""
        self._check_address(address, new=True)
        name = self.names.spelled(name)
        bans = self._world.part(Bans)
        if name.lower() in self._world.roster:
            raise LoginRefused("name", "That name is taken.")
        self.names.check_honest(name, self._world.roster)
        if bans.on_name(name):
            raise LoginRefused("name", "That name is not allowed. Please choose another.")
        if bans.wizlocked:
            raise LoginRefused("", _LOCKED)
        if newlocked(self._world):
            raise LoginRefused("", "The game is taking no new characters just now.")
        if self._world.tracker.failure is not None:
            raise LoginRefused("", "The game cannot save a new character just now.")
        if self._creations.exceeded(source_of(address)):
            raise LoginRefused("", "Too many characters have been made from your address lately.")
        return name

    def answers_meant(self, choices: str) -> Answers:
        try:
            return settled(self._world, answers_in(choices))
        except WrongAnswer as wrong:
            raise LoginRefused(wrong.key, wrong.reason, **wrong.values) from None

    async def hash(self, address: str, name: str, password: str) -> str:
        check_password(password, name)
        await self._learn_host(address)
        with self._place_in_line(address):
            return await self._hasher.hash(password)

    async def matches(self, address: str, hashed: str, password: str) -> bool:
        with self._place_in_line(address):
            return await self._hasher.verify(Password(hashed), password) is not None

    def register(self, address: str, name: str, hashed: str | None, answers: Answers) -> Player:
        """Admit them in the same turn. Of two who want one name, the first to get here has it.

        Without `hashed` they get no account of their own, and must be added to one.
        """
        player = new_player(self._world, self.check_new(address, name), answers=answers)
        if hashed is not None:
            set_password(self._world, player.id, Password(hashed))
        self._creations.take(source_of(address))
        return player

    @contextmanager
    def _place_in_line(self, address: str) -> Iterator[None]:
        """One address cannot fill the line, even by hanging up and calling again."""
        source, limits = source_of(address), self._limits
        if (
            self._hashing.total >= limits.waiting_passwords
            or self._hashing[source] >= limits.connections_per_address
        ):
            raise LoginRefused("", "Too many are logging in at once. Try again in a moment.")
        self._hashing.enter(source)
        try:
            yield
        finally:
            self._hashing.leave(source)
