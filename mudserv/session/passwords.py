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
from twisted.internet.threads import deferToThreadPool
from twisted.python.threadpool import ThreadPool

from mudserv.session.results import LoginRefused
from mudserv.text import printable

SHORTEST: Final = 6
LONGEST: Final = 256

_THREADS: Final = 2
_NICENESS: Final = 10
"""Added to the server's own. Hashing then has a tenth of a core that the reactor wants too."""
_OWASP_COST: Final = {"time_cost": 2, "memory_cost": 19 * 1024}
_LEAST_COST: Final = {"time_cost": 1, "memory_cost": 8}


def check_password(password: str, name: str = "") -> None:
    """Raises `Refused` unless it will do for a new password."""
    password = _normalized(password)
    if not SHORTEST <= len(password) <= LONGEST:
        raise LoginRefused(
            "password", "A password has {least} to {most} characters.", least=SHORTEST, most=LONGEST
        )
    if password.lower() == name.lower():
        raise LoginRefused("password", "Your password cannot be your name.")


def _normalized(password: str) -> str:
    """The same text, whichever keyboard or form it came from."""
    return unicodedata.normalize("NFKC", printable(password)).strip()


def _nicely(niceness: int, work: Callable[[], object]) -> object:
    if sys.platform == "linux":  # Elsewhere, threads share one priority.
        os.nice(max(0, niceness - os.nice(0)))
    return work()


class Hasher:
    """`run` calls a function somewhere, by default at once."""

    def __init__(
        self, run: Callable[..., Deferred[Any]] = maybeDeferred, *, cheap: bool = False
    ) -> None:
        cost = _LEAST_COST if cheap else _OWASP_COST
        self._argon2 = PasswordHasher(cost["time_cost"], cost["memory_cost"], parallelism=1)
        self._run = run

    @classmethod
    def threaded(cls, reactor: Any, *, cheap: bool = False) -> "Hasher":
        """Works off the reactor, a few at a time, in threads that give way to it."""
        pool = ThreadPool(0, _THREADS, "passwords")
        reactor.callWhenRunning(pool.start)
        reactor.addSystemEventTrigger("during", "shutdown", pool.stop)
        niceness = os.nice(0) + _NICENESS

        def in_thread(work: Callable[..., Any], *arguments: object) -> Deferred[Any]:
            return deferToThreadPool(reactor, pool, _nicely, niceness, partial(work, *arguments))

        # The line waits here and not in the pool, which would finish all of it before stopping.
        return cls(partial(DeferredSemaphore(_THREADS).run, in_thread), cheap=cheap)

    def hash(self, password: str) -> Deferred[str]:
        return self._run(self.hash_now, password)

    def verify(self, hashed: str, password: str) -> Deferred[bool]:
        return self._run(self._verify_now, hashed, password)

    def hash_now(self, password: str) -> str:
        return self._argon2.hash(_normalized(password))

    def _verify_now(self, hashed: str, password: str) -> bool:
        try:
            return self._argon2.verify(hashed, _normalized(password))
        except (VerificationError, InvalidHashError):
            return False
