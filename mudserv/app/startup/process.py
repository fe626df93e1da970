"""What the server asks of its process: descriptors, signals and the garbage collector."""

import gc
import resource
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Final

from twisted.internet.error import ReactorNotRunning

SPARE_DESCRIPTORS: Final = 256
"""Kept from players: for the database, logs, backups, drivers and the operator."""

STOPPING_SIGNALS: Final = (signal.SIGTERM, signal.SIGINT)

_MAX_DESCRIPTORS: Final = 2**20


def room_for_connections() -> int:
    """Raise the limit on open files as far as is allowed, and return players' share of it."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MAX_DESCRIPTORS if hard == resource.RLIM_INFINITY else min(hard, _MAX_DESCRIPTORS)
    with suppress(ValueError, OSError):  # macOS allows less than it reports.
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return max(soft - SPARE_DESCRIPTORS, soft // 2)


def stop_on_signals(reactor: Any) -> None:
    """With Twisted's own handlers, twistd ends a clean stop by killing itself with the signal."""

    def stop(*_: object) -> None:
        reactor.callFromThread(_stop_once, reactor)

    reactor.sigTerm = stop
    for number in STOPPING_SIGNALS:
        signal.signal(number, stop)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPPING_SIGNALS)  # A restart holds them back.


def _stop_once(reactor: Any) -> None:
    with suppress(ReactorNotRunning):
        reactor.stop()


@contextmanager
def loading() -> Iterator[None]:
    """What is made in here lasts for ever, so no collection need look at it, now or later."""
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()
