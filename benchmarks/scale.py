"""Ten thousand players, spread over a large world, each typing a command every five seconds."""

import argparse
import gc
import os
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import count, cycle, islice
from pathlib import Path
from random import Random

from benchmarks import servers
from benchmarks.bots import Crowd, PageBot, TelnetBot, bot_name
from benchmarks.gauge import COLLECT
from benchmarks.population import habitable, log_in, preparing, settle
from benchmarks.servers import Server
from benchmarks.worlds import TBAMUD, greeted
from harness.processes import LOAD_CORE
from mudserv.app.operations.logs import FILE_NAME
from mudserv.app.startup.process import room_for_connections
from mudserv.engine.text import markup
from mudserv.engine.world import Room, World
from mudserv.game.rooms.exits import is_closed
from mudserv.game.targets import handle

PERIOD = 5.0
MIX = {"move": 35, "look": 20, "say": 15, "kill": 10, "get": 10, "drop": 10}
ON_THE_WEB = 5
"""One in so many."""
MEMORY_SAMPLES = 5
ANNOUNCEMENTS = 5
COLLECTION_SECONDS = 300
SURVEYS = 0.1
"""The share of a browser's steps that leave its map in need of another."""
_NAP = 0.0002

Rows = Iterator[tuple[str, str]]
Schedule = Iterator[tuple[float, TelnetBot]]


@dataclass(eq=False)
class Place:
    """What a bot knows of a room."""

    title: str
    mobs: list[str]
    ways: list[tuple[str, "Place"]] = field(default_factory=list)


@dataclass(eq=False)
class Walker:
    name: str
    place: Place
    things: list[str]
    heading: Place | None = None
    awaited: list[float] = field(default_factory=list)
    """When each command that awaits its reply should have been sent."""

    def choose(self, rng: Random) -> str:
        [verb] = rng.choices(list(MIX), list(MIX.values()))
        if verb == "move" and self.place.ways:
            direction, self.heading = rng.choice(self.place.ways)
            return direction
        if verb == "kill" and self.place.mobs:
            return f"kill {rng.choice(self.place.mobs)}"
        if verb == "drop" and self.things:
            return f"drop {rng.choice(self.things)}"
        if verb == "say":
            return f"say Has anyone seen the other {rng.randrange(10**6)} of us?"
        return "get all" if verb == "get" else "look"


def chart(world: World) -> dict[Room, Place]:
    places = {
        room: Place(markup.strip(room.proto.name), [handle(mob.keywords) for mob in room.mobs])
        for room in world.rooms.values()
        if habitable(room)
    }
    for room, place in places.items():
        for direction, way in room.exits.items():
            if (beyond := world.room(way.to)) in places and not is_closed(way):
                place.ways.append((direction, places[beyond]))
    return {room: place for room, place in places.items() if place.ways}


def populate(home: Path, world: Path, rules: str, size: int, rng: Random) -> list[Walker]:
    with preparing(home, world, rules) as game:
        rooms = rng.choices(list(chart(game.world)), k=size)
        players = [settle(game, bot_name(number), room) for number, room in enumerate(rooms)]
        places = chart(game.world)  # Again, since a zone is stocked when it is first entered.
        return [
            Walker(
                player.name,
                places.get(player.room) or Place("", []),
                [handle(item.keywords) for item in player.items],
            )
            for player in players
        ]


class Run:
    def __init__(self, server: Server, crowd: Crowd, rng: Random) -> None:
        self.server, self.crowd, self.rng = server, crowd, rng
        self.walkers: dict[TelnetBot, Walker] = {}
        self._empty = server.memory()
        self.waits: list[float] = []
        self.tally: Counter[str] = Counter()

    def admit(self, walkers: list[Walker]) -> Rows:
        server, tenth = self.server, len(walkers) // 10
        began = time.monotonic()
        for first in range(0, len(walkers), tenth):
            cpu, arrivals = server.cpu_seconds(), []
            for number, walker in enumerate(walkers[first : first + tenth]):
                bot = (TelnetBot if number % ON_THE_WEB else PageBot)(server)
                self.walkers[bot] = walker
                self.crowd.add(bot)
                arrivals.append((bot, walker.name))
            log_in(self.crowd, arrivals)
            if len(self.walkers) in (tenth, len(walkers)):
                each = (server.cpu_seconds() - cpu) / len(arrivals) * 1e3
                took = f"{each:.2f} ms of CPU each; {time.monotonic() - began:.1f} s so far"
                yield f"logins {first + 1:,} to {len(self.walkers):,}", took
        yield "memory for each player, on logging in", self.memory_each()

    def memory_each(self) -> str:
        return f"{(self.server.memory() - self._empty) / len(self.walkers) / 1e3:.1f} kB"

    def schedule(self) -> Schedule:
        """Commands fall due evenly, whether or not earlier ones have been answered."""
        bots = self.rng.sample(list(self.walkers), len(self.walkers))
        return zip(count(time.monotonic(), PERIOD / len(bots)), cycle(bots))

    def play(self, schedule: Schedule, seconds: float) -> None:
        for due, bot in islice(schedule, round(seconds / PERIOD * len(self.walkers))):
            self._listen_until(due)
            walker = self.walkers[bot]
            bot.type(walker.choose(self.rng))
            walker.awaited.append(due)

    def _listen_until(self, deadline: float) -> None:
        """The first output after a command counts as its reply."""
        while True:
            for bot in self.crowd.readable(0):
                data, walker = bot.read(), self.walkers[bot]
                if walker.awaited:
                    self._stop_waiting(walker)
                    self._reckon(bot, walker, data)
            if (early := deadline - time.monotonic()) <= 0:
                return
            time.sleep(min(early, _NAP))

    def _stop_waiting(self, walker: Walker) -> None:
        now = time.monotonic()
        self.waits += [now - due for due in walker.awaited]
        walker.awaited.clear()

    def _reckon(self, bot: TelnetBot, walker: Walker, reply: bytes) -> None:
        heading, walker.heading = walker.heading, None
        if heading is not None:
            self.tally["steps"] += 1
            if any(sign.encode(bot.encoding) in reply for sign in (heading.title, "too dark")):
                self.tally["arrivals"] += 1
                walker.place = heading
                if isinstance(bot, PageBot) and self.rng.random() < SURVEYS:
                    bot.survey()
        if isinstance(bot, PageBot):
            bot.confirm()

    def measure_play(self, seconds: float) -> Rows:
        server, memory, schedule = self.server, [], self.schedule()
        self.play(schedule, PERIOD)
        self.waits.clear()
        server.gauge.take()
        cpu = server.cpu_seconds()
        for _ in range(MEMORY_SAMPLES):
            self.play(schedule, seconds / MEMORY_SAMPLES)
            memory.append(self.memory_each())
        cpu = server.cpu_seconds() - cpu
        hold = server.gauge.take()
        # A world's script may keep someone busy for a minute, so not every reply is awaited.
        self._listen_until(time.monotonic() + PERIOD)
        for walker in self.walkers.values():
            self._stop_waiting(walker)
        cuts = statistics.quantiles(self.waits, n=1000)
        figures = [cuts[499], cuts[989], cuts[998]]
        yield f"commands in {seconds:.0f} s", f"{len(self.waits):,}"
        yield "steps that arrived", f"{self.tally['arrivals'] / self.tally['steps']:.0%}"
        yield (
            "reply: median, 99th and 99.9th percentiles",
            ", ".join(f"{wait * 1e3:.1f}" for wait in figures) + " ms",
        )
        yield "replies that took over a second", f"{sum(wait > 1 for wait in self.waits):,}"
        yield "server CPU", f"{cpu / seconds:.0%} of a core"
        yield "longest pass of the reactor, in play", f"{hold:.1f} ms"
        yield "memory for each player, after each fifth of play", ", ".join(memory)

    def measure_collection(self) -> Rows:
        """Play goes on through a full garbage collection."""
        server, schedule = self.server, self.schedule()
        assert server.home is not None
        log = server.home / "logs" / FILE_NAME
        logged, began = log.stat().st_size, time.monotonic()
        self.waits.clear()
        server.gauge.take()
        server.process.send_signal(COLLECT)
        while b"A full collection freed" not in log.read_bytes()[logged:]:
            if time.monotonic() > began + COLLECTION_SECONDS:
                raise RuntimeError("the collection did not end")
            self.play(schedule, 1)
        yield "a full garbage collection, in play", f"{time.monotonic() - began:.0f} s"
        yield "longest pass of the reactor, meanwhile", f"{server.gauge.take():.1f} ms"
        slow = statistics.quantiles(self.waits, n=100)[98]
        yield "reply, meanwhile: 99th percentile", f"{slow * 1e3:.1f} ms"

    def measure_channel(self) -> Rows:
        """Those in soundproof rooms hear nothing, so it waits until no more hear."""
        times, reach = [], []
        self.server.gauge.take()
        for number, speaker in enumerate(self.rng.sample(list(self.walkers), ANNOUNCEMENTS)):
            words, heard = f"tidings{number}", 0
            began = last = time.monotonic()
            speaker.type(f"gossip {words}")
            while time.monotonic() < last + 1:
                for bot in self.crowd.readable(0.1):
                    if words.encode(bot.encoding) in bot.read():
                        heard, last = heard + 1, time.monotonic()
            if heard:
                times.append(last - began)
                reach.append(heard)
        took = f"{statistics.median(times) * 1e3:.0f} ms, to {statistics.median_low(reach):,}"
        yield "a line on a global channel reaches its last listener", took
        yield "longest pass of the reactor, meanwhile", f"{self.server.gauge.take():.1f} ms"


def measure(world: Path, rules: str, players: int, seconds: float) -> Rows:
    rng = Random(1)
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        walkers = populate(home, world, rules, players, rng)
        (home / "mudserv.toml").write_text(f'rules = "{rules}"\n')
        gc.collect()
        gc.disable()  # A pause of ours would count against the server.
        with (
            servers.mudserv("--world", str(world), home=home, gauged=True) as server,
            closing(Crowd()) as crowd,
        ):
            greeted(server)
            run = Run(server, crowd, rng)
            yield from run.admit(walkers)
            yield from run.measure_play(seconds)
            yield from run.measure_collection()
            yield from run.measure_channel()
            server.check_log()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=__doc__)
    parser.add_argument("world", nargs="?", type=Path, default=TBAMUD)
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--seconds", type=float, default=60, help="of play")
    parser.add_argument("--rules", default="standard", help="the name of a rule set")
    options = parser.parse_args()
    if room_for_connections() < options.players:
        parser.error("the limit on open files is too low for so many players")
    os.sched_setaffinity(0, {LOAD_CORE})
    print(f"| {options.players:,} players | |\n|---|---|")
    world = options.world.resolve()
    for title, figure in measure(world, options.rules, options.players, options.seconds):
        print(f"| {title} | {figure} |", flush=True)


if __name__ == "__main__":
    main()
