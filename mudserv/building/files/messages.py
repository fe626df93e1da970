"""What the server asks of the clerk, who does its file work, and what it is told.

The clerk runs the code that is installed, which until a restart may be newer than the server's.
So a new field needs a default.
"""

import subprocess
import sys
from typing import Final

from msgspec import Struct

from mudserv.building.files.pending_edits import Clash, PendingEdit
from mudserv.engine.content.problems import Problem

_TIMEOUT_SECONDS: Final = 300


class Cut(Struct):
    """A file's text on either side of a deletion, so that `undo` can bring back its comments."""

    before: str
    after: str


class Filing(Struct):
    part: int
    file: str
    edits: list[PendingEdit]
    cut: Cut | None = None


class Write(Struct, tag=True):
    """Answered by an `Outcome` for each filing."""

    filings: list[Filing]
    root: str
    read_at: float
    """No file that is older than this can differ from the running world."""
    rivals: set[str] = set()
    """Files, however old, that have a number which one of the edits would add elsewhere."""


class Outcome(Struct):
    clashes: list[Clash] = []
    trouble: str = ""
    """Why nothing was written."""
    cut: Cut | None = None


class Read(Struct, tag=True):
    root: str


class ReadResult(Struct):
    parts: dict[int, memoryview]
    """Still packed, so that the reactor can take them one at a time."""
    zone_files: dict[int, str]
    problems: list[Problem]


Errand = Write | Read


def send_clerk(request: bytes) -> bytes:
    """Blocks, so call it in a thread."""
    command = [sys.executable, "-P", "-m", "mudserv.building.files.worker"]
    # In a session of its own, so that Ctrl-C stops the server and lets the clerk finish.
    ended = subprocess.run(
        command,
        input=request,
        capture_output=True,
        timeout=_TIMEOUT_SECONDS,
        start_new_session=True,
    )
    if ended.returncode:
        raise ChildProcessError(ended.stderr.decode(errors="replace") or ended.returncode)
    return ended.stdout
