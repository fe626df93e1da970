"""Merc's MOBprograms, which some forks of Circle put after a mob or in a file that it names."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.terms import Language, Owner
from mudserv.engine.content.zone import Trigger
from mudserv.importers.circle.folder import WorldFolder
from mudserv.importers.circle.lines import Lines
from mudserv.importers.mobprogs import trigger_fields
from mudserv.importers.records import SourceRecord

_HEADING = re.compile(r">\s*(\w++)\s*+([^~]*)~\s*")
_IN_FILE: Final = "in_file_prog"
_FOLDERS: Final = ("world/prg", "world/prog", "prog", "progs", "mobprog", "mobprogs", "MOBProgs")


class Program(NamedTuple):
    word: str
    argument: str
    script: str
    place: Place


def read_programs(lines: Lines) -> list[Program]:
    """Those that follow, up to a `|`. It stops before one that cannot be read."""
    programs = []
    while found := _HEADING.fullmatch(lines.within()):
        start = lines.taken
        lines.skip()
        place = lines.place
        try:
            script = "" if found[1].lower() == _IN_FILE else lines.text("a program")
        except Unreadable:
            lines.taken = start
            break
        programs.append(Program(found[1].lower(), found[2], script, place))
    if programs and lines.within() == "|":
        lines.skip()
    return programs


def as_triggers(
    programs: list[Program], lines: Lines, folder: WorldFolder, record: SourceRecord
) -> Iterator[tuple[Trigger, Place]]:
    """Each still needs its number."""
    context = lines.context
    for written in programs:
        included = _in_file(written, lines, folder, record) if written.word == _IN_FILE else None
        for word, argument, script, record.place in [written] if included is None else included:
            fields = trigger_fields(
                record,
                Owner.MOB,
                word,
                argument.removeprefix("p "),
                phrase=argument.startswith("p "),
                directions=context.dialect.table("directions"),
            )
            trigger = Trigger(
                id=0,
                name=f"program of {record.subject}",
                owner=Owner.MOB,
                language=Language.MERC_MOBPROG,
                script=context.colors.markup(script),
                **fields,
            )
            yield trigger, record.place


def _in_file(
    mention: Program, lines: Lines, folder: WorldFolder, record: SourceRecord
) -> list[Program]:
    name, record.place = mention.argument.strip(), mention.place
    texts = [] if ".." in name else folder.text_beside(*(f"{each}/{name}" for each in _FOLDERS))
    if not texts:
        record.unread(f"the missing file of programs {name!r}", name)
        return []
    file = Lines(texts[0], lines.context)
    programs = read_programs(file)
    if rest := file.within():
        record.unread(f"the rest of {name!r}", rest)
    return programs
