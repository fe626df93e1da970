"""One long-lived process that runs the file jobs, started by the first of them.

Parsing TOML is pure Python. In a thread it would hold the interpreter's lock, and the reactor
would wait 5 ms to get it back after every write to a socket.
"""

import os
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any, Final

_TIMEOUT_SECONDS: Final = 300


class FileWorker:
    _pipe: Connection | None = None

    def run(self, job: Callable[[], Any]) -> Any:
        """Blocks, so call it in a thread. The job and its result are pickled."""
        if self._pipe is None or self._pipe.poll():  # An idle worker's pipe is readable if it died.
            self._pipe, theirs = Pipe()
            # In a session of its own, so that Ctrl-C stops the server and lets a job finish.
            with theirs:
                command = [sys.executable, "-P", "-m", __name__]
                subprocess.run(command, stdin=theirs.fileno(), check=True, start_new_session=True)
        self._pipe.send(job)
        if isinstance(result := self._pipe.recv(), ChildProcessError):
            raise result
        return result


def _serve(pipe: Connection) -> None:
    """Until the pipe closes, which it does when the server stops, restarts or is killed."""
    with suppress(EOFError, ConnectionError):
        while job := pipe.recv():
            signal.alarm(_TIMEOUT_SECONDS)
            try:
                pipe.send(job())
            except Exception:
                pipe.send(ChildProcessError(traceback.format_exc()))
            signal.alarm(0)


# The fork detaches the worker, so that a hot restart inherits no child that it would have to reap.
if __name__ == "__main__" and not os.fork():
    os.nice(10)
    _serve(Connection(0))
