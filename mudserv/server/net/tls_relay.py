"""Keeps TLS connections alive across an exec, which OpenSSL's state cannot survive.

The relay process is a fork of the old server. It goes on speaking TLS to each client, relays the
plain text to the new server over a socket pair, and ends with its last connection.
"""

import gc
import os
import selectors
import signal
import socket
import time
import traceback
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Final

from OpenSSL import SSL

from mudserv.server.net.sender import CLOSING_SECONDS

_CHUNK: Final = 16 * 1024
_STANDARD_ERROR: Final = 2


class Relay:
    """`outer` is the client's socket, and `inner` the server's."""

    def __init__(
        self, outer: socket.socket, inner: socket.socket, tls: SSL.Connection, unsent: bytes
    ) -> None:
        self.outer = outer
        self.inner = inner
        self.waiting = {outer: bytearray(unsent), inner: bytearray()}
        """For each socket that is still open, what it has yet to be sent."""
        self._tls = tls
        self._unsealed = bytearray()

    def serve(self, ready: socket.socket) -> bool:
        """Move all that can move. Returns False once `ready` has ended."""
        try:
            with suppress(BlockingIOError):
                if not self._take(ready, ready.recv(_CHUNK)):
                    return False
            self._seal()
            with suppress(BlockingIOError):
                if waiting := self.waiting[ready]:
                    del waiting[: ready.send(waiting)]
        except (OSError, SSL.Error):
            return False
        return True

    def end(self, ended: socket.socket) -> None:
        if ended is self.inner and self.outer in self.waiting:
            with suppress(SSL.Error):
                self._tls.shutdown()
            self._collect()
        del self.waiting[ended]
        ended.close()

    def _take(self, source: socket.socket, data: bytes) -> bool:
        if len(self.waiting) < 2 or not data:
            return bool(data)
        if source is self.inner:
            self._unsealed += data
            return True
        self._tls.bio_write(data)
        with suppress(SSL.WantReadError):
            while True:
                self.waiting[self.inner] += self._tls.recv(_CHUNK)
        return True

    def _seal(self) -> None:
        if len(self.waiting) == 2:
            with suppress(SSL.WantReadError):  # The handshake is not over.
                while self._unsealed:
                    del self._unsealed[: self._tls.send(bytes(self._unsealed[:_CHUNK]))]
            self._collect()

    def _collect(self) -> None:
        with suppress(SSL.WantReadError):
            while True:
                self.waiting[self.outer] += self._tls.bio_read(_CHUNK)


class RelayProcess:
    """An end that leaves more than `max_waiting` bytes unread is cut off."""

    def __init__(self, relays: Sequence[Relay], max_waiting: int) -> None:
        self._most = max_waiting
        self._selector = selectors.DefaultSelector()
        self._closing: dict[Relay, float] = {}
        """Those with one end left, by when that must have read the rest."""
        for relay in relays:
            for end in relay.waiting:
                end.setblocking(False)
                self._selector.register(end, selectors.EVENT_READ, relay)
            self._review(relay)

    def run(self) -> None:
        while self._selector.get_map():
            for key, _ in self._selector.select(1 if self._closing else None):
                relay, end = key.data, key.fileobj
                if end in relay.waiting and not relay.serve(end):
                    self._end(relay, end)  # type: ignore[arg-type]
                self._review(relay)
            for relay in list(self._closing):
                self._review(relay)

    def _review(self, relay: Relay) -> None:
        for end in [end for end, waiting in relay.waiting.items() if len(waiting) > self._most]:
            self._end(relay, end)
        if len(relay.waiting) == 1:
            [(end, waiting)] = relay.waiting.items()
            now = time.monotonic()
            if not waiting or now > self._closing.setdefault(relay, now + CLOSING_SECONDS):
                self._end(relay, end)
        if not relay.waiting:
            self._closing.pop(relay, None)
        for end, waiting in relay.waiting.items():
            events = selectors.EVENT_READ | (selectors.EVENT_WRITE if waiting else 0)
            self._selector.modify(end, events, relay)

    def _end(self, relay: Relay, end: socket.socket) -> None:
        self._selector.unregister(end)
        relay.end(end)


@contextmanager
def relaying(relays: Sequence[Relay], max_waiting: int) -> Iterator[None]:
    """Fork the relay, which begins if this process execs inside the block, and otherwise ends."""
    if not relays:
        yield
        return
    listening, telling = os.pipe()
    with open(listening, "rb"), open(telling, "wb", buffering=0) as call_off:
        with warnings.catch_warnings(action="ignore"):  # It touches nothing that a thread holds.
            child = os.fork()
        if not child:
            _become_relay(relays, max_waiting, listening)
        if os.waitpid(child, 0)[1]:
            raise OSError("no process could be started to keep the TLS connections")
        try:
            yield
        finally:
            call_off.write(b"!")


def _become_relay(relays: Sequence[Relay], max_waiting: int, listening: int) -> None:
    status = 1
    try:
        if not os.fork():  # Twice, so that no later server has to reap it.
            _leave_the_server([listening, *(end.fileno() for it in relays for end in it.waiting)])
            if not os.read(listening, 1):
                RelayProcess(relays, max_waiting).run()
        status = 0
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def _leave_the_server(kept: list[int]) -> None:
    gc.freeze()  # No object of the server's may close a descriptor whose number is reused.
    signal.set_wakeup_fd(-1)
    # A signal to the whole group must not cut off the server's goodbye.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    for descriptor in open_descriptors() - {*kept, _STANDARD_ERROR}:
        with suppress(OSError):
            os.close(descriptor)


def open_descriptors() -> set[int]:
    """With one more, which was open only to list them."""
    return {int(name) for name in os.listdir("/dev/fd")}
