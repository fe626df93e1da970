"""Ordinary players who go on playing while a server is attacked. Linux only."""

import itertools
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from harness.attacks import Target, launch

PLAYERS = 5
_PAUSE = 0.011
"""Keeps each player under the command rate."""


class Reply(NamedTuple):
    milliseconds: float
    working: float
    """How long the server's reactor ran meanwhile."""
    queued: float
    """How long it was ready to run, and had no core."""


def gather(server):
    return [server.create(f"Player{number}") for number in range(PLAYERS)]


def replies_during(attack, server, players):
    """Raises if the attack does, or if a player gets no answer."""
    replies = []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as attacker:
        attacking = attacker.submit(launch, attack, Target.of(server))
        for player in itertools.cycle(players):
            replies.append(_ask(player.socket, server.process.pid))
            if attacking.done():
                break
            time.sleep(_PAUSE)
        attacking.result()
    return replies


def _ask(link, pid):
    before, seen = _clocks(pid), b""
    link.sendall(b"inventory\r\n")
    while b"You are carrying" not in seen:
        more = link.recv(2**16)
        assert more, "an ordinary player was cut off"
        seen = seen[-20:] + more
    return Reply(*[(now - then) / 1e6 for now, then in zip(_clocks(pid), before, strict=True)])


def _clocks(pid):
    working, queued, _ = Path(f"/proc/{pid}/schedstat").read_text().split()
    return time.perf_counter_ns(), int(working), int(queued)


def peak_memory(server):
    """Resident, in bytes."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024
