"""The game as a service: it takes its first turn when started, and saves everyone when stopped."""

import os
import sys
from collections.abc import Callable
from typing import Any, Final

from twisted.application.service import Service
from twisted.internet.defer import Deferred
from twisted.internet.defer import TimeoutError as TooSlow
from twisted.internet.task import deferLater
from twisted.logger import Logger

from mudserv.app.startup.game import Game
from mudserv.building.files.sync import ZoneFileSync
from mudserv.game.characters.presence import extract
from mudserv.server.net.limiter import ConnectionLimiter

LAST_SAVE_SECONDS: Final = 20.0
_GOODBYE_SECONDS: Final = 1.0


class GameService(Service):
    """`close` is called once the last save is on disk."""

    _log = Logger()

    def __init__(
        self, game: Game, limiter: ConnectionLimiter, close: Callable[[], None], *, restarted: bool
    ) -> None:
        self._game = game
        self._limiter = limiter
        self._reactor: Any = game.scheduler.reactor
        self._close = close
        self._restarted = restarted

    def startService(self) -> None:
        self._game.scheduler.start(restarted=self._restarted)

    def stopService(self) -> Deferred[None]:
        return Deferred.fromCoroutine(self._stop())

    async def _stop(self) -> None:
        scheduler, world = self._game.scheduler, self._game.world
        # All in the checkpoint's slice, so that whoever hears the goodbye has been saved.
        world.turns.run(self._limiter.lobby.stop, "The game is shutting down. Goodbye!")
        for player in list(world.players.values()):
            world.turns.run(extract, world, player)
        try:
            await scheduler.checkpoint().addTimeout(LAST_SAVE_SECONDS, self._reactor)
        except TooSlow:
            self._log.error("The last changes are lost: {why}", why=world.tracker.failure)
            self._reactor.addSystemEventTrigger("after", "shutdown", _fail)
            return
        await world.port(ZoneFileSync).stop()
        await self._say_goodbye()
        scheduler.stop()
        self._game.store.writer.stop()
        self._close()
        self._log.info("Saved and stopped")

    async def _say_goodbye(self) -> None:
        deadline = self._reactor.seconds() + _GOODBYE_SECONDS
        while not self._game.scheduler.idle or self._limiter.connections:
            if self._reactor.seconds() > deadline:
                return
            await deferLater(self._reactor, 0.01)


def _fail() -> None:
    # twistd has no other way to a failing status, and the writer may never return.
    sys.stdout.flush()
    os._exit(1)
