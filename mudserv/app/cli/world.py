"""Check, inspect, import or draw a world, or write down its dialect.

PATH is a folder of our zone files, or another game's top, lib, world or area folder, or one .are
file. Nothing under PATH is ever changed.
"""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, Final

import msgspec

from mudserv.app.home import Home, default_home
from mudserv.app.problem import OperatorError
from mudserv.app.startup.plugins import rules_of
from mudserv.app.startup.rules import Rules
from mudserv.app.startup.worlds import check_command, show_progress
from mudserv.engine.content import toml_writing
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.checking import Flaw
from mudserv.engine.content.folder import ZONES, Progress, save_text, save_world, unused
from mudserv.engine.content.prototypes import RoomProto
from mudserv.engine.content.references import TABLES
from mudserv.engine.content.zone import WorldSource, Zone
from mudserv.engine.text import markup, printable
from mudserv.engine.world.tables import term_table
from mudserv.game.magic.book import ExtraSpell, abilities_in
from mudserv.importers import DIALECTS, Reading, WorldError, read_world
from mudserv.importers.counts import count_entries
from mudserv.importers.merging import add_to_world
from mudserv.importers.report import dialect_text, every_problem, first_screen, unread_text
from mudserv.importers.validation import rule_flaws
from mudserv.importers.zone_map import zone_map
from mudserv.scripting import check_script

_TABLES: Final = TABLES | {"object": "items", "obj": "items"}
_UNREAD: Final = "unread.txt"


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    def action(name: str, about: str, handler: object) -> argparse.ArgumentParser:
        each = actions.add_parser(name, help=about, description=about)
        each.add_argument("path", type=Path, metavar="PATH")
        each.add_argument("--dialect", help=f"a dialect file, or one of {', '.join(DIALECTS)}")
        each.add_argument(
            "--home",
            type=Home,
            metavar="DIR",
            help="whose rules apply, if not those around the world",
        )
        each.set_defaults(handler=handler)
        return each

    check = action("check", "report what it holds and what is wrong; exits 0 if it can run", _check)
    show = action("show", "print one room, mob, object or other part", _show)
    show.add_argument("kind", choices=_TABLES)
    show.add_argument("number", type=int, metavar="VNUM")
    for each in (check, show):
        each.add_argument("--json", action="store_true", help="print JSON")
    check.add_argument("--all", action="store_true", help="list the problems, and the notes too")
    dialect = action("dialect", "write the dialect that was inferred, for you to correct", _dialect)
    convert = action("import", "write it as our zone files, or add it to the world in DIR", _import)
    convert.add_argument("folder", type=Path, metavar="DIR")
    convert.add_argument("--again", action="store_true", help="add it although DIR already has it")
    draw = action("map", "draw a zone as SVG", _map)
    draw.add_argument("zone", metavar="ZONE", help="its number, or part of its name")
    for each in (dialect, draw):
        each.add_argument(
            "-o", "--output", type=Path, metavar="FILE", help="instead of printing it"
        )


def run(arguments: argparse.Namespace) -> int | None:
    try:
        status: int | None = arguments.handler(arguments)
    except WorldError as error:
        raise OperatorError(error) from None
    return status


def _read(arguments: argparse.Namespace) -> Reading:
    terms = _rules(arguments).tables[term_table]
    return read_world(arguments.path, arguments.dialect, terms=terms, progress=show_progress)


def _source(arguments: argparse.Namespace) -> WorldSource:
    return _read(arguments).runnable()


def _check(arguments: argparse.Namespace) -> int:
    rules = _rules(arguments)
    reading = read_world(
        arguments.path,
        arguments.dialect,
        terms=rules.tables[term_table],
        validate=partial(_flaws, rules),
        progress=show_progress,
    )
    counts = count_entries(reading.source)
    if arguments.json:
        report = {
            "format": reading.format,
            "dialect": reading.dialect,
            "start_room": reading.source.manifest.start_room,
            "counts": counts,
            "encodings": reading.encodings,
            "understood": reading.understood,
            "assumptions": reading.assumptions,
            "left_out": msgspec.to_builtins(reading.omissions),
            "problems": msgspec.to_builtins(reading.problems),
        }
        print(json.dumps(report, indent=2))
    else:
        _print_report(reading, counts, in_full=arguments.all)
    return 1 if reading.errors else 0


def _home_around(world: Path) -> Home:
    """Code that came with a downloaded world must never run, so only the usual home is trusted."""
    folder = world.resolve().parent
    home = Home(folder, trusted=folder == Home(default_home()).path.resolve())
    if not home.trusted and any(home.plugins.glob("*.py")):
        print(f"The plugins in {home} are not run unless --home names it.", file=sys.stderr)
    return home


def _rules(arguments: argparse.Namespace) -> Rules:
    return rules_of(arguments.home or _home_around(arguments.path))


def _flaws(rules: Rules, zone: Zone) -> Iterator[Flaw]:
    yield from rule_flaws(zone, rules.rulebook, rules.tables)
    terms = rules.tables[term_table]
    abilities = abilities_in(rules.tables, rules.rulebook.all(ExtraSpell)).values()
    for index, trigger in enumerate(zone.triggers):
        for line, message in check_script(trigger, None, terms, abilities):
            where = f", line {line} of its script" if line else ""
            yield Flaw(("triggers", index, "script"), f"trigger {trigger.id}{where}: {message}")


def _print_report(reading: Reading, counts: dict[str, int], *, in_full: bool) -> None:
    lines = list(first_screen(reading, counts))
    if in_full:
        lines = [*every_problem(reading), *[""] * bool(reading.problems), *lines]
    elif reading.problems:
        lines += ["", "Add --all to list the problems, or --json for every one."]
    for line in lines:
        print(printable(line.replace(f"{os.getcwd()}{os.sep}", "")))


def _dialect(arguments: argparse.Namespace) -> None:
    reading, output = _read(arguments), arguments.output
    if not reading.dialect_document:
        reading.runnable()
        raise OperatorError(f"{reading.root} holds mudserv's own zone files, which have no dialect")
    text = dialect_text(reading)
    if output is None:
        print(text, end="")
    elif output.exists():  # It may hold an operator's corrections.
        raise OperatorError(f"{output} exists, and is left as it is")
    else:
        output.write_text(text, encoding="utf-8")


def _show(arguments: argparse.Namespace) -> None:
    catalog = Catalog(_source(arguments))
    entry = getattr(catalog, _TABLES[arguments.kind]).get(arguments.number)
    if entry is None:
        raise OperatorError(f"{arguments.path} has no {arguments.kind} {arguments.number}")
    if arguments.json:
        print(json.dumps(_facts(entry, catalog), indent=2))
    else:
        print(*map(printable, toml_writing.encode(entry).split("\n")[1:-1]), sep="\n")


def _facts(entry: Any, catalog: Catalog) -> dict[str, Any]:
    """Every field, with those that other games also have under the names that they use."""
    facts = {"vnum": entry.id, **msgspec.structs.asdict(entry)}
    if "name" in facts:
        facts["name"] = markup.strip(entry.name)
    if "keywords" in facts:
        facts["short_description"] = facts["name"]
    if "kind" in facts:
        facts["type"] = entry.kind
    if isinstance(entry, RoomProto):
        facts["exit_details"] = entry.exits
        facts["exits"] = {
            name: way.to if way.to in catalog.rooms else None for name, way in entry.exits.items()
        }
    plain: dict[str, Any] = msgspec.to_builtins(facts, order="deterministic")
    return plain


def _import(arguments: argparse.Namespace) -> None:
    reading, target = _read(arguments), arguments.folder
    source = reading.runnable()
    progress = partial(show_progress, job="Writing")
    if _is_vacant(target):
        save_world(source, target, progress)
        written = f"{len(source.zones):,} zone{'s' * (len(source.zones) > 1)}"
        print(f"Wrote {written} from {reading.format} to {target}.")
    else:
        _add(reading, target, progress, again=arguments.again)
    if reading.left_out:
        print(f"Left out, as unreadable: {reading.left_out}.")
    if unread := unread_text(reading):
        kept = unused(target / _UNREAD)
        save_text(unread, kept)
        print(f"The text that was not read is in {kept}.")
    if reading.problems:
        check = check_command(arguments.path, arguments.dialect)
        print(f"To list what was noticed on the way: {check}")


def _add(reading: Reading, target: Path, progress: Progress, *, again: bool) -> None:
    world = read_world(target, terms=rules_of(_home_around(target)).tables[term_table])
    if not world.editable or not Path(world.root).is_dir():
        raise OperatorError(f"{target} is neither empty nor a world of mudserv zone files")
    if world.root == reading.root:
        raise OperatorError(f"{target} cannot be added to itself")
    held = {(zone.id, zone.name) for zone in world.runnable().zones}
    if not again and all((zone.id, zone.name) in held for zone in reading.source.zones):
        raise OperatorError(
            f"{target} already has these zones: name a new folder, or add copies with --again"
        )
    zones, moved = add_to_world(reading.source, world.source, Path(world.root), progress)
    for zone in zones:
        print(printable(f"Added zone {zone.id}, {markup.strip(zone.name)}."))
    if moved.offset:
        print(f"Some of its numbers were taken, so all were raised by {moved.offset}.")
    for doubt in moved.doubts:
        print(printable(f"This may still name an old number: {doubt}"))
    print("No exit leads there until you add one.")


def _is_vacant(folder: Path) -> bool:
    entries = folder.iterdir() if folder.exists() else ()
    return all(e.name[0] == "." or (e.name == ZONES and _is_vacant(e)) for e in entries)


def _map(arguments: argparse.Namespace) -> None:
    drawing = zone_map(
        _zone_called(arguments.zone, _source(arguments)), _rules(arguments).tables[term_table]
    )
    if arguments.output:
        arguments.output.write_text(drawing, encoding="utf-8")
    else:
        print(drawing.encode("ascii", "xmlcharrefreplace").decode(), end="")


def _zone_called(wanted: str, source: WorldSource) -> Zone:
    names = {zone.id: markup.strip(zone.name) for zone in source.zones}
    exact = [z for z in source.zones if wanted.lower() in (str(z.id), names[z.id].lower())]
    found = exact or [zone for zone in source.zones if wanted.lower() in names[zone.id].lower()]
    if len(found) == 1:
        return found[0]
    listed = "; ".join(f"{zone.id} {names[zone.id]}" for zone in (found or source.zones)[:60])
    raise OperatorError(f"{'more than one' if found else 'no'} zone is called {wanted!r}: {listed}")
