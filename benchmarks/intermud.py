"""Datagrams a second beside a bare Twisted server, and what a flood costs a local player.

Run it with `python -m benchmarks.intermud`.
"""

import argparse
import multiprocessing
import os
import select
import socket
import statistics
import struct
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from benchmarks import servers
from benchmarks.bots import TIMEOUT, TelnetBot
from benchmarks.servers import Server
from harness.processes import LOAD_CORE, LOOPBACK, free_port, running

SO_TIMESTAMP = 29
IN_FLIGHT = 50
TELL = b"2000|Ann|Alder|Bob|Cedar|The quick brown fox jumps over the lazy dog.|"
PING = b"1020|%d|Cedar|4000|1|3.00|0.55|F8000000|"


class Peer:
    """Another mud, and the player who hears its tells."""

    def __init__(self, port: int, listener: TelnetBot | None = None) -> None:
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.connect((LOOPBACK, port))
        self.ping = PING % self.socket.getsockname()[1]
        self.socket.settimeout(TIMEOUT)
        self.socket.send(self.ping)
        self.socket.recv(2048)
        self.socket.setblocking(False)
        self.sockets = [self.socket, *([listener.socket] if listener else [])]

    def take_answers(self, patience: float) -> int:
        answers = 0
        for ready in select.select(self.sockets, [], [], patience)[0]:
            if ready is not self.socket:
                ready.recv(1 << 20)
                continue
            with suppress(BlockingIOError):
                while self.socket.recv(2048):
                    answers += 1
        return answers


def throughput(server: Server, peer: Peer, datagram: bytes, seconds: float) -> tuple[float, float]:
    """Datagrams answered in a second, and microseconds of the server's CPU for each."""
    sent = answered = 0
    cpu, end = server.cpu_seconds(), time.monotonic() + seconds
    while time.monotonic() < end:
        while sent < answered + IN_FLIGHT:
            peer.socket.send(datagram)
            sent += 1
        answered += peer.take_answers(1)
    return answered / seconds, (server.cpu_seconds() - cpu) / answered * 1e6


def _flood(peer: Peer, datagram: bytes, rate: float, seconds: float, report: Connection) -> None:
    """Send at `rate`, answered or not, and report the rate that was reached."""
    sent, start = 0, time.monotonic()
    while (elapsed := time.monotonic() - start) < seconds:
        due = min(int(elapsed * rate) - sent, IN_FLIGHT)
        for _ in range(due):
            peer.socket.send(datagram)
        sent += due
        peer.take_answers(0 if due == IN_FLIGHT else 0.0005)
    report.send(sent / seconds)


def under_flood(
    player: TelnetBot, peer: Peer, datagram: bytes, rate: float, seconds: float
) -> tuple[float, list[float]]:
    """The flood's real rate, and the milliseconds that each of the player's replies took."""
    forking = multiprocessing.get_context("fork")
    reached, report = forking.Pipe(duplex=False)
    flood = forking.Process(target=_flood, args=(peer, datagram, rate, seconds, report))
    flood.start()
    times = []
    while flood.is_alive():
        time.sleep(0.002)
        asked = time.time()
        times.append((_take_inventory(player) - asked) * 1000)
    report.close()
    return reached.recv(), sorted(times)


def _take_inventory(player: TelnetBot) -> float:
    """When the kernel had the reply. This process shares a core with the flood, and wakes later."""
    player.socket.sendall(player.packed("inventory"))
    while True:
        data, stamps, *_ = player.socket.recvmsg(1 << 16, 64)
        if not data:
            raise ConnectionError("the server hung up")
        if b"carrying" in data:
            seconds, microseconds = struct.unpack("ll", stamps[0][2])
            return seconds + microseconds / 1e6


def _enter(server: Server, name: str) -> TelnetBot:
    bot = TelnetBot(server)
    bot.socket.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMP, 1)
    bot.socket.sendall(bot.packed(f"create {name} Sesame-to-open"))
    _take_inventory(bot)
    return bot


@contextmanager
def bare_server(port: int) -> Iterator[Server]:
    ready = free_port()
    command = [sys.executable, Path(__file__).with_name("bare_datagrams.py"), str(port), str(ready)]
    with (
        tempfile.TemporaryDirectory() as folder,
        running(command, ready, Path(folder)) as process,
    ):
        yield Server(process, ready)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3, help="for each workload")
    seconds = parser.parse_args().seconds
    os.sched_setaffinity(0, {LOAD_CORE})
    port = free_port(socket.SOCK_DGRAM)
    with bare_server(port) as server:
        rate, bare_cpu = throughput(server, Peer(port), TELL, seconds)
    print(f"{'':20}{'per second':>12}{'CPU, µs':>10}{'to bare':>9}")
    print(f"{'bare Twisted':20}{rate:12,.0f}{bare_cpu:10.1f}{1:9.1f}")

    with servers.mudserv("--name", "Alder", "--intermud", f"{LOOPBACK}:{port}") as server:
        peer, player = Peer(port, _enter(server, "Ann")), _enter(server, "Bea")
        floods = {"no flood": (b"", 0.0)}
        for name, datagram in {"pings": peer.ping, "tells": TELL}.items():
            rate, cpu = throughput(server, peer, datagram, seconds)
            print(f"{name:20}{rate:12,.0f}{cpu:10.1f}{cpu / bare_cpu:9.1f}")
            floods[name] = (datagram, rate)
        floods["tells, twice as fast"] = (TELL, rate * 2)
        floods["empty datagrams"] = (b"", 200_000)
        print(f"\n{'local reply, ms':20}{'flood':>12}{'median':>10}{'99%':>10}{'worst':>9}")
        for name, (datagram, rate) in floods.items():
            rate, times = under_flood(player, peer, datagram, rate, seconds)
            median, rare = statistics.median(times), times[len(times) * 99 // 100]
            print(f"{name:20}{rate:12,.0f}{median:10.2f}{rare:10.2f}{times[-1]:9.2f}")


if __name__ == "__main__":
    main()
