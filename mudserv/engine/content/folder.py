"""A world in our own format: `world.toml`, and one file for each zone in `zones/`."""

import os
import re
import tempfile
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Final

from mudserv.engine.content import toml_reading, toml_writing
from mudserv.engine.content.files import WorldFiles, replace_file
from mudserv.engine.content.problems import Place
from mudserv.engine.content.references import TABLES, FieldPath
from mudserv.engine.content.toml_lines import TomlLines
from mudserv.engine.content.zone import Manifest, WorldSource, Zone
from mudserv.engine.text import markup

MANIFEST: Final = "world.toml"
ZONES: Final = "zones"

Progress = Callable[[Sequence[Zone]], Iterable[Zone]]


class FolderReader:
    def __init__(self, root: Path, files: WorldFiles) -> None:
        """`root` is a world's folder, or one zone file."""
        self._root = root
        self._files = files
        self._lines: dict[Path, TomlLines] = {}
        self._manifest_file = files.find(root, MANIFEST)
        self.zone_files: dict[int, Path] = {}

    def read(self) -> WorldSource:
        manifest = Manifest()
        if path := self._manifest_file:
            with self._files.one_file():
                manifest = toml_reading.decode(self._files.read(path), Manifest, str(path))
        zones = []
        owners: dict[tuple[str, int], tuple[Path, FieldPath]] = {}
        for path in zone_paths(self._root, self._files):
            with self._files.one_file():
                zone = toml_reading.decode(self._files.read(path), Zone, str(path))
                self._claim_ids(zone, path, owners)
                if self.zone_files.setdefault(zone.id, path) == path:
                    zones.append(zone)
        return WorldSource(manifest=manifest, zones=tuple(sorted(zones, key=lambda zone: zone.id)))

    def locate(self, part: Zone | Manifest, path: FieldPath) -> Place:
        file = self.zone_files[part.id] if isinstance(part, Zone) else self._manifest_file
        return self._place(file, path) if file else Place(str(self._root))

    def _claim_ids(
        self, zone: Zone, file: Path, owners: dict[tuple[str, int], tuple[Path, FieldPath]]
    ) -> None:
        claims: list[tuple[str, int, FieldPath]] = [("zone", zone.id, ("id",))]
        for kind, table in TABLES.items():
            entries = enumerate(getattr(zone, table))
            claims += [(kind, entry.id, (table, index, "id")) for index, entry in entries]
        for kind, number, path in claims:
            first = owners.setdefault((kind, number), (file, path))
            if first != (file, path):
                message = f"{kind} {number} is already defined at {self._place(*first)}"
                self._files.report(self._place(file, path), message, "error")

    def _place(self, file: Path, path: FieldPath) -> Place:
        if file not in self._lines:
            self._lines[file] = TomlLines(self._files.read(file))
        return Place(str(file), self._lines[file].line_of(path))


def zone_paths(root: Path, files: WorldFiles) -> list[Path]:
    if root.is_file():
        return [root]
    # Editors and macOS leave hidden files beside the real ones.
    return [
        path
        for name, path in files.listing(_zones_folder(root, files)).items()
        if name.lower().endswith(".toml") and not name.startswith(".")
    ]


def _zones_folder(root: Path, files: WorldFiles) -> Path:
    """One of ours beside a `Zones` would hide it."""
    return files.find(root, ZONES) or root / ZONES


def zone_file(root: Path, zone: Zone) -> Path:
    """Where a new zone goes."""
    words = re.findall(r"[a-z0-9]+", markup.strip(zone.name).lower().replace("'", ""))
    return _zones_folder(root, WorldFiles()) / f"{'-'.join([str(zone.id), *words])[:60]}.toml"


def unused(path: Path) -> Path:
    """`path`, with a number in it if there is such a file."""
    others = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in chain([path], others) if not os.path.lexists(each))


def save(part: Zone | Manifest, path: Path) -> None:
    """Comments in the old file are lost."""
    save_text(toml_writing.encode(part), path)


def save_text(text: str, path: Path) -> None:
    """Replace the file whole or not at all."""
    replace_file(path, text.encode())


def save_zones(zones: Sequence[Zone], root: Path, progress: Progress) -> None:
    """None appears until all are written, so an interrupted import leaves nothing behind."""
    _zones_folder(root, WorldFiles()).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".import-", dir=root) as drafts:
        for zone in progress(zones):
            save(zone, zone_file(Path(drafts), zone))
        for zone in zones:
            zone_file(Path(drafts), zone).rename(unused(zone_file(root, zone)))


def save_world(source: WorldSource, root: Path, progress: Progress = iter) -> None:
    save_zones(source.zones, root, progress)
    save(source.manifest, root / MANIFEST)
