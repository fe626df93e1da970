"""Bytes on their way to sockets.

A system call leaves the processor's caches cold for the Python that follows it. So when many
outboxes are flushed, their bytes are made first, and then the system calls follow one another.
"""

from collections import deque
from collections.abc import Callable
from typing import Protocol


class Destination(Protocol):
    send: Callable[[bytes], int] | None
    """The socket's own `send`, while nothing is buffered ahead of it."""

    def buffer(self, data: bytes) -> None:
        """Take what cannot be sent at once."""


class WriteQueue:
    __slots__ = ("held", "waiting")

    def __init__(self) -> None:
        self.waiting: deque[tuple[Destination, bytes]] = deque()
        self.held = False
        """While set, writes wait for `release`. It is never set between reactor passes."""

    def release(self) -> None:
        """Send what waits, in order. Later writes go at once."""
        self.held = False
        waiting = self.waiting
        while waiting:
            destination, data = waiting.popleft()
            send = destination.send
            try:
                sent = 0 if send is None else send(data)
            except OSError:  # Full, or broken, which the transport will find out for itself.
                sent = 0
            if sent < len(data):
                destination.buffer(data[sent:])
