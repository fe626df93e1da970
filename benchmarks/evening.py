"""An ordinary evening in tbaMUD's world, on mudserv and on tbaMUD itself.

New characters start in the temple, and type at a human pace. The server is mostly idle, so its
caches are cold at each command, as they never are in the crowded room.
"""

import argparse
import os
import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from operator import methodcaller
from pathlib import Path
from random import Random

from benchmarks import servers
from benchmarks.bots import Crowd, GmcpBot, PageBot, TelnetBot, bot_name
from benchmarks.servers import Server
from benchmarks.tbamud_server import TbaBot, tbamud
from benchmarks.worlds import greeted
from harness.processes import LOAD_CORE

PLAYERS = 200
COMMANDS_PER_SECOND = 100
SECONDS = 20
STEPS = ("north", "east", "south", "west", "down")
OTHERS = ("look", "inventory", "score", "equipment", "exits", "say")
STEP_SHARE = 0.6
PREY = re.compile("fido|janitor|beggar|drunk|cityguard|peacekeeper|mercenary|knight", re.IGNORECASE)
"""Those who walk Midgaard's streets."""
_CONFIRM_EVERY = 20
"""Reads, after which the page tells the server what it has had."""


@dataclass
class Cost:
    share_of_core: float
    reads: float
    """By all the players together, for each command."""
    attacks: int


class Evening:
    """Every server is sent the same commands, but for the attacks, which follow what is seen."""

    def __init__(self, server: Server, crowd: Crowd) -> None:
        self._server, self._crowd = server, crowd
        self._rng = Random(0)
        self._prey: dict[TelnetBot, str] = {}
        self._reads = dict.fromkeys(crowd.bots, 0)

    def play(self, seconds: float, *, fights: bool = False) -> Cost:
        """With `fights`, whoever has seen a mob since their last command attacks it."""
        commands, attacks = int(seconds * COMMANDS_PER_SECOND), 0
        self._prey.clear()
        reads, cpu, began = sum(self._reads.values()), self._server.cpu_seconds(), time.monotonic()
        for number in range(1, commands + 1):
            bot, line = self._rng.choice(self._crowd.bots), self._command(number)
            if (prey := self._prey.pop(bot, None)) and fights:
                line, attacks = f"kill {prey}", attacks + 1
            bot.type(line)
            self._listen_until(began + number / COMMANDS_PER_SECOND)
        share = (self._server.cpu_seconds() - cpu) / (time.monotonic() - began)
        return Cost(share, (sum(self._reads.values()) - reads) / commands, attacks)

    def _command(self, number: int) -> str:
        verb = self._rng.choice(STEPS if self._rng.random() < STEP_SHARE else OTHERS)
        return f"say Has anyone seen the other {number} of us?" if verb == "say" else verb

    def _listen_until(self, end: float) -> None:
        while (left := end - time.monotonic()) > 0:
            for bot in self._crowd.readable(left):
                # Without its zeros, UTF-16 reads as ASCII wherever a frame happens to begin.
                if seen := PREY.search(bot.read().replace(b"\0", b"").decode("latin-1")):
                    self._prey[bot] = seen[0]
                self._reads[bot] += 1
                if isinstance(bot, PageBot) and self._reads[bot] % _CONFIRM_EVERY == 0:
                    bot.confirm()


@contextmanager
def gathered(server: Server, kind: type[TelnetBot]) -> Iterator[Evening]:
    with closing(Crowd()) as crowd:
        for number in range(PLAYERS):
            crowd.add(bot := kind(server))
            bot.create(bot_name(number), f"Sesame-{number}-open")
            crowd.drain(0)
        crowd.drain(1)
        for bot in crowd.bots:
            bot.type("inventory")
        crowd.hear(crowd.token("You are carrying"), PLAYERS)
        yield Evening(server, crowd)


def _beside_tbamud(
    title: str, checkout: Path, server: Server, kind: type[TelnetBot], seconds: float
) -> Cost:
    """Prints the costs of a peaceful evening, and of half as long with fights. Returns the first.

    Both servers are played at once, since a machine's speed drifts from one minute to the next.
    """
    with (
        tbamud(checkout) as peer,
        gathered(peer, TbaBot) as theirs,
        gathered(server, kind) as ours,
        ThreadPoolExecutor() as threads,
    ):
        peace = list(threads.map(methodcaller("play", seconds), (ours, theirs)))
        war = list(threads.map(methodcaller("play", seconds / 2, fights=True), (ours, theirs)))
    cells = [
        f"{own.share_of_core:.1%}; {other.share_of_core:.1%} "
        f"| {own.share_of_core / other.share_of_core:.2f}"
        for own, other in (peace, war)
    ]
    reads, attacks = (
        f"{peace[0].reads:.1f}; {peace[1].reads:.1f}",
        f"{war[0].attacks}; {war[1].attacks}",
    )
    print(f"| {title} | {cells[0]} | {reads} | {cells[1]} | {attacks} |", flush=True)
    return peace[0]


def compare(checkout: Path, seconds: float = SECONDS) -> None:
    print(f"| {PLAYERS} players | of a core; tbaMUD's | ratio | reads for each command ", end="")
    print("| with fights: of a core | ratio | attacks |")
    print("|---" * 7 + "|")
    costs = {}
    for title, kind in (("telnet", TelnetBot), ("GMCP", GmcpBot), ("the page's state", PageBot)):
        with servers.mudserv("--world", str(checkout.resolve() / "lib")) as server:
            greeted(server)
            costs[kind] = _beside_tbamud(f"mudserv, {title}", checkout, server, kind, seconds)
            server.check_log()
    with servers.bare_twisted("bare_evening.py", str(costs[TelnetBot].reads)) as server:
        _beside_tbamud("bare Twisted, as many writes", checkout, server, TelnetBot, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tbamud", type=Path, help="a folder that holds bin/circle and lib")
    parser.add_argument("--seconds", type=float, default=SECONDS, help="of peace, on each server")
    arguments = parser.parse_args()
    os.sched_setaffinity(0, {LOAD_CORE})
    compare(arguments.tbamud, arguments.seconds)


if __name__ == "__main__":
    main()
