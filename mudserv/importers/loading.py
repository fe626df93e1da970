"""Tells what kind of world a path holds, reads it and checks it."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.checking import Flaw, flaws_in
from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.zone import Manifest, WorldSource, Zone
from mudserv.importers import cache as caching
from mudserv.importers.circle import CircleImporter
from mudserv.importers.interface import Imported, IWorldImporter
from mudserv.importers.merc import MercImporter
from mudserv.importers.native import NativeImporter
from mudserv.importers.reading import Reading

Vet = Callable[[Zone], Iterable[Flaw]]

IMPORTERS: Final[tuple[IWorldImporter, ...]] = (NativeImporter(), CircleImporter(), MercImporter())
DIALECTS: Final = tuple(name for importer in IMPORTERS for name in importer.dialects)


def load_world(path: Path | str, dialect: str | None = None) -> WorldSource:
    """Any world, ours or another game's. Raises `WorldError` unless it can run."""
    return read_world(path, dialect).runnable()


def read_world(
    path: Path | str,
    dialect: str | None = None,
    *,
    cache: Path | None = None,
    vet: Vet | None = None,
) -> Reading:
    """As much of a world as can be read, and its problems.

    `cache` is a file to keep the result in. `vet` finds further flaws in each zone.
    """
    path = Path(path).resolve()
    request = f"{dialect} {path}"
    with _collector_paused():
        if cache and (reading := caching.recall(cache, request)):
            return reading
        files = WorldFiles()
        reading = _read(path, dialect, files, vet)
        if cache and not reading.errors:
            caching.remember(cache, request, reading, files.stamps)
        return reading


def _read(path: Path, dialect: str | None, files: WorldFiles, vet: Vet | None) -> Reading:
    with files.one_file():
        importer, root = _importer_for(path, dialect, files)
        imported = importer.read(root, dialect, files)
        # After an error, most references that dangle do so only because of it.
        if not any(problem.severity == "error" for problem in files.problems):
            _check(imported, root, files, vet)
        return Reading(
            source=imported.source,
            root=str(root),
            dialect=imported.dialect,
            format=imported.format,
            problems=tuple(sorted(files.problems, key=lambda found: (found.file, found.line))),
            zone_files={zone: str(file) for zone, file in imported.zone_files.items()},
        )
    nothing = WorldSource(manifest=Manifest(), zones=())
    return Reading(source=nothing, root=str(path), problems=tuple(files.problems))


def _importer_for(
    path: Path, dialect: str | None, files: WorldFiles
) -> tuple[IWorldImporter, Path]:
    place = Place(str(path))
    if dialect is not None and dialect not in DIALECTS:
        raise Unreadable(place, f"{dialect!r} is not a dialect: choose from {', '.join(DIALECTS)}")
    if not path.exists():
        raise Unreadable(place, "there is no such file or folder")
    for importer in IMPORTERS:
        if (dialect is None or dialect in importer.dialects) and (
            root := importer.find(path, files)
        ):
            return importer, root
    raise Unreadable(
        place,
        f"holds no {f'{dialect} ' if dialect else ''}world: expected world.toml (mudserv), "
        "world/wld/index (CircleMUD, tbaMUD), or area.lst or a .are file (Merc, Envy, ROM)",
    )


def _check(imported: Imported, root: Path, files: WorldFiles, vet: Vet | None) -> None:
    source = imported.source
    catalog = Catalog(source)
    if not catalog.rooms:
        files.report(Place(str(root)), "the world has no rooms", "error")
    parts: list[Zone | Manifest] = [source.manifest, *source.zones]
    for part in parts:
        further = vet(part) if vet and isinstance(part, Zone) else ()
        for flaw in (*flaws_in(part, catalog, {}), *further):
            files.report(imported.locate(part, flaw.path), flaw.message)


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
