"""How long ordinary players wait for a reply while hostile clients attack a real server.

    python -m benchmarks.hostile [ATTACK ...]

Each attack gets a new server, with default limits and a memory cap. Five players in the start room
take turns to ask for their inventory, 90 times a second between them. Linux only.
"""

import itertools
import multiprocessing
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from benchmarks.attacks import ATTACKS, Target, capped_server, launch

PLAYERS = 5
_PAUSE = 0.011
"""Keeps each player under the command rate."""


class Reply(NamedTuple):
    milliseconds: float
    working: float
    """How long the server's reactor ran meanwhile."""
    queued: float
    """How long it was ready to run, and had no core."""


def replies_during(attack, server):
    """Raises if the attack does, or if a player gets no answer."""
    players = [server.create(f"Player{number}") for number in range(PLAYERS)]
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


def main(names):
    print("| attack | replies | median ms | worst ms | of it, no core | most work ms | peak MB |")
    print("|---|---|---|---|---|---|---|")
    for attack in ATTACKS:
        if names and attack.__name__ not in names:
            continue
        with tempfile.TemporaryDirectory() as folder, capped_server(Path(folder, "home")) as server:
            replies = replies_during(attack, server)
            worst = max(replies)
            print(
                f"| {attack.__name__.replace('_', ' ')} | {len(replies)} "
                f"| {statistics.median(reply.milliseconds for reply in replies):.1f} "
                f"| {worst.milliseconds:.0f} | {worst.queued:.0f} "
                f"| {max(reply.working for reply in replies):.0f} "
                f"| {peak_memory(server) / 2**20:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
