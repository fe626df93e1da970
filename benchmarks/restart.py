"""How long a hot restart keeps a crowd waiting, beside the start of a bare Twisted server."""

import argparse
import os
import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from benchmarks import servers
from benchmarks.bots import Crowd, TelnetBot, bot_name
from harness.processes import LOAD_CORE
from mudserv.app.startup.process import room_for_connections

RUNS = 3
CARRYING = b"You are carrying"
_BETWEEN_QUESTIONS = 0.005


def longest_silence(server: servers.Server, prober: TelnetBot) -> float:
    """One player asks again and again, from before the rehearsal until the server is back."""
    command = [Path(sys.executable).with_name("mudserv"), "restart", "--home", str(server.home)]
    longest = 0.0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as restart:  # type: ignore[arg-type]
        while restart.poll() is None:
            asked = time.perf_counter()
            prober.socket.sendall(prober.packed("inventory"))
            while not prober.count(CARRYING):
                pass
            longest = max(longest, time.perf_counter() - asked)
            time.sleep(_BETWEEN_QUESTIONS)
    if restart.returncode:
        raise RuntimeError("the restart failed")
    return longest


def log_in(crowd: Crowd) -> None:
    for number, bot in enumerate(crowd.bots):
        bot.socket.sendall(crowd.packed(f"create {bot_name(number)} Sesame-{number}-open"))
        while not bot.count(b"Exits"):
            pass
    crowd.drain()


def roll_call(crowd: Crowd) -> None:
    """Fails unless every one of them is still playing."""
    for bot in crowd.bots:
        bot.socket.sendall(crowd.packed("inventory"))
    crowd.hear(CARRYING, len(crowd.bots))


def bare_start() -> float:
    began = time.perf_counter()
    with servers.bare_twisted():
        return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.restart", description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--world", type=Path, help="in place of the starter world")
    arguments = parser.parse_args()
    options = ["--world", str(arguments.world.absolute())] if arguments.world else []
    room_for_connections()
    os.sched_setaffinity(0, {LOAD_CORE})
    pauses, starts = [], []
    with (
        servers.mudserv(*options) as server,
        closing(Crowd([TelnetBot(server) for _ in range(arguments.players)])) as crowd,
    ):
        log_in(crowd)
        for _ in range(RUNS):
            pauses.append(longest_silence(server, crowd.bots[0]))
            roll_call(crowd)
            starts.append(bare_start())
    pause, start = statistics.median(pauses), statistics.median(starts)
    print("| players | pause, s | worst, s | bare Twisted's start, s | pause / start |")
    print("|---" * 5 + "|")
    figures = (pause, max(pauses), start, pause / start)
    print(f"| {arguments.players:,} |", " | ".join(f"{each:.2f}" for each in figures), "|")


if __name__ == "__main__":
    main()
