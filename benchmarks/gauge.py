"""Runs `twistd` while noting the longest pass of its reactor, in a file that another process reads.

A pass is one turn of its loop: the calls that are due, and then the sockets that are ready.
It is timed by the CPU clock of the reactor's thread, which other programs do not disturb.
Refusals to players are counted too, since a command that is refused is timed too kindly.
The signal `COLLECT` begins a full garbage collection, for which a run is too short.
"""

import mmap
import signal
import sys
from importlib import import_module
from pathlib import Path
from time import thread_time
from typing import Any

from twisted.scripts import twistd

from mudserv.app.operations.collector import Collector
from mudserv.engine.world import Player, Refused

FILE = "gauge"
COLLECT = signal.SIGUSR2
BYSTANDERS = "Bot"
"""How their names begin. A world's scripts order them about, so their refusals are not counted."""


class Gauge:
    def __init__(self, folder: Path) -> None:
        with (folder / FILE).open("a+b") as file:
            file.truncate(16)
            shared = memoryview(mmap.mmap(file.fileno(), 16)).cast("d")
        self._longest, self._refusals = shared[:1], shared[1:]

    @property
    def refusals(self) -> int:
        return int(self._refusals[0])

    def take(self) -> float:
        """The longest pass since the last call, in milliseconds."""
        longest, self._longest[0] = self._longest[0], 0.0
        return longest * 1e3

    def watch(self, reactor: Any) -> None:
        run_due, longest, began = reactor.runUntilCurrent, self._longest, 0.0

        def begin_pass() -> None:
            nonlocal began
            now = thread_time()
            if began and now - began > longest[0]:
                longest[0] = now - began
            began = now
            run_due()

        reactor.runUntilCurrent = begin_pass

    def count_refusals(self) -> None:
        tell = Refused.tell

        def count_and_tell(refusal: Refused, principal: Any) -> None:
            if isinstance(principal, Player) and not principal.name.startswith(BYSTANDERS):
                self._refusals[0] += 1
            tell(refusal, principal)

        Refused.tell = count_and_tell  # type: ignore[assignment, method-assign]


def collect_on_signal(reactor: Any) -> None:
    start = Collector.startService

    def listen_and_start(collector: Collector) -> None:
        signal.signal(COLLECT, lambda *_: reactor.callFromThread(collector.collect))
        start(collector)

    Collector.startService = listen_and_start  # type: ignore[assignment, method-assign]


if __name__ == "__main__":
    del sys.path[0]
    gauge = Gauge(Path.cwd())
    reactor = import_module("twisted.internet.reactor")
    gauge.watch(reactor)
    collect_on_signal(reactor)
    gauge.count_refusals()
    twistd.run()  # type: ignore[no-untyped-call]
