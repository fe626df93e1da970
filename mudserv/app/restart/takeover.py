"""The new process's part: end a rehearsal, take the game over, or start afresh."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NoReturn

from msgspec.structs import replace
from twisted.logger import LogEvent, formatEvent, globalLogPublisher

from mudserv.app.problem import OperatorError
from mudserv.app.restart.environment import RestartEnvironment, cannot_carry
from mudserv.app.restart.launch import Launch
from mudserv.app.restart.snapshot import read_snapshot

if TYPE_CHECKING:
    from mudserv.app.startup.server import Server


@contextmanager
def noting_faults() -> Iterator[list[str]]:
    """Each failure that is logged meanwhile, as one line."""
    faults: list[str] = []

    def note(event: LogEvent) -> None:
        if failure := event.get("log_failure"):
            said, cause = formatEvent(event).partition("\n")[0], failure.getErrorMessage()
            faults.append(said if cause in said else f"{said}: {failure.type.__name__}: {cause}")

    globalLogPublisher.addObserver(note)  # type: ignore[arg-type]
    try:
        yield faults
    finally:
        globalLogPublisher.removeObserver(note)  # type: ignore[arg-type]


def rehearse(server: "Server", environment: RestartEnvironment, faults: list[str]) -> NoReturn:
    """Take a copy of the game over. The reactor never runs, so nothing is saved or sent.

    An ordinary start logs its `faults` and goes on. Here a new one keeps the old server running.
    """
    server.ports.release_bound()
    try:
        take_over(server, environment, {})
    except OperatorError:
        raise
    except Exception as error:
        raise cannot_carry(repr(error)[:200]) from None
    server.game.scheduler.start(restarted=True)
    for fault in faults:
        if fault not in environment.known_faults:
            raise OperatorError(fault)
    os._exit(0)


def take_over(server: "Server", environment: RestartEnvironment, moved: dict[int, int]) -> None:
    """`moved` has the descriptors that came from a stand-in, by the numbers that they had there."""
    if environment.snapshot is not None:
        with open(environment.snapshot, "rb", closefd=False) as file:
            read_snapshot(file, server, moved, strict=environment.rehearsal)
    if environment.stand_in is not None:
        server.reactor.callWhenRunning(server.reactor.callInThread, _reap, environment.stand_in)
    if environment.failure:
        server.alerts.sound(
            "restart",
            f"The last restart could not carry the game over ({environment.failure}), "
            "and started from the database.",
        )


def _reap(child: int) -> None:
    with suppress(ChildProcessError):
        os.waitpid(child, 0)


@contextmanager
def or_afresh(environment: RestartEnvironment) -> Iterator[None]:
    """If a snapshot cannot be read, exec once more without it, and start from the database."""
    try:
        yield
    except Exception as error:
        if environment.snapshot is None or environment.rehearsal:
            raise
        afresh = replace(environment, snapshot=None, channel=None, failure=repr(error)[:500])
        afresh.exec(Launch().command, [])
