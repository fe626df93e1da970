"""The workloads of a hundred players in one room. Each returns microseconds."""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import cycle

from benchmarks.bots import Crowd, TelnetBot, bot_name
from benchmarks.servers import Server

PLAYERS = 100
SPEECH = "The quick brown fox jumps over {} lazy dogs."
CARRYING = "carrying"


@contextmanager
def gathered(server: Server, kind: type[TelnetBot]) -> Iterator[Crowd]:
    with closing(Crowd([kind(server) for _ in range(PLAYERS)])) as crowd:
        for number, bot in enumerate(crowd.bots):
            bot.create(bot_name(number), f"Sesame-{number}-open")
        crowd.drain(1)
        # A new mudserv character has a few things, and a TinyMUX one has none.
        for line in ("drop all", "inventory"):
            for bot in crowd.bots:
                bot.socket.sendall(crowd.packed(line))
        crowd.hear(crowd.token(CARRYING), PLAYERS)
        crowd.drain()
        yield crowd


def _cpu_for_each(server: Server, seconds: float, work: Callable[[], int]) -> float:
    done, cpu, end = 0, server.cpu_seconds(), time.monotonic() + seconds
    while time.monotonic() < end:
        done += work()
    return (server.cpu_seconds() - cpu) / done * 1e6


def _talk(server: Server, crowd: Crowd, seconds: float, speakers: int) -> float:
    # No two alike, so that no cache can flatter a server.
    lines = cycle([crowd.packed(f"say {SPEECH.format(count)}") for count in range(20_000)])
    token = crowd.token("lazy")

    def round_of_talk() -> int:
        for bot in crowd.bots[:speakers]:
            bot.socket.sendall(next(lines))
        crowd.hear(token, speakers * PLAYERS)
        return speakers * PLAYERS

    return _cpu_for_each(server, seconds, round_of_talk)


def all_say(server: Server, crowd: Crowd, seconds: float) -> float:
    return _talk(server, crowd, seconds, PLAYERS)


def one_says(server: Server, crowd: Crowd, seconds: float) -> float:
    return _talk(server, crowd, seconds, 1)


def inventory_from_all(server: Server, crowd: Crowd, seconds: float) -> float:
    """Each player asks again as soon as they have their answer."""
    line, token = crowd.packed("inventory"), crowd.token(CARRYING)

    def answer() -> int:
        answered = [bot for bot in crowd.readable() if bot.count(token)]
        for bot in answered:
            bot.socket.sendall(line)
        return len(answered)

    for bot in crowd.bots:
        bot.socket.sendall(line)
    cost = _cpu_for_each(server, seconds, answer)
    crowd.hear(token, PLAYERS)
    return cost


def lone_reply(server: Server, crowd: Crowd, seconds: float) -> float:
    bot, line, token = crowd.bots[0], crowd.packed("inventory"), crowd.token(CARRYING)
    waits, end = [], time.perf_counter() + seconds
    while (start := time.perf_counter()) < end:
        bot.socket.sendall(line)
        while not bot.count(token):
            pass
        waits.append(time.perf_counter() - start)
    return statistics.median(waits) * 1e6


WORKLOADS = {
    "all say: CPU per line heard": all_say,
    "one says: CPU per line heard": one_says,
    "inventory from all: CPU per command": inventory_from_all,
    "reply to a lone player: wall time": lone_reply,
}
