"""What one process tells the next, through the environment.

The listeners and the lock are named here and not in the snapshot, so that they are kept even when
that cannot be read.
"""

import os
import signal
from contextlib import suppress
from typing import Final, NoReturn

import msgspec
from msgspec import Struct

from mudserv.app.problem import OperatorError
from mudserv.app.startup.process import STOPPING_SIGNALS
from mudserv.server.net.tls_relay import open_descriptors

FORMAT: Final = 2
"""Raise it when the snapshot changes in a way that tags and defaults cannot cover."""

_VARIABLE: Final = "MUDSERV_RESTART"
_STANDARD_STREAMS: Final = frozenset({0, 1, 2})


class RestartEnvironment(Struct, frozen=True, kw_only=True):
    """With its defaults, that of an ordinary start."""

    format: int = FORMAT
    rehearsal: bool = False
    """Load all that a restart would, beside the running server, and then exit."""
    known_faults: frozenset[str] = frozenset()
    """What went wrong when the running server started, and so is no reason to keep it."""
    clock_offset: float | None = None
    lock: int | None = None
    ports: tuple[tuple[str, int], ...] = ()
    snapshot: int | None = None
    """A file that holds the game and its connections."""
    stand_in: int | None = None
    """The id of the child that plays on meanwhile, and has yet to write the snapshot."""
    channel: int | None = None
    """A socket to that child."""
    failure: str = ""
    """Why the snapshot was given up."""

    @classmethod
    def received(cls) -> "RestartEnvironment":
        environment = msgspec.json.decode(os.environ.pop(_VARIABLE, "{}"), type=cls)
        if environment.rehearsal and environment.format != FORMAT:
            raise cannot_carry("its snapshots have another format")
        return environment

    @property
    def descriptors(self) -> list[int]:
        held = (self.lock, self.snapshot, self.channel, *(each for _, each in self.ports))
        return [descriptor for descriptor in held if descriptor is not None]

    def environment(self) -> dict[str, str]:
        return {**os.environ, _VARIABLE: msgspec.json.encode(self).decode()}

    def close(self) -> None:
        """Once the server has its own copies. A listener that it did not want ends here."""
        for descriptor in self.descriptors:
            if descriptor == self.lock:
                os.set_inheritable(descriptor, False)
            else:
                os.close(descriptor)

    def exec(self, command: list[str], connections: list[int]) -> NoReturn:
        """Become `command`, with these descriptors and no others. If that fails, all is as it was.

        A signal to stop waits until the next server is there to take it.
        """
        kept = {*self.descriptors, *connections}
        _pass_on(kept)
        signal.pthread_sigmask(signal.SIG_BLOCK, STOPPING_SIGNALS)
        try:
            os.execve(command[0], command, self.environment())
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPPING_SIGNALS)
            _pass_on(set())


def cannot_carry(why: str) -> OperatorError:
    return OperatorError(
        f"the new code cannot carry the players over ({why}): stop the server and start it again"
    )


def _pass_on(kept: set[int]) -> None:
    for descriptor in open_descriptors() - _STANDARD_STREAMS:
        with suppress(OSError):
            os.set_inheritable(descriptor, descriptor in kept)
