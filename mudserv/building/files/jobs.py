"""Reading and rewriting zone files. These jobs run in the file worker's process."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from mudserv.building.files.pending_edits import Clash, PendingEdit, merge_with_file
from mudserv.building.files.restoring import (
    DeletedText,
    deletion_between,
    is_undone,
    only_in,
    restored,
)
from mudserv.building.files.saving import saved_like
from mudserv.building.model.entries import LISTS, WORLD, Part, amended, differences, id_of
from mudserv.engine.content import toml_reading
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.checking import flaws_in
from mudserv.engine.content.files import WorldFiles, replace_file, stamp
from mudserv.engine.content.folder import FolderReader, unused, zone_paths
from mudserv.engine.content.problems import Place, Problem, Unreadable
from mudserv.engine.content.toml_lines import TomlLines
from mudserv.engine.content.toml_writing import encode, plain
from mudserv.engine.content.vocabulary import Terms
from mudserv.engine.content.zone import Manifest, Zone

_ID = re.compile(r"""id["']?\s*=\s*\+?([0-9]+)""")


class FileEdits(Struct):
    part: int
    file: str
    edits: list[PendingEdit]
    deletions: list[DeletedText]


class WriteResult(Struct):
    clashes: list[Clash] = []
    error: str = ""
    """Why nothing was written."""
    deletions: list[DeletedText] | None = None
    """What to remember in place of the batch's."""


class ReadResult(Struct):
    parts: dict[int, bytes]
    """Still packed, so that the reactor can take them one at a time."""
    zone_files: dict[int, str]
    problems: list[Problem]


def read_files(root: Path, terms: Terms) -> ReadResult:
    files = WorldFiles()
    reader = FolderReader(root, files)
    parts: dict[int, Part] = {}
    with files.one_file():
        source = reader.read()
        catalog = Catalog(source)
        parts = {**catalog.zones, WORLD: source.manifest}
        for part in parts.values():
            for path, problem in terms.problems(part):
                files.report(reader.locate(part, path), problem, "error")
        if not files.problems and not catalog.rooms:
            files.report(Place(str(root)), "the world has no rooms", "error")
        if not files.problems:
            for part in parts.values():
                for flaw in flaws_in(part, catalog, {}):
                    files.report(reader.locate(part, flaw.path), flaw.message)
    packed = {number: msgspec.msgpack.encode(part) for number, part in parts.items()}
    return ReadResult(
        packed, {zone: str(f) for zone, f in reader.zone_files.items()}, files.problems
    )


def write_files(
    batches: list[FileEdits], root: Path, read_at: float, conflicting: set[str], terms: Terms
) -> list[WriteResult]:
    """A number to be added may be in the `conflicting` files, or any changed since `read_at`."""
    added = {str(e.address.id) for batch in batches for e in batch.edits if None in e.bases}
    files, others = WorldFiles(), {}
    for path in zone_paths(root, files) if added else ():
        if str(path) in conflicting or stamp(path)[1] > read_at * 1e9:
            with files.one_file():
                text = files.read(path)
                if not added.isdisjoint(_ID.findall(text.replace("_", ""))):  # Parsing is slow.
                    others[path] = toml_reading.decode(text, Zone, str(path))
    return [_attempt(batch, others, terms) for batch in batches]


def _attempt(batch: FileEdits, others: dict[Path, Zone], terms: Terms) -> WriteResult:
    try:
        return _write(batch, others, terms)
    except Unreadable as failure:
        return WriteResult(error=str(failure))
    except OSError as error:
        return WriteResult(error=f"{batch.file}: {error.strerror}")


def _write(batch: FileEdits, others: dict[Path, Zone], terms: Terms) -> WriteResult:
    name = Path(batch.file)
    path = name.resolve()
    seen = stamp(path)
    file, old = None, None
    if path.exists():
        file = WorldFiles().decode(path)
        old = _decode(file.text, batch)
        for field, problem in terms.problems(old):
            raise Unreadable(Place(batch.file, TomlLines(file.text).line_of(field)), problem)
    elif batch.part == WORLD:
        old = Manifest()
    entries, clashes = merge_with_file(old, batch.edits, others.values())
    new = amended(old, entries)
    if new == old:
        return WriteResult(clashes)
    text, old, deletions = _undelete(batch, file.text if file else "", old, new)
    new = amended(old, {c.address: c.after for c in differences(old, new, batch.part)})
    rewritten = "" if new is None else _rewritten(batch, text, old, new)
    if new is None:
        name.rename(unused(name.with_name(f"{name.name}.deleted")))
    elif file is not None:
        replace_file(path, saved_like(file, rewritten), seen)
    else:
        _check_no_other_file(batch.part, others)
        replace_file(path, rewritten.encode(), seen)
    if rewritten.count("\n") < text.count("\n"):
        deletions = [*deletions, deletion_between(text, rewritten, only_in(old, new))]
    return WriteResult(clashes, deletions=None if deletions == batch.deletions else deletions)


def _undelete(
    batch: FileEdits, text: str, old: Part | None, new: Part | None
) -> tuple[str, Part | None, list[DeletedText]]:
    """The text with the lines that `new` brings back, what it holds, and the other deletions."""
    gained = only_in(new, old) if batch.deletions else Counter()
    others = list(batch.deletions)
    for deletion in reversed(batch.deletions):
        if is_undone(deletion, gained):
            with suppress(Unreadable):
                held = _decode(candidate := restored(text, deletion), batch)
                # What is new may only resemble what went, whose number is then another's.
                if _repeats(held) <= _repeats(old):
                    text, old, gained = candidate, held, only_in(new, held)
                    others.remove(deletion)
    return text, old, others


def _repeats(part: Part | None) -> int:
    """How many entries have the number or name of an earlier one."""
    lists = [getattr(part, name, ()) for name in LISTS.values()]
    return sum(len(entries) - len(set(map(id_of, entries))) for entries in lists)


def _check_no_other_file(zone_id: int, others: dict[Path, Zone]) -> None:
    """Two files for one zone would keep the server from starting."""
    for path, zone in others.items():
        if zone.id == zone_id:
            raise Unreadable(Place(str(path)), f"also holds zone {zone_id}, and needs a `reload`")


def _rewritten(batch: FileEdits, text: str, old: Part | None, new: Part) -> str:
    if not text:
        return encode(new)
    from mudserv.building.files.patching import patched  # noqa: PLC0415

    rewritten = patched(text, plain(old), plain(new))
    if _decode(rewritten, batch) != new:
        raise Unreadable(Place(batch.file), "is laid out in a way that cannot be edited")
    return rewritten


def _decode(text: str, batch: FileEdits) -> Part:
    if batch.part == WORLD:
        return toml_reading.decode(text, Manifest, batch.file)
    zone = toml_reading.decode(text, Zone, batch.file)
    if zone.id != batch.part:
        raise Unreadable(Place(batch.file), f"holds zone {zone.id}, not zone {batch.part}")
    return zone
