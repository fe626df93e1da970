"""Reads and rewrites zone files, in a process of its own.

Parsing TOML is pure Python. In a thread it would hold the interpreter's lock, and the reactor
would wait 5 ms to get it back after every write to a socket.
"""

import os
import shutil
import sys
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Final

import msgspec

from mudserv.building.entries import WORLD, Part, amended
from mudserv.building.errands import Cut, Errand, Filing, Outcome, Read, Reading, Write
from mudserv.building.patching import patched
from mudserv.building.unwritten import settle
from mudserv.content import toml_reading
from mudserv.content.catalog import Catalog
from mudserv.content.checking import flaws_in
from mudserv.content.files import WorldFiles, stamp
from mudserv.content.folder import ZONES, FolderReader
from mudserv.content.problems import Place, Unreadable
from mudserv.content.toml_writing import encode, plain
from mudserv.content.zone import Manifest, Zone

_CODECS: Final = ("utf-8", "utf-16-le", "utf-16-be", "cp1252", "latin-1")
_BOM: Final = "\ufeff"


def serve(request: bytes) -> bytes:
    match msgspec.msgpack.decode(request, type=Errand):
        case Write(filings, root, read_at):
            adding = any(None in edit.bases for filing in filings for edit in filing.edits)
            others = list(_zones_changed(Path(root), read_at)) if adding else []
            return msgspec.msgpack.encode([_attempt(filing, others) for filing in filings])
        case Read(root):
            return msgspec.msgpack.encode(_read(Path(root)))
    raise AssertionError


def _read(root: Path) -> Reading:
    files = WorldFiles()
    reader = FolderReader(root, files)
    parts: dict[int, Part] = {}
    with files.one_file():
        source = reader.read()
        catalog = Catalog(source)
        parts = {**catalog.zones, WORLD: source.manifest}
        if not files.problems and not catalog.rooms:
            files.report(Place(str(root)), "the world has no rooms", "error")
        for part in () if files.problems else parts.values():
            for flaw in flaws_in(part, catalog, {}):
                files.report(reader.locate(part, flaw.path), flaw.message)
    packed = {part_id: msgspec.msgpack.encode(part) for part_id, part in parts.items()}
    return Reading(packed, {zone: str(f) for zone, f in reader.zone_files.items()}, files.problems)


def _zones_changed(root: Path, since: float) -> Iterator[Zone]:
    files = WorldFiles()
    for path in files.listing(files.find(root, ZONES) or root / ZONES).values():
        if path.suffix.lower() == ".toml" and stamp(path)[1] > since * 1e9:
            with files.one_file():
                yield toml_reading.decode(files.read(path), Zone, str(path))


def _attempt(filing: Filing, others: list[Zone]) -> Outcome:
    try:
        return _write(filing, Path(filing.file).resolve(), others)
    except Unreadable as failure:
        return Outcome(trouble=str(failure))
    except OSError as error:
        return Outcome(trouble=f"{filing.file}: {error.strerror}")


def _write(filing: Filing, path: Path, others: list[Zone]) -> Outcome:
    seen = stamp(path)
    text, old = "", None
    if path.exists():
        text = WorldFiles().read(path)
        old = _decode(text, filing)
    elif filing.part == WORLD:
        old = Manifest()
    entries, clashes = settle(old, filing.edits, others)
    new = amended(old, entries)
    if new == old:
        return Outcome(clashes)
    if new is None:
        # What a builder wrote by hand is worth keeping: `undo` cannot bring back comments.
        path.replace(path.with_name(f"{path.name}.deleted"))
    elif text:
        rewritten = _rewritten(filing, text, old, new)
        _replace(path, _saved_like(path.read_bytes(), text, rewritten), seen)
        if rewritten.count("\n") < text.count("\n"):
            return Outcome(clashes, cut=Cut(text, rewritten))
    else:
        _replace(path, encode(new).encode(), seen)
    return Outcome(clashes)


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


def _saved_like(original: bytes, text: str, rewritten: str) -> bytes:
    """With the encoding, byte-order mark and line ends that turn `text` into `original`."""
    for codec in _CODECS:
        raw = original.decode(codec, errors="replace")
        if raw.removeprefix(_BOM).split() == text.split():
            saved = _with_line_ends(raw.removeprefix(_BOM), text, rewritten)
            try:
                return (_BOM * raw.startswith(_BOM) + saved).encode(codec)
            except UnicodeEncodeError:
                return saved.encode()
    return rewritten.encode()


def _with_line_ends(raw: str, text: str, rewritten: str) -> str:
    """Each line that is kept ends as it did, and a new one as most do."""
    if "\n" not in raw:
        return rewritten.replace("\n", "\r")
    usual = "\r" if 2 * raw.count("\r") > raw.count("\n") else ""
    kept, new = raw.split("\n"), rewritten.split("\n")
    lines = [*(line + usual for line in new[:-1]), new[-1]]
    for old_at, new_at, size in SequenceMatcher(None, text.split("\n"), new).get_matching_blocks():
        size = min(size, len(kept) - 1 - old_at, len(new) - 1 - new_at)
        for offset in range(size):
            lines[new_at + offset] = kept[old_at + offset]
    return "\n".join(lines)


def _replace(path: Path, data: bytes, seen: tuple[int, int]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # The clerk of a server that was killed may still be at work on a draft of its own.
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        if stamp(path) != seen:
            raise Unreadable(Place(str(path)), "was changed while it was being rewritten")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


if __name__ == "__main__":
    os.nice(10)
    sys.stdout.buffer.write(serve(sys.stdin.buffer.read()))
