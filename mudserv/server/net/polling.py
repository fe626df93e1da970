"""A leaner pass for the epoll reactor.

Twisted builds a logging context around every ready socket, for the old `twisted.python.log`
prefixes. That costs as much as a simple command, and nothing here reads it. Its handler of
one event also asks much that has only one answer when a socket is merely readable.
"""

import select
import sys
from time import perf_counter
from typing import Any, Final

from twisted.logger import Logger

from mudserv.engine.world.output import CROWD
from mudserv.server.net.internals import end_after_read, epoll_parts
from mudserv.server.sessions.scheduler import Scheduler

MAX_EVENTS: Final = 128
"""In one pass, so that timers and flushes get their turn in a stampede. The rest come next."""
_GATHERING_SECONDS: Final = 0.003

_log = Logger()


def patch_epoll_reactor(reactor: Any, scheduler: Scheduler) -> None:
    """Leaves any other kind of reactor as it is."""
    epoll = sys.modules.get("twisted.internet.epollreactor")
    if epoll is None or type(reactor) is not epoll.EPollReactor:
        return
    poll, selectables, read_or_write = epoll_parts(reactor)
    readable = select.EPOLLIN
    post = scheduler.world.pending_output

    def one_pass(timeout: float | None) -> None:
        serve(poll(timeout, MAX_EVENTS))
        if post.open_feeds and post.reaches_crowd:
            # A crowd is about to be written to, so let input that has come meanwhile share that.
            deadline = perf_counter() + _GATHERING_SECONDS
            while perf_counter() < deadline and (events := poll(0, MAX_EVENTS)):
                serve(events)

    def serve(events: list[tuple[int, int]]) -> None:
        scheduler.crowded = len(events) >= CROWD
        for descriptor, event in events:
            if (transport := selectables.get(descriptor)) is None:
                continue  # An earlier event in this pass has closed it.
            if event != readable:
                read_or_write(transport, descriptor, event)
                continue
            try:
                why = transport.doRead()
            except Exception as fault:
                _log.failure("A connection failed on its input")
                why = fault
            if why:
                end_after_read(reactor, transport, why)

    reactor.doIteration = one_pass
