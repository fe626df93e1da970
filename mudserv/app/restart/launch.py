"""The command that started this process, amended so that it can be run again in its place."""

import getopt
import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Final

from twisted.scripts.twistd import ServerOptions  # type: ignore[attr-defined]

_PID_FILE: Final = "twistd.pid"
_DAEMON_LOG: Final = "twistd.log"
_FOREGROUND: Final = frozenset({"-n", "--nodaemon"})
_LOGGING: Final = frozenset({"-l", "--logfile", "--syslog", "--logger"})


class Launch:
    """Make it before twistd changes directory."""

    def __init__(self) -> None:
        self.directory = os.getcwd()
        self._words = [sys.executable, *sys.orig_argv[1:]]
        self._options: dict[str, str] = {}
        self._end_of_options: int | None = None
        """Where twistd's own end. None under `twist`, which has no daemon and no pid file."""
        if Path(sys.argv[0]).stem == "twistd":
            known = ServerOptions()
            options, rest = getopt.getopt(sys.argv[1:], known.shortOpt, known.longOpt)
            self._options = dict(options)
            self._end_of_options = len(self._words) - len(rest)

    @property
    def command(self) -> list[str]:
        """A daemon must not fork again, and must keep the log that it has by default."""
        if self._options.keys() & _FOREGROUND:
            return self._words
        log = () if self._options.keys() & _LOGGING else (f"--logfile={_DAEMON_LOG}",)
        return self._with("--nodaemon", *log)

    @property
    def rehearsal_command(self) -> list[str]:
        return self._with("--nodaemon", "--pidfile=")

    def _with(self, *options: str) -> list[str]:
        end = self._end_of_options
        return self._words if end is None else [*self._words[:end], *options, *self._words[end:]]

    @contextmanager
    def as_at_first(self) -> Iterator[None]:
        """In the first directory, and with no pid file, at which twistd would refuse to start."""
        name = "" if self._end_of_options is None else self._options.get("--pidfile", _PID_FILE)
        pid_file = Path(self.directory, name)
        if name:
            pid_file.unlink(missing_ok=True)
        try:
            with chdir(self.directory):
                yield
        finally:
            if name:
                pid_file.write_text(str(os.getpid()))
