"""Backs a running game up at intervals, counted from the last backup and not from the start."""

from pathlib import Path
from typing import Any, Final

from twisted.internet.interfaces import IDelayedCall
from twisted.internet.threads import deferToThreadPool
from twisted.logger import Logger
from twisted.python.failure import Failure

from mudserv.app.home import Home
from mudserv.app.operations.alerts import Alerts
from mudserv.app.operations.backups import back_up_on_schedule, scheduled_backups
from mudserv.app.settings import BackupSettings

_HOUR: Final = 3600
_SETTLING: Final = 300
"""Seconds after a start, or a failure, before one that is due is tried."""


class BackupSchedule:
    _log = Logger()

    def __init__(self, reactor: Any, alerts: Alerts, home: Home, settings: BackupSettings) -> None:
        self._reactor = reactor
        self._alerts = alerts
        self._home = home
        self._keep = settings.keep
        self._interval = settings.hours * _HOUR
        self._call: IDelayedCall | None = None

    def start(self) -> None:
        if self._interval:
            made = scheduled_backups(self._home)
            due = made[-1].stat().st_mtime + self._interval if made else 0
            self._wait(due - self._reactor.seconds())

    def stop(self) -> None:
        self._interval = 0
        if self._call is not None and self._call.active():
            self._call.cancel()

    def _wait(self, seconds: float) -> None:
        if self._interval:
            seconds = min(max(seconds, _SETTLING), self._interval)
            self._call = self._reactor.callLater(seconds, self._back_up)

    def _back_up(self) -> None:
        pool = self._reactor.getThreadPool()
        making = deferToThreadPool(self._reactor, pool, back_up_on_schedule, self._home, self._keep)
        making.addCallbacks(self._made, self._failed)

    def _made(self, path: Path) -> None:
        self._log.info("Backed up to {path}", path=str(path))
        self._alerts.clear("backups", "Backups work again.")
        self._wait(self._interval)

    def _failed(self, failure: Failure) -> None:
        words = f"The scheduled backup failed: {failure.getErrorMessage()}"
        self._alerts.sound("backups", words)
        self._wait(0)
