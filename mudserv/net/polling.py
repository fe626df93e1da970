"""A leaner pass for the epoll reactor.

Twisted builds a logging context around every ready socket, for the old `twisted.python.log`
prefixes. That costs as much as a simple command, and nothing here reads it.
"""

import sys
from typing import Any, Final

from mudserv.session.hub import Hub

MOST_EVENTS: Final = 128
"""In one pass, so that timers and flushes get their turn in a stampede. The rest come next."""
_CROWD: Final = 16


def streamline(reactor: Any, hub: Hub) -> None:
    """Leaves any other kind of reactor as it is."""
    epoll = sys.modules.get("twisted.internet.epollreactor")
    if epoll is None or type(reactor) is not epoll.EPollReactor:
        return
    poll, selectables = reactor._poller.poll, reactor._selectables
    read_or_write = reactor._doReadOrWrite

    def one_pass(timeout: float | None) -> None:
        events = poll(timeout, MOST_EVENTS)
        hub.crowded = len(events) >= _CROWD
        for descriptor, event in events:
            # An earlier event in this pass may have closed it.
            if descriptor in selectables:
                read_or_write(selectables[descriptor], descriptor, event)

    reactor.doIteration = one_pass
