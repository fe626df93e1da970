"""Keeps the game going while the new code loads.

The server forks just before its exec. The child, its **stand-in**, plays on under the old code,
while the process that the operator knows loads the new. That then asks for the game, and the
stand-in writes the snapshot, sends the connections over and ends. Only this last part is a pause.
"""

import os
import signal
import socket
import sys
import threading
from array import array
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Final, NoReturn

from twisted.internet.defer import Deferred
from twisted.internet.threads import deferToThreadPool

from mudserv.app.restart.environment import RestartEnvironment
from mudserv.server.workers import Workers

_AT_ONCE: Final = 250
"""Linux passes at most 253 descriptors in one message."""
_READY: Final = b"?"
_DONE: Final = b"."
_LAST_IN_LINE: Final = 10


def can_fork(reactor: Any, workers: Iterable[Workers]) -> bool:
    """Ends the idle threads, which come back when they are needed, and returns whether all have.

    A thread that is at work, on a backup or for a plugin, would vanish from a child with whatever
    locks it held. Other systems' reactors and resolvers do not survive a fork at all.
    """
    pool = reactor.getThreadPool()
    if sys.platform != "linux" or pool.working:
        return False
    for each in workers:
        each.end_threads()
    size = pool.min, pool.max
    pool.adjustPoolsize(0, 0)
    for thread in pool.threads:
        thread.join()
    pool.adjustPoolsize(*size)
    return threading.active_count() == 1


class StandIn:
    """The child's end. Making one forks, and only the child gets it."""

    def __init__(self, reactor: Any, become_new_code: Callable[[int, int], NoReturn]) -> None:
        """The parent calls `become_new_code` with the child's id and its own end of the channel.

        If that raises, the child is gone and has done nothing.
        """
        self._reactor = reactor
        self._parent = os.getpid()
        self._channel, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        listening, telling = os.pipe()
        with theirs, open(listening, "rb") as until_the_exec, open(telling, "wb") as open_end:
            if child := os.fork():
                try:
                    with self._channel:
                        become_new_code(child, theirs.fileno())
                finally:
                    os.kill(child, signal.SIGKILL)
                    os.waitpid(child, 0)
            open_end.close()
            until_the_exec.read()
        reactor.stop = self._pass_stop_on

    @property
    def abandoned(self) -> bool:
        return os.getppid() != self._parent

    def until_wanted(self) -> Deferred[bytes]:
        """Fires when the new code is ready, or has died."""
        pool = self._reactor.getThreadPool()
        return deferToThreadPool(self._reactor, pool, self._channel.recv, len(_READY))

    def hand_over(self, descriptors: list[int]) -> NoReturn:
        with suppress(ConnectionError):  # The new code has died, and the database has everything.
            for first in range(0, len(descriptors), _AT_ONCE):
                some = descriptors[first : first + _AT_ONCE]
                socket.send_fds(self._channel, [array("i", some)], some)
            self._channel.send(_DONE)
        os.nice(_LAST_IN_LINE)  # Freeing a large game takes a while, and players are waiting.
        os._exit(0)

    def _pass_stop_on(self) -> None:
        """A stop here would shut the listeners that the new server shares, so that one stops."""
        if not self.abandoned:
            with suppress(ProcessLookupError):
                os.kill(self._parent, signal.SIGTERM)


def relieve_stand_in(environment: RestartEnvironment) -> dict[int, int]:
    """The new process's part. Once it returns or raises, the stand-in has stopped playing.

    Returns each connection's descriptor here, by the one that it has in the snapshot.
    """
    if environment.channel is None:
        return {}
    descriptors: dict[int, int] = {}
    with socket.socket(fileno=os.dup(environment.channel)) as channel:
        with suppress(BrokenPipeError):
            channel.send(_READY)
        while True:
            message, ours, _, _ = socket.recv_fds(channel, 4 * _AT_ONCE, _AT_ONCE)
            if message == _DONE:
                return descriptors
            if not message:
                raise ConnectionError("the old server ended before it had handed the game over")
            descriptors.update(zip(array("i", message), ours, strict=True))
