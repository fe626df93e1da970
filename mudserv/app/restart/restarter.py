"""The old process's part: rehearse, leave a stand-in, and exec.

Where there can be no stand-in, the snapshot is written first, and the pause takes in the loading.
"""

import gc
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import IO, TYPE_CHECKING, Final, NoReturn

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
from mudserv.app.restart.stand_in import StandIn, can_fork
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
_RETRY_SECONDS: Final = 5
_SOURCE_LINE: Final = re.compile(r'File "(.+)", line (\d+)')
_OWN_PLACE: Final = re.compile(r", line \d|\.toml:\d")


class Restarter(Restarts):
    _log = Logger()

    def __init__(self, server: "Server") -> None:
        self._server = server
        self._reactor = server.reactor
        self._scheduler = server.game.scheduler
        self._launch = Launch()

    def request(self, asker: Player) -> None:
        def failed(why: str) -> None:
            self._scheduler.run(lambda: asker.tell("<warning>No restart: {why}</>", why=why))

        self._log.info("{name} asks for a restart", name=asker.name)
        self._reactor.callLater(0, lambda: Deferred.fromCoroutine(self.run()).addCallback(failed))

    async def run(self) -> str:
        """Returns only if this server goes on as it was, with the reason."""
        file_sync = self._scheduler.world.port(ZoneFileSync)
        if file_sync.restarting:
            return "one is under way already"
        why = "the game could not be packed: see the log"

        async def attempt() -> None:
            nonlocal why
            try:
                await self._restart()
            except (OperatorError, OSError) as problem:
                why = printable(str(problem))

        file_sync.restarting = True
        # So that no builder's edit changes the files once the new code may have read them.
        await file_sync.run_exclusively(attempt)
        file_sync.restarting = False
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
        with self._snapshot_file() as file, Handover(rehearsal=True) as handover:
            with _no_collections():
                self._write(file, handover)
            known = server.faults_at_start
            trial = replace(environment, rehearsal=True, snapshot=file.fileno(), known_faults=known)
            await deferToThreadPool(reactor, reactor.getThreadPool(), self._rehearse, trial)
        await self._let_threads_finish()
        self._check_health()
        with self._snapshot_file() as file:
            environment = replace(environment, snapshot=file.fileno())
            async with self._at_rest():
                stand_in = self._fork(environment)
            if stand_in is None:
                async with self._at_rest_with_no_callers():
                    self._leave(file, partial(self._exec, environment))
            await self._stand_in(stand_in, file)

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

    async def _let_threads_finish(self) -> None:
        """Play goes on. Work that takes longer, as a large backup may, is cut off."""
        deadline = self._reactor.seconds() + RESTING_SECONDS
        while self._reactor.getThreadPool().working and self._reactor.seconds() < deadline:
            await deferLater(self._reactor, _POLL_SECONDS)

    def _fork(self, environment: RestartEnvironment) -> StandIn | None:
        """Returns in the stand-in, or else in a server that has to do without one."""
        if not can_fork(self._reactor, self._server.workers):
            self._log.info("No stand-in can be forked, so players wait while the new code loads")
            return None

        def become_new_code(child: int, channel: int) -> NoReturn:
            self._exec(replace(environment, stand_in=child, channel=channel), [])

        self._server.opening.database.close()  # SQLite's locks do not pass to a child.
        sys.stdout.flush()
        return StandIn(self._reactor, become_new_code)

    async def _stand_in(self, stand_in: StandIn, file: IO[bytes]) -> NoReturn:
        """It is too late to call off: after a fault here, the new code starts from the database."""
        with self._log.failuresHandled("The game could not be handed over"):
            # While it is closed, the new code would read the file as one that cannot change.
            self._server.opening.database.open()
            await stand_in.until_wanted()
            while True:
                try:
                    async with self._at_rest_with_no_callers():
                        self._leave(file, stand_in.hand_over)
                except OperatorError as problem:
                    if stand_in.abandoned:
                        raise
                    self._log.warn("The restart has to wait: {why}", why=str(problem))
                    await deferLater(self._reactor, _RETRY_SECONDS)
        os._exit(1)

    @asynccontextmanager
    async def _at_rest_with_no_callers(self) -> AsyncIterator[None]:
        with _not_reading([port for _, port in self._server.ports.open]):
            await deferLater(self._reactor, _GRACE_SECONDS)
            async with self._at_rest():
                yield

    @asynccontextmanager
    async def _at_rest(self) -> AsyncIterator[None]:
        with _not_reading(self._reactor.getReaders()):
            self._scheduler.paused = True
            try:
                await self._come_to_rest()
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

    def _snapshot_file(self) -> IO[bytes]:
        """It has no name, so nobody else can open it and it cannot be left behind."""
        return tempfile.TemporaryFile(dir=self._server.opening.home.path)

    def _write(self, file: IO[bytes], handover: Handover) -> None:
        write_snapshot(file, self._server, handover)
        file.seek(0)

    def _leave(self, file: IO[bytes], pass_on: Callable[[list[int]], NoReturn]) -> NoReturn:
        """Write the snapshot that counts, and end by passing its descriptors on."""
        with _no_collections(), Handover() as handover:
            self._write(file, handover)
            self._log.info("Restarting, with {count} connections", count=len(handover.descriptors))
            sys.stdout.flush()
            # Room for the server's whole backlog, on top of what was unsent.
            with relaying(handover.relays, 2 * self._scheduler.limits.output_backlog):
                pass_on(handover.descriptors)

    def _exec(self, environment: RestartEnvironment, connections: list[int]) -> NoReturn:
        with self._launch.as_at_first():
            environment.exec(self._launch.command, connections)


@contextmanager
def _no_collections() -> Iterator[None]:
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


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
