"""Finds and reads the world that a home is to serve."""

import shlex
import shutil
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from mudserv.app.home import Home
from mudserv.app.problem import OperatorError
from mudserv.app.settings import Settings
from mudserv.app.startup.identity import Identity
from mudserv.engine.content.bundled import STARTER_WORLD
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.vocabulary import Terms
from mudserv.importers import DIALECTS, Reading, WorldError, read_world

T = TypeVar("T")


def open_world(
    home: Home, settings: Settings, terms: Terms, known: Identity | None
) -> tuple[Reading, Identity]:
    """Refuses any world but the one that the home has `known`."""
    path = home.path / settings.world if settings.world else home.world
    if not settings.world and not path.exists():
        # A home that belongs to some other world must not be left with a copy.
        if known is not None:
            _recognize(home, read_runnable(STARTER_WORLD), known)
        _copy_starter_world(path)
    reading = read_runnable(path, dialect_of(home, settings), home.world_cache, terms)
    return _with_start_room(reading, settings.start_room), _recognize(home, reading, known)


def dialect_of(home: Home, settings: Settings) -> str | None:
    """A built-in dialect's name, or else the path of a file, which is relative to the home."""
    name = settings.dialect
    return (name or None) if name in ("", *DIALECTS) else str(home.path / name)


def check_command(world: Path | str, dialect: str | None, program: str = "mudserv") -> str:
    option = f" --dialect {shlex.quote(dialect)}" if dialect else ""
    return f"{program} world check {shlex.quote(str(world))}{option}"


def show_progress(steps: Sequence[T], job: str) -> Iterable[T]:
    """On a terminal, once the job has taken a noticeable time."""
    from tqdm import tqdm  # noqa: PLC0415

    tqdm.monitor_interval = 0  # Its thread would last for ever, and keep a restart from forking.
    tqdm.set_lock(threading.RLock())  # From Python 3.14, its own lock starts a lasting process.
    return tqdm(steps, desc=job, leave=False, delay=0.3, disable=None)


def read_runnable(
    path: Path, dialect: str | None = None, cache: Path | None = None, terms: Terms | None = None
) -> Reading:
    reading = read_world(path, dialect, terms=terms, cache=cache, progress=show_progress)
    try:
        reading.runnable()
    except WorldError as error:
        raise OperatorError(error) from None
    return reading


def _recognize(home: Home, reading: Reading, known: Identity | None) -> Identity:
    identity = Identity.of(reading)
    if known is not None and not identity.continues(known):
        starter = Path(reading.root) == STARTER_WORLD
        raise OperatorError(
            f"{'the starter world' if starter else reading.root} is a different world from the one "
            f"in the home {home}, last read from {known.path}: name that with --world, or use "
            "another --home (or, if it really is the same, see `mudserv adopt --help`)"
        )
    return identity


def _copy_starter_world(target: Path) -> None:
    draft = target.with_name(f".{target.name}.new")
    shutil.rmtree(draft, ignore_errors=True)
    shutil.copytree(STARTER_WORLD, draft, copy_function=shutil.copyfile)
    draft.replace(target)


def _with_start_room(reading: Reading, room_id: int | None) -> Reading:
    source = reading.source
    if room_id is None:
        return reading
    if room_id not in Catalog(source).rooms:
        raise OperatorError(f"start_room is {room_id}, but {reading.root} has no such room")
    manifest = replace(source.manifest, start_room=room_id)
    return replace(reading, source=replace(source, manifest=manifest))
