"""Gets a world from its cache, or else from its files."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

from mudserv.engine.content.checking import Flaw
from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.vocabulary import SECTIONS, Terms
from mudserv.engine.content.zone import WorldSource, Zone
from mudserv.engine.world.tables import Tables, term_table
from mudserv.importers import cache as caching
from mudserv.importers.log import ImportLog, Progress, no_progress
from mudserv.importers.reading import Reading


def load_world(
    path: Path | str, dialect: str | None = None, terms: Terms | None = None
) -> WorldSource:
    """Any world, ours or another game's. Raises `WorldError` unless it can run."""
    return read_world(path, dialect, terms=terms).runnable()


def read_world(
    path: Path | str,
    dialect: str | None = None,
    *,
    terms: Terms | None = None,
    cache: Path | None = None,
    validate: Callable[[Zone], Iterable[Flaw]] | None = None,
    progress: Progress = no_progress,
) -> Reading:
    """As much of a world as can be read, and its problems.

    `dialect` is the name of a built-in one, or the path of a dialect file.
    `terms` are the words that it may use, if not the bundled ones.
    `cache` is a file to keep the result in, and to read its zones from as they are needed.
    `validate` finds further flaws in each zone.
    """
    path = Path(path).resolve()
    terms = terms or Tables()[term_table]
    request = (
        f"{dialect} {path} {crc32(repr([*map(list, map(terms.declared, SECTIONS))]).encode())}"
    )

    def parse() -> Reading:
        from mudserv.importers.parsing import parse_world  # noqa: PLC0415

        files = WorldFiles()
        reading = parse_world(path, dialect, terms, ImportLog(files, progress), validate)
        if cache and not reading.errors:
            return caching.save(cache, request, reading, files.stamps)
        return reading

    with _collector_paused():
        if cache is None:
            return parse()
        if reading := caching.load(cache, request):
            return reading
        _run_in_child(parse)
        if reading := caching.load(cache, request):
            return reading
        reading = parse()  # The world has errors, the cache cannot be written, or nothing forked.
        gc.collect()  # The readers leave huge cycles, and freeing one in play would be a pause.
        return reading


def _run_in_child(action: Callable[[], object]) -> None:
    """Parsing leaves the heap in shreds, which only the end of a process gives back.

    Does nothing where a fork is unsafe or fails.
    """
    if sys.platform != "linux" or threading.active_count() > 1:
        return
    with suppress(OSError):
        sys.stdout.flush()
        reading, writing = os.pipe()
        with open(reading, "rb") as until_orphaned, open(writing, "wb") as parents_end:
            if child := os.fork():
                os.waitpid(child, 0)
                return
            try:
                parents_end.close()
                threading.Thread(target=_exit_after, args=[until_orphaned.read]).start()
                action()
            finally:
                os._exit(0)


def _exit_after(wait: Callable[[], object]) -> None:
    """An orphan would keep the home's lock and the server's ports from the next start."""
    wait()
    os._exit(1)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes many objects and no garbage, so collecting meanwhile only doubles the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
