"""Reads and rewrites zone files, in a process of its own.

Parsing TOML is pure Python. In a thread it would hold the interpreter's lock, and the reactor
would wait 5 ms to get it back after every write to a socket.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import msgspec

from mudserv.building.files.messages import Cut, Errand, Filing, Outcome, Read, ReadResult, Write
from mudserv.building.files.patching import patched
from mudserv.building.files.pending_edits import settle
from mudserv.building.files.saving import saved_like
from mudserv.building.model.entries import WORLD, Part, amended
from mudserv.engine.content import toml_reading
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.checking import flaws_in
from mudserv.engine.content.files import WorldFiles, replace_file, stamp
from mudserv.engine.content.folder import FolderReader, unused, zone_paths
from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.toml_writing import encode, plain
from mudserv.engine.content.zone import Manifest, Zone

_ID = re.compile(r"""id["']?\s*=\s*\+?([0-9]+)""")


def serve(request: bytes) -> bytes:
    match msgspec.msgpack.decode(request, type=Errand):
        case Write() as write:
            others = dict(_suspects(write))
            return msgspec.msgpack.encode([_attempt(each, others) for each in write.filings])
        case Read(root):
            return msgspec.msgpack.encode(_read(Path(root)))
    raise AssertionError


def _read(root: Path) -> ReadResult:
    files = WorldFiles()
    reader = FolderReader(root, files)
    parts: dict[int, Part] = {}
    with files.one_file():
        source = reader.read()
        catalog = Catalog(source)
        parts = {**catalog.zones, WORLD: source.manifest}
        if not files.problems and not catalog.rooms:
            files.report(Place(str(root)), "the world has no rooms", "error")
        if not files.problems:
            for part in parts.values():
                for flaw in flaws_in(part, catalog, {}):
                    files.report(reader.locate(part, flaw.path), flaw.message)
    packed = {number: memoryview(msgspec.msgpack.encode(part)) for number, part in parts.items()}
    return ReadResult(
        packed, {zone: str(f) for zone, f in reader.zone_files.items()}, files.problems
    )


def _suspects(write: Write) -> Iterator[tuple[Path, Zone]]:
    """The files that may already have a number which is to be added."""
    edits = (edit for filing in write.filings for edit in filing.edits)
    added = {str(edit.address.id) for edit in edits if None in edit.bases}
    if not added:
        return
    files = WorldFiles()
    for path in zone_paths(Path(write.root), files):
        if str(path) in write.rivals or stamp(path)[1] > write.read_at * 1e9:
            with files.one_file():
                text = files.read(path)
                if not added.isdisjoint(_ID.findall(text.replace("_", ""))):  # Parsing is slow.
                    yield path, toml_reading.decode(text, Zone, str(path))


def _attempt(filing: Filing, others: dict[Path, Zone]) -> Outcome:
    try:
        return _write(filing, others)
    except Unreadable as failure:
        return Outcome(trouble=str(failure))
    except OSError as error:
        return Outcome(trouble=f"{filing.file}: {error.strerror}")


def _write(filing: Filing, others: dict[Path, Zone]) -> Outcome:
    name = Path(filing.file)
    path = name.resolve()
    seen = stamp(path)
    text, old = "", None
    if path.exists():
        text = WorldFiles().read(path)
        old = _decode(text, filing)
    elif filing.part == WORLD:
        old = Manifest()
    entries, clashes = settle(old, filing.edits, others.values())
    new = amended(old, entries)
    if new == old:
        return Outcome(clashes)
    if new is None:
        # What a builder wrote by hand is worth keeping: `undo` cannot bring back comments.
        name.rename(unused(name.with_name(f"{name.name}.deleted")))
    elif text:
        rewritten = _rewritten(filing, text, old, new)
        replace_file(path, saved_like(path.read_bytes(), text, rewritten), seen)
        if rewritten.count("\n") < text.count("\n"):
            return Outcome(clashes, cut=Cut(text, rewritten))
    else:
        _check_unfiled(filing.part, others)
        replace_file(path, encode(new).encode(), seen)
    return Outcome(clashes)


def _check_unfiled(zone_id: int, others: dict[Path, Zone]) -> None:
    """Two files for one zone would keep the server from starting."""
    for path, zone in others.items():
        if zone.id == zone_id:
            raise Unreadable(Place(str(path)), f"also holds zone {zone_id}, and needs a `reload`")


def _rewritten(filing: Filing, text: str, old: Part | None, new: Part) -> str:
    if (cut := filing.cut) and cut.after == text and _decode(cut.before, filing) == new:
        return cut.before
    rewritten = patched(text, plain(old), plain(new))
    if _decode(rewritten, filing) != new:
        raise Unreadable(Place(filing.file), "is laid out in a way that cannot be edited")
    return rewritten


def _decode(text: str, filing: Filing) -> Part:
    if filing.part == WORLD:
        return toml_reading.decode(text, Manifest, filing.file)
    zone = toml_reading.decode(text, Zone, filing.file)
    if zone.id != filing.part:
        raise Unreadable(Place(filing.file), f"holds zone {zone.id}, not zone {filing.part}")
    return zone


if __name__ == "__main__":
    os.nice(10)
    sys.stdout.buffer.write(serve(sys.stdin.buffer.read()))
