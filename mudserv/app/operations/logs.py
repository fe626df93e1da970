"""Keeps every log event in the home, as one JSON object a line. twistd's own log goes on too."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from typing import Final

from twisted.logger import ILogObserver, LogEvent, LogLevel, formatEvent
from twisted.python.logfile import LogFile
from zope.interface import implementer

from mudserv.app.home import PRIVATE_FILE, Home
from mudserv.app.settings import LogSettings

FILE_NAME: Final = "mudserv.jsonl"

_LEGACY_FIELDS: Final = frozenset({"format", "isError", "message", "system", "time"})


@implementer(ILogObserver)
class JsonLog:
    def __init__(self, home: Home, settings: LogSettings) -> None:
        self._home = home
        self._settings = settings
        self._file: LogFile | None = None

    def __call__(self, event: LogEvent) -> None:
        if event.get("log_level") == LogLevel.debug:
            return
        try:
            self._file = self._file or self._open()
            self._file.write(json.dumps(_entry(event)).encode() + b"\n")
        except OSError:
            # A full disk is reported where it matters. The file is opened anew next time.
            self.close()

    def close(self) -> None:
        file, self._file = self._file, None
        if file is not None:
            with suppress(OSError, AttributeError):
                file.close()

    def _open(self) -> LogFile:
        self._home.logs.mkdir(exist_ok=True)
        return LogFile(
            FILE_NAME,
            str(self._home.logs),
            rotateLength=round(self._settings.megabytes * 1e6),
            defaultMode=PRIVATE_FILE,
            maxRotatedFiles=self._settings.keep,
        )


def _entry(event: LogEvent) -> dict[str, object]:
    entry: dict[str, object] = {
        "time": datetime.fromtimestamp(event["log_time"], UTC).isoformat(timespec="milliseconds"),
        "level": event.get("log_level", LogLevel.info).name,
        "source": event.get("log_namespace", ""),
        "message": formatEvent(event),
    }
    if fields := {
        key: value
        for key, value in event.items()
        if isinstance(value, str | int | float)
        and not key.startswith("log_")
        and key not in _LEGACY_FIELDS
    }:
        entry["fields"] = fields
    if failure := event.get("log_failure"):
        entry["traceback"] = failure.getTraceback()
    return entry
