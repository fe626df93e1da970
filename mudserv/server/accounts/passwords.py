"""What makes a password, and its Argon2id hash."""

import os
import sys
import unicodedata
from collections.abc import Callable
from functools import partial
from typing import Any, Final

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from twisted.internet.defer import Deferred, DeferredSemaphore, maybeDeferred

from mudserv.engine.text import printable
from mudserv.engine.text.charsets import UNDECODABLE
from mudserv.game.accounts.records import Password
from mudserv.server.accounts.old_passwords import as_stored
from mudserv.server.accounts.refusal import LoginRefused
from mudserv.server.workers import Workers

MIN_LENGTH: Final = 6
MAX_LENGTH: Final = 256

_THREADS: Final = 2
_NICENESS: Final = 10
"""Added to the server's own. Hashing then has a tenth of a core that the reactor wants too."""
_OWASP_COST: Final = {"time_cost": 2, "memory_cost": 19 * 1024}
_MIN_COST: Final = {"time_cost": 1, "memory_cost": 8}


def check_password(password: str, name: str = "") -> None:
    """Raises `Refused` unless it will do for a new password."""
    password = _normalized(password)
    if not MIN_LENGTH <= len(password) <= MAX_LENGTH:
        raise LoginRefused(
            "password",
            "A password has {least} to {most} characters.",
            least=MIN_LENGTH,
            most=MAX_LENGTH,
        )
    if UNDECODABLE in password:  # Any other undecodable bytes would match it.
        raise LoginRefused("password", "Part of that password could not be read as text.")
    if password.lower() == name.lower():
        raise LoginRefused("password", "Your password cannot be your name.")


def _normalized(password: str) -> str:
    """The same text, whichever keyboard or form it came from."""
    return unicodedata.normalize("NFKC", printable(password)).strip()


def _secret(password: Password, typed: str) -> str:
    """What Argon2 was given, if `typed` is right."""
    if password.old_scheme is None:
        return _normalized(typed)
    # The cost of SHA crypt grows with the square of the length.
    return as_stored(password.old_scheme, printable(typed).strip()[:MAX_LENGTH])


def _give_way() -> None:
    if sys.platform == "linux":  # Elsewhere, threads share one priority.
        os.nice(_NICENESS)


class Hasher:
    """`run` calls a function somewhere, by default at once."""

    def __init__(
        self, run: Callable[..., Deferred[Any]] = maybeDeferred, *, cheap: bool = False
    ) -> None:
        cost = _MIN_COST if cheap else _OWASP_COST
        self._argon2 = PasswordHasher(cost["time_cost"], cost["memory_cost"], parallelism=1)
        self._run = run
        self.workers: Workers | None = None

    @classmethod
    def threaded(cls, reactor: Any, *, cheap: bool = False) -> "Hasher":
        """Works off the reactor, a few at a time, in threads that give way to it."""
        workers = Workers(reactor, _THREADS, "passwords", _give_way)
        # The line waits here and not in the pool, which would finish all of it before stopping.
        hasher = cls(partial(DeferredSemaphore(_THREADS).run, workers.run), cheap=cheap)
        hasher.workers = workers
        return hasher

    def hash(self, password: str) -> Deferred[str]:
        return self._run(self.hash_now, password)

    def verify(self, password: Password, typed: str) -> Deferred[Password | None]:
        """None if it is wrong. Otherwise `password`, hashed anew if it was only lightly wrapped."""
        return self._run(self._verify_now, password, typed)

    def hash_now(self, password: str) -> str:
        return self._argon2.hash(_normalized(password))

    def _verify_now(self, password: Password, typed: str) -> Password | None:
        secret = _secret(password, typed)
        try:
            self._argon2.verify(password.hash, secret)
        except (VerificationError, InvalidHashError):
            return None
        if password.old_scheme is not None and self._argon2.check_needs_rehash(password.hash):
            return Password(self._argon2.hash(secret), password.old_scheme)
        return password
