"""The number of the last commit, kept outside the database so that its loss can be noticed.

SQLite cannot tell that its `-wal` file has gone, nor that an older copy has taken its place.
The tally is written after each commit and never synced, so it may lag but is never ahead.
"""

import os
from contextlib import suppress
from pathlib import Path


class Tally:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._descriptor: int | None = None

    def read(self) -> int:
        """Returns 0 if the file is absent, or was left blank by a power cut."""
        try:
            return int(self._path.read_bytes())
        except (FileNotFoundError, ValueError):
            return 0

    def write(self, commits: int) -> None:
        with suppress(OSError):  # The commit has succeeded, and must not be reported as failed.
            if self._descriptor is None:
                self._descriptor = os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o600)
            os.pwrite(self._descriptor, b"%020d\n" % commits, 0)

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
