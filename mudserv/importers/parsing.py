"""Tells what kind of world a path holds, reads it and checks it."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.checking import Flaw, flaws_in
from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.references import TABLES, dangling
from mudserv.engine.content.vocabulary import Terms
from mudserv.engine.content.zone import Manifest, WorldSource, Zone
from mudserv.importers.colors import stray_marks
from mudserv.importers.dialect import DialectChoice, as_document, choose_dialect
from mudserv.importers.interface import Imported, IWorldImporter
from mudserv.importers.log import ImportLog
from mudserv.importers.native import NativeImporter
from mudserv.importers.reading import Reading
from mudserv.importers.searching import refuse_packed

Validate = Callable[[Zone], Iterable[Flaw]]

_WESTERN: Final = {"cp1252", "latin_1"}
_ACCENTED_WORD = re.compile("[\xa1-\xff]{3}")
_MAIN_KINDS: Final = ("room", "mob", "item")
_SOURCE_CODE: Final = (".c", ".cc", ".cpp", ".h", ".hh", ".hpp")


def parse_world(
    path: Path, dialect: str | None, terms: Terms, log: ImportLog, validate: Validate | None
) -> Reading:
    files = log.files
    with files.one_file():
        native = dialect == NativeImporter.family
        choice = choose_dialect(None if native else dialect, files)
        importer, root = _importer_for(path, dialect if native else choice.family, files)
        imported = importer.read(root, choice, log)
        if any(terms.problems(imported.source)):
            imported = _held_to(terms, imported, log)
        # After an error, most references that dangle do so only because of it.
        if not any(problem.severity == "error" for problem in files.problems):
            _check(imported, root, choice, log, validate)
        return _reading(imported, root, log)
    nothing = WorldSource(manifest=Manifest(), zones=())
    return Reading(source=nothing, root=str(path), problems=tuple(files.problems), understood=0)


def _held_to(terms: Terms, imported: Imported, log: ImportLog) -> Imported:
    """A word that the rules lack is a slip in our own files. Another game's world does without."""
    source = imported.source
    kept: WorldSource = terms.pruned(source) if imported.dialect else source
    parts: list[Zone | Manifest] = [source.manifest, *source.zones]
    for part, left in zip(parts, (kept.manifest, *kept.zones), strict=True):
        needed = set(terms.undeclared(left))
        for field, term in terms.undeclared(part):
            place = imported.locate(part, field)
            if (field, term) in needed:
                log.files.report(place, terms.complaint(field, term), "error")
            else:
                log.note(place, f"{str(term)!r} has no effect under these rules")
    log.publish_notes()
    return replace(imported, source=kept)


def _reading(imported: Imported, root: Path, log: ImportLog) -> Reading:
    dialect, files = imported.dialect, log.files
    texts = (name for file, name in files.encodings.items() if not file.endswith(_SOURCE_CODE))
    return Reading(
        source=imported.source,
        root=str(root),
        dialect=dialect.base if dialect else NativeImporter.family,
        format=dialect.title if dialect else NativeImporter.family,
        dialect_document=as_document(dialect) if dialect else {},
        encodings=tuple(sorted({codecs.lookup(name).name for name in texts})),
        problems=tuple(sorted(files.problems, key=lambda found: (found.file, found.line))),
        omissions=tuple(log.omissions),
        unread=tuple(log.unread),
        assumptions=tuple(log.assumptions),
        understood=_share_understood(imported.source, log),
        zone_files={zone: str(file) for zone, file in imported.zone_files.items()},
        applies=log.applies,
    )


def _share_understood(source: WorldSource, log: ImportLog) -> float:
    loaded = {
        f"{kind} {proto.id}"
        for zone in source.zones
        for kind in _MAIN_KINDS
        for proto in getattr(zone, TABLES[kind])
    }
    total = len(loaded) + sum(omission.kind in _MAIN_KINDS for omission in log.omissions)
    return len(loaded - log.doubted) / max(total, 1)


def importers() -> Iterator[IWorldImporter]:
    """Each is loaded only when those before it have not known the world."""
    yield NativeImporter()
    from mudserv.importers.circle import CircleImporter  # noqa: PLC0415

    yield CircleImporter()
    from mudserv.importers.merc import MercImporter  # noqa: PLC0415

    yield MercImporter()


def _importer_for(path: Path, family: str | None, files: WorldFiles) -> tuple[IWorldImporter, Path]:
    place = Place(str(path))
    if not path.exists():
        raise Unreadable(place, "there is no such file or folder")
    for importer in importers():
        if family in (None, importer.family) and (root := importer.find(path, files)):
            return importer, root
    for importer in importers() if family else ():
        if importer.find(path, files):
            held = f"holds a world of the {importer.family} family"
            raise Unreadable(place, f"{held}, but the dialect is of the {family} family")
    refuse_packed(path, files)
    raise Unreadable(
        place,
        "holds no world: expected world.toml (mudserv), "
        "world/wld/index (CircleMUD, tbaMUD), tinyworld.wld (DikuMUD), "
        "or area.lst or a .are file (Merc, ROM, SMAUG)",
    )


def _check(
    imported: Imported, root: Path, choice: DialectChoice, log: ImportLog, validate: Validate | None
) -> None:
    source, files = imported.source, log.files
    catalog = Catalog(source)
    if not catalog.rooms:
        files.report(Place(str(root)), "the world has no rooms", "error")
        return
    _check_start_room(choice, catalog, files)
    if _seems_in_another_script(catalog, files):
        log.assume(
            "the text is in a Western code page, but it does not look so: "
            'name its own in a dialect file, such as encoding = "koi8-r"'
        )
    protos = (*catalog.rooms.values(), *catalog.mobs.values(), *catalog.items.values())
    names = [proto.name for proto in protos] if imported.dialect else []
    for mark, count in stray_marks(names).items():
        log.assume(
            f"the {mark} in {count:,} names is text, but it looks like a colour code: "
            "name it under [colors] in a dialect file"
        )
    # With a whole kind absent, one line names the cause of every reference that dangles.
    absent = {kind: 0 for kind in TABLES if imported.dialect and not catalog.known[kind]}
    parts: list[Zone | Manifest] = [source.manifest, *source.zones]
    for part in log.progress(parts, "Checking"):
        further = validate(part) if validate and isinstance(part, Zone) else ()
        flaws = [*flaws_in(part, catalog, {}), *further]
        explained = set()
        for reference in dangling(part, dict.fromkeys(absent, ())) if absent and flaws else ():
            explained.add(reference.path)
            absent[reference.kind] += 1
        for flaw in flaws:
            if flaw.path not in explained:
                files.report(imported.locate(part, flaw.path), flaw.message)
    for kind, count in absent.items():
        if count:
            cause = f"no file of {TABLES[kind]} was found or could be read"
            files.report(Place(str(root)), f"{cause}, so {count:,} references lead nowhere")


def _check_start_room(choice: DialectChoice, catalog: Catalog, files: WorldFiles) -> None:
    """Circle's family names one room, and Merc's a list of which the first that exists is taken."""
    for key in choice.layer.keys() & {"start_room", "start_rooms"}:
        stated = choice.layer[key] if key == "start_rooms" else [choice.layer[key]]
        if not any(number in catalog.rooms for number in stated):
            missing, start = " or ".join(map(str, stated)), catalog.manifest.start_room
            message = f"{key}: there is no room {missing}, so players start in room {start}"
            files.report(choice.place_of((key,)), message)


def _seems_in_another_script(catalog: Catalog, files: WorldFiles) -> bool:
    """No Western language has many names with three accented letters in a row."""
    if files.encoding or _WESTERN.isdisjoint(files.encodings.values()):
        return False
    garbled = [room for room in catalog.rooms.values() if _ACCENTED_WORD.search(room.name)]
    return len(garbled) * 10 > len(catalog.rooms)
