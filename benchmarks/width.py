"""Times every command, through each kind of client, in small and large settings; prints the worst.

A command's cost is the longest pass of the reactor between its arrival and its last output.
The run fails if a verb goes untried, or if any line is refused.
It plays the whole repertoire 42 times, or twice with `--quick`.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import product
from pathlib import Path
from typing import NamedTuple

from benchmarks import servers
from benchmarks.bots import TIMEOUT, Crowd, GmcpBot, MccpBot, PageBot, TelnetBot, TlsBot, bot_name
from benchmarks.gauge import BYSTANDERS
from benchmarks.population import PASSWORD, log_in
from benchmarks.servers import Server
from benchmarks.stage import DIRECTOR, EXTRA, Production, produce, rename_pit_by_hand, write_world
from benchmarks.worlds import TBAMUD
from harness.certificates import write_certificate
from harness.processes import LOAD_CORE, LOOPBACK, free_port
from mudserv.app.startup.process import room_for_connections
from mudserv.app.startup.worlds import STARTER_WORLD

CLIENTS = {"telnet": TelnetBot, "MCCP": MccpBot, "GMCP": GmcpBot, "TLS": TlsBot, "page": PageBot}
GAMES = ("starter", "large", "throng")
THINGS = (5, 500)
CROWD = 100
TIMED_ELSEWHERE = {"copyover"}
"""It stops the game on purpose. `benchmarks.restart` says for how long."""

UNSTAGED = {"interfinger", "interlocate", "outfit", "pardon"}
"""They need what the stage lacks: an Intermud-3 router, a newcomer or an outlaw."""

_ANSWER, _AND, _UNTIL, _BY_HAND = ">", "&", "~", "!"
_LAST, _BY_THE_OWNER = "quit", "shutdown 600 & shutdown cancel"
_BETWEEN = "(between commands)"
_WHOLE = "You are made whole."
_SETTINGS = f"""
telnet.listen_tls = ["tcp:{{tls_port}}:interface={LOOPBACK}"]
web.listen_tls = []
tls = {{{{ certificate = "cert.pem", key = "key.pem", hostname = "{LOOPBACK}" }}}}
intermud.name = "Stage"
backups.hours = {{backup_hours}}
"""


class Part(NamedTuple):
    name: str
    company: str
    things: int
    client: str


class Timing(NamedTuple):
    line: str
    setting: str
    client: str
    hold: float
    """In milliseconds."""


def repertoire(production: Production, actor: str) -> list[str]:
    rows = Path(__file__).with_name("repertoire.txt").read_text().splitlines()
    lines = [line.strip() for row in rows if row and row[0] != "#" for line in row.split(";")]
    return [line.format(actor=actor, **production.blanks) for line in lines]


def socials(production: Production) -> list[str]:
    """They have one handler, and a world may have hundreds, so the actors share them out."""
    return [f"{each.verb} nurse" for each in production.verbs.commands if each.topic == "socials"]


def untried(production: Production) -> set[str]:
    verbs = production.verbs
    lines = (*repertoire(production, ""), *socials(production), _LAST, _BY_THE_OWNER)
    words = [part.split()[0] for line in lines for part in line.split(_AND)]
    tried = {command.verb for word in words if (command := verbs.find(word))}
    return {command.verb for command in verbs.commands} - tried - TIMED_ELSEWHERE - UNSTAGED


@contextmanager
def serving(home: Path, backup_hours: float = 0) -> Iterator[Server]:
    write_certificate(home, LOOPBACK)  # type: ignore[no-untyped-call]
    port = free_port()
    (home / "mudserv.toml").write_text(_SETTINGS.format(tls_port=port, backup_hours=backup_hours))
    with servers.mudserv(home=home, gauged=True) as server:
        server.tls_port = port
        yield server
        server.check_log()


def arrive(server: Server, name: str, kind: type[TelnetBot] = TelnetBot) -> TelnetBot:
    bot = kind(server)
    bot.type(f"connect {name} {PASSWORD}")
    bot.read_until("mv> ")
    return bot


class Theater:
    """The director restores the actor after each line, which ends its lag and marks its end."""

    def __init__(self, server: Server, audience: Crowd) -> None:
        self._server, self._audience = server, audience
        self._director = arrive(server, DIRECTOR)
        self.transcript: list[tuple[str, str]] = []
        self.refused: set[str] = set()
        self._refusals = 0

    def perform(self, name: str, client: str, setting: str, lines: list[str]) -> Iterator[Timing]:
        extra, actor = arrive(self._server, EXTRA), arrive(self._server, name, CLIENTS[client])
        self._settle()
        between = 0.0
        with closing(extra.socket), closing(actor.socket):
            for line in lines:
                hold, reply = self._time(actor, line)
                self._director.type(f"restore {name}")
                reply = actor.read_until(_WHOLE, reply)
                between = max(between, self._settle())
                self.transcript.append((line, reply.replace(b"\0", b"").decode(errors="replace")))
                yield Timing(line, setting, client, hold)
            yield Timing(_LAST, setting, client, self._time(actor, _LAST)[0])
        yield Timing(_BETWEEN, setting, client, between)
        yield Timing(_BY_THE_OWNER, setting, "telnet", self._time(self._director, _BY_THE_OWNER)[0])

    def _time(self, actor: TelnetBot, line: str) -> tuple[float, bytes]:
        if line.startswith(_BY_HAND):
            assert self._server.home is not None
            rename_pit_by_hand(self._server.home)
        typed, _, awaited = line.lstrip(_ANSWER + _BY_HAND).partition(_UNTIL)
        for part in typed.split(_AND):
            actor.type(part.strip())
        if typed == "map" and isinstance(actor, PageBot):
            actor.survey()
        reply, deadline = actor.read(), time.monotonic() + TIMEOUT
        while awaited.strip().encode(actor.encoding) not in reply:
            if time.monotonic() > deadline:
                raise TimeoutError(f"`{line}` was answered with {reply[:1500]!r}")
            time.sleep(0.05)
            actor.type("clashes")
            reply += actor.read()
        hold = self._settle()
        if self._server.gauge.refusals > self._refusals:
            self._refusals = self._server.gauge.refusals
            self.refused.add(line)
        return hold, reply

    def _settle(self) -> float:
        """Wait until all output has gone. Returns the longest pass since the last time."""
        self._director.type("worth")
        self._director.read_until("experience")
        if self._audience.readable(0):
            self._audience.drain(0.002)
        return self._server.gauge.take()


def gather(server: Server, count: int) -> Crowd:
    crowd = Crowd()
    for first in range(0, count, 500):
        bots = [(TelnetBot(server), bot_name(n)) for n in range(first, min(first + 500, count))]
        for bot, _ in bots:
            crowd.add(bot)
        log_in(crowd, bots)
    return crowd


class Survey:
    def __init__(self, clients: list[str], things: Sequence[int], folder: Path) -> None:
        self._clients, self._things, self._folder = clients, things, folder
        self.timings: list[Timing] = []
        self.transcript: list[tuple[str, str]] = []
        self.faults: set[str] = set()

    def run(self, title: str, world: Path, crowds: dict[str, int], elsewhere: int = 0) -> Path:
        """`crowds` names each size of audience. So many more are on-line `elsewhere`."""
        home = Path(tempfile.mkdtemp(dir=self._folder))
        write_world(world, home / "world")
        clients = self._clients[:1] if elsewhere else self._clients
        cast = [
            Part(bot_name(number).replace(BYSTANDERS, "Actor"), *part)
            for number, part in enumerate(product(crowds, self._things, clients))
        ]
        things = {part.name: part.things for part in cast}
        production = produce(home, things, max(crowds.values()), elsewhere)
        self.faults |= {f"no line tries {verb}" for verb in untried(production)}
        for company, size in crowds.items():
            with serving(home) as server, closing(gather(server, size + elsewhere)) as audience:
                theater = Theater(server, audience)
                for number, part in enumerate(cast):
                    if part.company == company:
                        gestures = socials(production)[number :: len(cast)]
                        lines = repertoire(production, part.name) + gestures
                        setting = f"{title}, {company}, {part.things} items"
                        print(f"{setting}, {part.client}", file=sys.stderr)
                        self.timings += theater.perform(part.name, part.client, setting, lines)
            self.transcript += theater.transcript
            self.faults |= {f"`{line}` was refused" for line in theater.refused}
        return home

    def back_up(self, home: Path) -> float:
        """The slowest reply, in milliseconds, while the server backs itself up twice."""
        with serving(home, backup_hours=1 / 3600) as server:
            bot, waits = arrive(server, DIRECTOR), []
            while len(list(home.glob("backups/scheduled*"))) < 2:
                began = time.monotonic()
                bot.type("worth")
                bot.read_until("experience")
                waits.append(time.monotonic() - began)
                time.sleep(0.002)
            bot.socket.close()
        return max(waits) * 1e3


def report(timings: list[Timing], rows: int) -> None:
    print("| Longest pass of the reactor, ms | commands | median | 99th percentile | worst |")
    print("|---|---|---|---|---|")
    for field in ("setting", "client"):
        for title, group in _grouped(timings, field).items():
            cuts = statistics.quantiles([each.hold for each in group], n=100, method="inclusive")
            worst = _worst(group)
            figures = f"{cuts[49]:.2f} | {cuts[98]:.1f} | {worst.hold:.1f} (`{worst.line}`)"
            print(f"| {title} | {len(group):,} | {figures} |")
    print("\n| The worst commands, ms | median | worst | where |\n|---|---|---|---|")
    lines = sorted(_grouped(timings, "line").values(), key=lambda group: -_worst(group).hold)
    for group in lines[:rows]:
        median, worst = statistics.median(each.hold for each in group), _worst(group)
        where = f"{worst.setting}, {worst.client}"
        print(f"| `{worst.line}` | {median:.2f} | {worst.hold:.1f} | {where} |")


def _grouped(timings: Iterable[Timing], field: str) -> dict[str, list[Timing]]:
    groups = defaultdict(list)
    for timing in timings:
        groups[getattr(timing, field)].append(timing)
    return groups


def _worst(timings: Iterable[Timing]) -> Timing:
    return max(timings, key=lambda timing: timing.hold)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.width", description=__doc__)
    parser.add_argument("world", nargs="?", type=Path, default=TBAMUD, help="the large one")
    parser.add_argument("--players", type=int, default=10_000, help="on-line, in the throng")
    parser.add_argument("--only", action="append", choices=GAMES)
    parser.add_argument("--client", action="append", choices=list(CLIENTS))
    quick = f"only among {CROWD}, with {THINGS[-1]} items, through telnet, and with no throng"
    parser.add_argument("--quick", action="store_true", help=quick)
    parser.add_argument("--rows", type=int, default=15, help="of the worst commands")
    parser.add_argument("--transcript", type=Path, help="a file for every line and its reply")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    wanted, clients, things = [*GAMES], [*CLIENTS], [*THINGS]
    crowds, backup = {"alone": 0, f"among {CROWD}": CROWD}, None
    if options.quick:
        del wanted[-1], clients[1:], things[:-1], crowds["alone"]
    wanted, clients = options.only or wanted, options.client or clients
    room_for_connections()
    os.sched_setaffinity(0, {LOAD_CORE})
    with tempfile.TemporaryDirectory() as folder:
        survey = Survey(clients, things, Path(folder))
        for name, world in {"starter": STARTER_WORLD, "large": options.world}.items():
            if name in wanted:
                survey.run(f"{name} world", world, crowds)
        if "throng" in wanted:
            title, packed = f"large world, {options.players:,} on-line", options.players // 20
            crowds = {f"among {packed}": packed}
            backup = survey.back_up(
                survey.run(title, options.world, crowds, options.players - packed)
            )
    report(survey.timings, options.rows)
    if backup is not None:
        print(f"\nThe slowest reply during a backup of that last game: {backup:.1f} ms.")
    if options.transcript:
        options.transcript.write_text("".join(f"\n$ {a}\n{b}" for a, b in survey.transcript))
    if survey.faults:
        faults = "; ".join(sorted(survey.faults))
        sys.exit(f"Mend benchmarks/repertoire.txt (--transcript keeps the replies): {faults}")


if __name__ == "__main__":
    main()
