"""The old process's part: rehearse, come to rest, write the snapshot, and exec."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Final

from msgspec.structs import replace
from twisted.internet.abstract import FileDescriptor
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from twisted.internet.threads import deferToThreadPool
from twisted.logger import Logger

from mudserv.app.problem import OperatorError
from mudserv.app.restart.environment import RestartEnvironment
from mudserv.app.restart.launch import Launch
from mudserv.app.restart.snapshot import write_snapshot
from mudserv.app.startup.clock import clock_offset
from mudserv.building.files.sync import ZoneFileSync
from mudserv.engine.text import printable
from mudserv.engine.world import Player
from mudserv.game.staff.restarting import Restarts
from mudserv.server.net.handover import Handover
from mudserv.server.net.tls_relay import relaying

if TYPE_CHECKING:
    from mudserv.app.startup.server import Server

REHEARSAL_SECONDS: Final = 120
RESTING_SECONDS: Final = 10
"""For saves and password checks that are under way to end."""

_GRACE_SECONDS: Final = 0.1
"""For those just accepted to send their PROXY header or ask for their WebSocket."""
_POLL_SECONDS: Final = 0.002
_SOURCE_LINE: Final = re.compile(r'File "(.+)", line (\d+)')
_OWN_PLACE: Final = re.compile(r", line \d|\.toml:\d")


class Restarter(Restarts):
    _log = Logger()

    def __init__(self, server: "Server") -> None:
        self._server = server
        self._reactor = server.reactor
        self._scheduler = server.game.scheduler
        self._launch = Launch()
        self._under_way = False

    def request(self, asker: Player) -> None:
        def failed(why: str) -> None:
            self._scheduler.run(lambda: asker.tell("<warning>No restart: {why}</>", why=why))

        self._log.info("{name} asks for a restart", name=asker.name)
        self._reactor.callLater(0, lambda: Deferred.fromCoroutine(self.run()).addCallback(failed))

    async def run(self) -> str:
        """Returns only if this server goes on as it was, with the reason."""
        if self._under_way:
            return "one is under way already"
        why = "the game could not be packed: see the log"

        async def attempt() -> None:
            nonlocal why
            try:
                await self._restart()
            except (OperatorError, OSError) as problem:
                why = printable(str(problem))

        self._under_way = True
        # So that no builder's edit changes the files between the rehearsal and the exec.
        await self._scheduler.world.port(ZoneFileSync).run_exclusively(attempt)
        self._under_way = False
        self._log.error("No restart: {why}", why=why)
        return why

    async def _restart(self) -> None:
        server, reactor = self._server, self._reactor
        environment = RestartEnvironment(
            clock_offset=clock_offset(reactor),
            lock=server.opening.home.lock_descriptor,
            ports=tuple(server.ports.descriptors()),
        )
        self._check_health()
        with self._snapshot(Handover(rehearsal=True)) as snapshot:
            trial = replace(
                environment, rehearsal=True, snapshot=snapshot, known_faults=server.faults_at_start
            )
            await deferToThreadPool(reactor, reactor.getThreadPool(), self._rehearse, trial)
        self._check_health()
        with _not_reading([port for _, port in server.ports.open]):
            await deferLater(reactor, _GRACE_SECONDS)
            with _not_reading(reactor.getReaders()), self._no_turns():
                await self._come_to_rest()
                self._exec(environment)

    def _check_health(self) -> None:
        if not self._server.running:
            raise OperatorError("the server is stopping")
        if failure := self._scheduler.world.tracker.failure:
            raise OperatorError(f"the game cannot save just now: {failure}")

    def _rehearse(self, environment: RestartEnvironment) -> None:
        """Runs in a thread. The very command that will replace us must get as far as serving."""
        try:
            ended = subprocess.run(
                self._launch.rehearsal_command,
                cwd=self._launch.directory,
                env=environment.environment(),
                pass_fds=environment.descriptors,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
                timeout=REHEARSAL_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise OperatorError(f"the new code did not load in {REHEARSAL_SECONDS} s") from None
        if ended.returncode:
            raise OperatorError(
                _gist(ended.stdout) or f"the new code ended with {ended.returncode}"
            )

    @contextmanager
    def _no_turns(self) -> Iterator[None]:
        self._scheduler.paused = True
        try:
            yield
        finally:
            self._scheduler.paused = False

    async def _come_to_rest(self) -> None:
        """Until the database equals the game, and all output is with its transport."""
        scheduler, world, reactor = self._scheduler, self._scheduler.world, self._reactor
        deadline = reactor.seconds() + RESTING_SECONDS
        saved = scheduler.checkpoint()
        while True:
            await deferLater(reactor, _POLL_SECONDS)
            self._check_health()
            if reactor.seconds() > deadline:
                raise OperatorError(f"saves and logins did not come to rest in {RESTING_SECONDS} s")
            if not saved.called:
                continue
            if world.tracker.changes or any(self._server.game.store.writer.unsaved):
                saved = scheduler.checkpoint()
            elif scheduler.idle and not any(each.working for each in self._server.lobby.sessions):
                return

    @contextmanager
    def _snapshot(self, handover: Handover) -> Iterator[int]:
        """The descriptor of a file with no name, which nobody else can open or leave behind."""
        with handover, tempfile.TemporaryFile(dir=self._server.opening.home.path) as file:
            write_snapshot(file, self._server, handover)
            file.seek(0)
            yield file.fileno()

    def _exec(self, environment: RestartEnvironment) -> None:
        handover = Handover()
        with self._snapshot(handover) as snapshot:
            self._log.info("Restarting, with {count} connections", count=len(handover.descriptors))
            sys.stdout.flush()
            # Room for the server's whole backlog, on top of what was unsent.
            max_waiting = 2 * self._scheduler.limits.output_backlog
            with relaying(handover.relays, max_waiting), self._launch.as_at_first():
                environment = replace(environment, snapshot=snapshot)
                environment.exec(self._launch.command, handover.descriptors)


@contextmanager
def _not_reading(readers: list[object]) -> Iterator[None]:
    """What arrives meanwhile waits in the kernel, for this process or the next."""
    sockets = [each for each in readers if isinstance(each, FileDescriptor)]
    for each in sockets:
        each.stopReading()
    try:
        yield
    finally:
        for each in sockets:
            if each.connected and not each.disconnecting:
                each.startReading()


def _gist(output: str) -> str:
    """Its last line, with the last place in the code unless that line names its own."""
    last = output.strip().rpartition("\n")[2].removeprefix("mudserv: ")
    places = _SOURCE_LINE.findall(output)
    return f"{last} ({':'.join(places[-1])})" if places and not _OWN_PLACE.search(last) else last
