"""Checks a running game's database when it starts, and backs it up at intervals.

The intervals are counted from the last backup and not from the start.
"""

import time
from collections.abc import Callable
from typing import Any, Final

from twisted.application.service import Service
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall
from twisted.internet.threads import deferToThreadPool
from twisted.logger import Logger
from twisted.python.failure import Failure

from mudserv.app.home import Home
from mudserv.app.operations.alerts import Alerts
from mudserv.app.operations.backups import Backup, back_up_on_schedule, scheduled_backups
from mudserv.app.settings import BackupSettings
from mudserv.server.store.database import DatabaseDamaged, check_integrity

_HOUR: Final = 3600
_SETTLING: Final = 300
"""Seconds after a start, or a failure, before one that is due is tried."""


class BackupSchedule(Service):
    _log = Logger()

    def __init__(self, reactor: Any, alerts: Alerts, home: Home, settings: BackupSettings) -> None:
        self._reactor = reactor
        self._alerts = alerts
        self._home = home
        self._keep = settings.keep
        self._interval = settings.hours * _HOUR
        self._call: IDelayedCall | None = None
        self.failure: str | None = None
        """Why the game cannot be backed up whole."""

    def startService(self) -> None:
        self._in_thread(check_integrity, self._home.database).addErrback(self._report)
        if self._interval:
            made = scheduled_backups(self._home)
            due = made[-1].stat().st_mtime + self._interval if made else 0
            self._wait(due - time.time())

    def stopService(self) -> None:
        self._interval = 0
        if self._call is not None and self._call.active():
            self._call.cancel()

    def _in_thread(self, work: Callable[..., Any], *arguments: object) -> Deferred[Any]:
        return deferToThreadPool(self._reactor, self._reactor.getThreadPool(), work, *arguments)

    def _wait(self, seconds: float) -> None:
        if self._interval:
            seconds = min(max(seconds, _SETTLING), self._interval)
            self._call = self._reactor.callLater(seconds, self._back_up)

    def _back_up(self) -> None:
        making = self._in_thread(back_up_on_schedule, self._home, self._keep)
        making.addCallbacks(self._made, self._failed)

    def _made(self, backup: Backup) -> None:
        self._log.info("Backed up to {path}", path=str(backup.path))
        if backup.omissions:
            self._sound(f"{backup.shortfall}, so older backups are being kept")
        else:
            self.failure = None
            self._alerts.clear("backups", "Backups work again.")
        self._wait(self._interval)

    def _failed(self, failure: Failure) -> None:
        self._report(failure)
        self._wait(0)

    def _report(self, failure: Failure) -> None:
        why = failure.getErrorMessage()
        if isinstance(failure.value, DatabaseDamaged):
            why += f". Stop the server and {self._home.restore_advice}"
        self._sound(why)

    def _sound(self, why: str) -> None:
        self.failure = why
        self._alerts.sound("backups", f"Backups are failing: {why}.")
