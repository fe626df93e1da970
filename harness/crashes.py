"""Kills a real server with SIGKILL, again and again, while bots trade, and checks what is left.

Pairs of bots each have a room with a shop, a bank and a pit to die in. The pairs play at once,
and each has one command under way at a time. Their commands are first rehearsed in a game that
does not crash, which gives the right holdings after every one. After a kill, a pair's holdings
must be exactly those after its last acknowledged command, or after the one that followed.
"""

import re
import select
import shutil
import socket
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import psutil

from harness.crash_world import GOODS, PAIRS, write_world
from harness.processes import LOOPBACK, free_port, running
from harness.server import TIMEOUT
from mudserv.engine.world import Item
from mudserv.engine.world.personal_records import records_of
from mudserv.game.mail.mailboxes import Letter, waiting_for
from mudserv.importers import load_world
from mudserv.server.store import Database
from mudserv.testing import TestGame
from mudserv.testing.seat import Seat

KILLS_PER_HOME = 25
"""Few enough that nothing has time to decay, or a mailbox to fill."""
MAX_STEPS = 40
"""For one pair between kills."""
PASSWORD = "crash-test"

_NOT_TEXT = re.compile(rb"\xff\xfa.*?\xff\xf0|\xff[\xfb-\xfe].|\xff.|\x1b\[[\d;]*m|\s", re.DOTALL)


@dataclass
class Step:
    bot: str
    lines: list[str]
    answer: bytes
    """The end of its reply, without spaces."""
    holdings: object
    """Afterwards."""


@dataclass
class Script:
    """One pair's commands from a start to the kill."""

    before: object
    steps: list[Step] = field(default_factory=list)
    sent: int = 0
    acknowledged: int = 0

    def allowed(self) -> list[object]:
        states = [self.before, *(step.holdings for step in self.steps)]
        return states[self.acknowledged : self.sent + 1]


class Bot:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection((LOOPBACK, port), timeout=TIMEOUT)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._heard = b""

    def send(self, *lines: str) -> None:
        self._heard = b""
        self.socket.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def read(self) -> bool:
        with suppress(ConnectionResetError):
            self._heard += (data := self.socket.recv(1 << 16))
            return bool(data)
        return False

    def has_heard(self, answer: bytes) -> bool:
        return answer in _NOT_TEXT.sub(b"", self._heard)

    def enter(self, *lines: str) -> None:
        self.send(*lines, "balance")
        while not self.has_heard(b"Youraccount"):
            if not self.read():
                raise ConnectionError(f"hung up on after {self._heard!r}")


def choose_lines(rng: Random, seat: Seat, partner: str) -> list[str]:
    player = seat.player
    if any(player.name.lower() in item.keywords.split() for item in player.room.items):
        return [f"get {rng.choice(['all', 'coins', *GOODS])} {player.name}"]
    carried = rng.choice([item.keywords for item in player.items] or GOODS)
    ware, some = rng.choice(GOODS), rng.randint(1, 30)
    return rng.choice(
        [
            [f"give {carried} {partner}"],
            [f"give {some} coins {partner}"],
            [f"drop {carried}"],
            [f"drop {some} coins"],
            [f"get {ware}"],
            ["get all"],
            [f"put {carried} bag"],
            ["get all bag"],
            [f"buy {ware}"],
            [f"sell {carried}"],
            [f"deposit {some}"],
            [f"withdraw {some}"],
            [f"mail {partner} Number {rng.getrandbits(32)}", "Are you well?", "/s"],
            rng.choice([["mail"], ["mail delete all"]]),
            *([["down"]] if player.moves > 20 and rng.random() < 0.4 else []),
        ]
    )


def holdings(game: TestGame, seats: list[Seat]) -> object:
    def tree(items: dict[Item, None]) -> list[object]:
        return sorted((item.name, tree(item.items)) for item in items)

    room = seats[0].player.room
    state: dict[str, object] = {"floor": tree(room.items)}
    state |= {mob.name: tree(mob.items) for mob in room.mobs}
    for player in (seat.player for seat in seats):
        mail = records_of(game.world, player, Letter).values()
        letters = waiting_for(game.world, player), [(each.subject, each.collected) for each in mail]
        state[player.name] = (player.gold, player.bank, tree(player.items), letters)
    return state


@contextmanager
def game_left_in(folder: Path) -> Iterator[tuple[TestGame, list[list[Seat]]]]:
    """On a copy, so that the real server must recover from the crash by itself."""
    with tempfile.TemporaryDirectory() as copy:
        for path in (folder / "home").glob("mudserv.db*"):
            shutil.copy(path, copy)
        with closing(Database(Path(copy, "mudserv.db"))) as database:
            game = TestGame(load_world(folder / "world"), database=database)
            pairs = [[game.connect() for _ in names] for names in PAIRS]
            for names, seats in zip(PAIRS, pairs, strict=True):
                for name, seat in zip(names, seats, strict=True):
                    seat.do(f"connect {name} {PASSWORD}")
            yield game, pairs


def rehearse(rng: Random, game: TestGame, seats: list[Seat], count: int) -> Script:
    script = Script(holdings(game, seats))
    for _ in range(count):
        seat, partner = rng.sample(seats, 2)
        lines = choose_lines(rng, seat, partner.player.name)
        answer = _NOT_TEXT.sub(b"", seat.do(*lines).splitlines()[-1].encode())
        script.steps.append(Step(seat.player.name, lines, answer, holdings(game, seats)))
    return script


@contextmanager
def serving(folder: Path) -> Iterator[tuple[psutil.Process, dict[str, Bot]]]:
    port = free_port()
    command = [
        *(Path(sys.executable).with_name("twistd"), "-n", "--pidfile=", "mudserv", "--benchmark"),
        *("--home", "home", "--world", "world", "--intermud", f"{LOOPBACK}:0"),
        *("--telnet", f"tcp:{port}:interface={LOOPBACK}", "--web", f"tcp:0:interface={LOOPBACK}"),
    ]
    with running(command, port, folder) as process, ExitStack() as stack:
        bots = {name: Bot(port) for names in PAIRS for name in names}
        for bot in bots.values():
            stack.enter_context(bot.socket)
        yield process, bots
    if "Traceback" in (log := (folder / "server.log").read_text()):
        raise AssertionError(log)


def found_home(folder: Path) -> None:
    ways = write_world(folder / "world")
    with serving(folder) as (process, bots):
        for names, way in zip(PAIRS, ways, strict=True):
            for name in names:
                bots[name].enter(f"create {name} {PASSWORD}", way)
        process.terminate()
        process.wait()


def play_and_kill(rng: Random, folder: Path, scripts: list[Script]) -> None:
    with serving(folder) as (process, bots):
        for name, bot in bots.items():
            bot.enter(f"connect {name} {PASSWORD}")
        while all(script.acknowledged < len(script.steps) for script in scripts):
            _send_next(scripts, bots)
            ready, _, _ = select.select([bot.socket for bot in bots.values()], [], [], TIMEOUT)
            if not ready or not all(bot.read() for bot in bots.values() if bot.socket in ready):
                raise AssertionError([each.steps[each.sent - 1] for each in scripts])
            _note_answers(scripts, bots)
        _send_next(scripts, bots)
        time.sleep(rng.random() ** 2 * 0.003)  # To land before, in and after a commit.
        process.kill()
        process.wait()
        for bot in bots.values():
            while bot.read():
                pass
        _note_answers(scripts, bots)


def _send_next(scripts: list[Script], bots: dict[str, Bot]) -> None:
    for script in scripts:
        if script.acknowledged == script.sent < len(script.steps):
            step = script.steps[script.sent]
            bots[step.bot].send(*step.lines)
            script.sent += 1


def _note_answers(scripts: list[Script], bots: dict[str, Bot]) -> None:
    for script in scripts:
        step = script.steps[script.sent - 1]
        if bots[step.bot].has_heard(step.answer):
            script.acknowledged = script.sent


def check(script: Script, found: object, tally: Counter[str]) -> None:
    allowed = script.allowed()
    if found not in allowed:
        last = [(step.bot, step.lines) for step in script.steps[: script.sent][-3:]]
        raise AssertionError(f"after {last}\nfound    {found}\nexpected {allowed}")
    before = script.before
    for step in script.steps[: script.acknowledged]:
        if step.holdings != before:
            tally[f"acknowledged: {_kind(step)}"] += 1
        before = step.holdings
    if allowed[0] != allowed[-1]:
        tally["cut off, and " + ("not made" if found == allowed[0] else "made whole")] += 1


def _kind(step: Step) -> str:
    verb, *_, last = step.lines[0].split() * 2
    return "loot" if (verb, last) == ("get", step.bot) else {"down": "die"}.get(verb, verb)


def crash(folder: Path, rng: Random, kills: int, tally: Counter[str]) -> Iterator[None]:
    """Yields after each kill. Raises `AssertionError` for anything lost or duplicated."""
    found_home(folder)
    scripts: list[Script] = []
    for left in range(kills, -1, -1):
        with game_left_in(folder) as (game, pairs):
            for script, seats in zip(scripts, pairs, strict=False):
                check(script, holdings(game, seats), tally)
            if not left:
                return
            count = rng.randint(MAX_STEPS // 4, MAX_STEPS)
            scripts = [rehearse(rng, game, seats, count) for seats in pairs]
        play_and_kill(rng, folder, scripts)
        yield
