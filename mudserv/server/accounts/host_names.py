"""The names of players' hosts, which are looked up only for a ban that needs them."""

import socket
from collections.abc import Callable
from functools import partial
from typing import Any, Final

from twisted.internet.defer import Deferred, DeferredSemaphore, succeed

from mudserv.game.staff.bans import parse_address
from mudserv.server.workers import Workers

WAIT_SECONDS: Final = 3
"""A login waits no longer, and then goes on as from a host with no name."""
MAX_PENDING: Final = 200
MAX_KNOWN: Final = 20_000
FRESH_SECONDS: Final = 3600

_THREADS: Final = 8

Resolver = Callable[[str], Deferred[str]]
"""Gives an address's name, or "" if it has none."""


def no_resolver(address: str) -> Deferred[str]:
    return succeed("")


def system_resolver(reactor: Any) -> Resolver:
    workers = Workers(reactor, _THREADS, "host names")
    # The line waits here and not in the pool, which would finish all of it before stopping.
    return partial(DeferredSemaphore(_THREADS).run, workers.run, _ask_system)


def _ask_system(address: str) -> str:
    try:
        return socket.getnameinfo((address, 0), socket.NI_NAMEREQD)[0]
    except (OSError, UnicodeError):
        return ""


class HostNames:
    def __init__(self, reactor: Any, resolve: Resolver) -> None:
        self.resolve = resolve
        self._reactor = reactor
        self._known: dict[str, tuple[str, float]] = {}
        """Each name and when it was learned, by address, the oldest first."""
        self._pending: dict[str, list[Deferred[None]]] = {}
        """Those who wait for each look-up that is under way."""

    def name_of(self, address: str) -> str:
        """As far as it is known now. Unless it is fresh, this starts a look-up."""
        known = self._known.get(address)
        if known is None or known[1] + FRESH_SECONDS <= self._reactor.seconds():
            self._ask(address)
        return self._known.get(address, ("",))[0]

    async def learn(self, address: str) -> None:
        if self.name_of(address) or address not in self._pending:
            return
        waiters = self._pending[address]
        waiter: Deferred[None] = Deferred(waiters.remove)
        waiters.append(waiter)
        await waiter.addTimeout(WAIT_SECONDS, self._reactor, lambda failure, seconds: None)

    def _ask(self, address: str) -> None:
        parsed = parse_address(address)
        if parsed is None or parsed.is_loopback:
            return
        if address not in self._pending and len(self._pending) < MAX_PENDING:
            self._pending[address] = []
            self.resolve(str(parsed)).addCallback(self._note, address)

    def _note(self, name: str, address: str) -> None:
        self._known.pop(address, None)
        self._known[address] = name.lower().removesuffix("."), self._reactor.seconds()
        if len(self._known) > MAX_KNOWN:
            del self._known[next(iter(self._known))]
        for waiter in self._pending.pop(address):
            waiter.callback(None)
