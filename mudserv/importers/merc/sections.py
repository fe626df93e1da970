"""Cuts an area file into sections, and a section into records, before any of them is read.

The cuts depend only on the lines that start with `#`, so a damaged record cannot run on into
its neighbour.
"""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from mudserv.engine.content.problems import Place, Unreadable


class Passage(NamedTuple):
    """A stretch of a file."""

    text: str
    place: Place

    def place_at(self, position: int) -> Place:
        return Place(self.place.file, self.place.line + self.text.count("\n", 0, position))

    def lines(self) -> Iterator["Passage"]:
        """Those that are neither blank nor comments, without the spaces around them."""
        for number, line in enumerate(self.text.split("\n"), self.place.line):
            if (text := line.strip()) and text[0] not in "*;":
                yield Passage(text, Place(self.place.file, number))

    def failure(self, expected: str) -> Unreadable:
        found = self.text.strip().partition("\n")[0][:60]
        return Unreadable(self.place, f"expected {expected}, found {found!r}")


class Section(NamedTuple):
    name: str
    """In capitals. Empty for text that stands between two sections."""
    kind: str
    """One of the keys of `_KINDS`, or empty for a section that is not known."""
    body: Passage


_KINDS: Final = {
    kind: re.compile(names)
    for kind, names in {
        "area": r"AREA|(?!END)[A-Z]*AREADATA",
        "mob": r"(NEW_?)?MOB(ILES?|S|OLD|(ILE)?DATA)?(_?NEW|_?V?[0-9])?",
        "item": r"(NEW_?)?OBJ(ECTS?|S|OLD|(ECT)?DATA)?(_?NEW|_?V?[0-9])?",
        "room": r"(NEW_?)?ROOM(S|DATA)?(_?NEW|_?V?[0-9])?",
        "resets": r"(NEW_?)?RESETS(_?NEW|_?V?[0-9])?",
        "shops": r"SHOPS",
        "specials": r"SPECIALS",
        "programs": r"(MOB|MUD|OBJ|ROOM)PROGS",
        "helps": r"HELPS",
        "socials": r"SOCIALS",
        "setting": r"RECALL|AUTHOR|RANGES|RESETMSG|FLAGS|ECONOMY|CLIMATE|VERSION|CREDITS|NEIGHBOR"
        r"|SPELLLIMIT|REPAIRS",
        "mark": r"FUSSAREA|AFKAREA|END|ENDAREADATA",
    }.items()
}
_START: Final = r"^[ \t]*#"
_LAST: Final = r"\$(?![^\s~])"
_HEADING = re.compile(rf"{_START}([A-Za-z][\w-]*|{_LAST})|(?<=~)[ \t]*#([A-Z]{{4,}}|{_LAST})", re.M)
# A line of text may look like a heading, so a heading among records must be followed by the
# start of what it announces.
_AFTER_RECORDS = re.compile(
    rf"{_START}(?:(0)[ \t]*$(?=\s*(?:#[A-Za-z$\s]|\Z))|{_LAST}|(?:END|ENDAREA)[ \t]*$"
    r"|(?:MOBILE|MOB|OBJECT|OBJ|ROOM)[ \t]*\n(?=[ \t]*[A-Za-z]+[ \t]+[0-9])"
    r"|[A-Z_]{4,}[ \t]*\n(?=\s*#(?:Vnum )?[0-9])"
    r"|(?:RESETS|SHOPS|SPECIALS|HELPS)[ \t]*\n(?=\s*(?:[A-Z*]\s|-?[0-9])))",
    re.M,
)
_AFTER_LINES = re.compile(rf"{_START}(?:[A-Z_]{{3,}}+[0-9]?\b|{_LAST}|(0)[ \t]*$)", re.M)
_ENDS: Final = {
    **dict.fromkeys(("mob", "item", "room"), _AFTER_RECORDS),
    "helps": re.compile(
        r"(?:^|(?<=~))[ \t]*((?:-?[0-9]++\s*+){1,3}\$[^~\n]*~)|^#\$|(?<=~)\s*#[A-Z]{4,}[ \t]*$",
        re.M,
    ),
    "socials": re.compile(rf"{_START}(?:(0)\b|\$)", re.M),
}
_RECORD = re.compile(
    r"#(?:(?<![^\n]#)|(?<=\n[ \t]#)|(?<=[0-9][ \t]#)(?=[0-9]+[ \t]*$))"
    r"(?![0-9][ \t]++\S)(?:Vnum[ \t]+|[ \t]+(?=[0-9]+[ \t]*$))?([0-9]{1,9})(?!\S)",
    re.M,
)
"""It starts a line, or ends a line of numbers. One digit before a text is a GodWars colour."""
_KEYED_RECORD = re.compile(r"^(?=Vnum:?[ \t]+([0-9]{1,9})[ \t]*$)", re.M)
"""Starts a record in a section that has no `#` lines."""
_NOT_KEYED_ONLY = re.compile(rf"{_RECORD.pattern}|^#DOOR", re.M)
"""A door may have a `Vnum` line too."""
_STARTS_WITH_RECORD = re.compile(r"\s*#[1-9]")


def sections_in(text: str, file: str) -> Iterator[Section]:
    """Up to the `#$` that ends the file, which is the last, with the name `$`."""
    position, counted, line = 0, 0, 1

    def passage(start: int, end: int) -> Passage:
        nonlocal counted, line
        line, counted = line + text.count("\n", counted, start), start
        return Passage(text[start:end], Place(file, line))

    while position < len(text):
        heading = _HEADING.search(text, position)
        stray = text[position : heading.start() if heading else len(text)]
        if stray.strip():
            start = position + len(stray) - len(stray.lstrip())
            yield Section("", "", passage(start, position + len(stray)))
        if heading is None:
            return
        name = (heading[1] or heading[2]).upper()
        if name in ("$", "ENDAREA"):
            yield Section("$", "mark", passage(heading.end(), heading.end()))
            return
        kind = next((kind for kind, names in _KINDS.items() if names.fullmatch(name)), "")
        end, position = _end_of(kind, text, heading.end())
        yield Section(name, kind, passage(heading.end(), end))


def _end_of(kind: str, text: str, start: int) -> tuple[int, int]:
    """Where a section's body ends, and where the mark that closes it does."""
    usual = _AFTER_RECORDS if _STARTS_WITH_RECORD.match(text, start) else _AFTER_LINES
    found = _ENDS.get(kind, usual).search(text, start)
    if found is None:
        return len(text), len(text)
    return found.start(), found.end() if found[1] else found.start()


def records_in(body: Passage) -> Iterator[tuple[int | None, str, Passage]]:
    """Each record's number, its `#` line, and what follows. Text before the first has no number."""
    keyed_only = _KEYED_RECORD.match(body.text.lstrip()) and not _NOT_KEYED_ONLY.search(body.text)
    pieces = (_KEYED_RECORD if keyed_only else _RECORD).finditer(body.text)
    number, heading, start, line = None, "", 0, body.place.line
    for found in (*pieces, None):
        text = body.text[start : found.start() if found else None]
        if number or text.strip():
            yield number, heading, Passage(text, Place(body.place.file, line))
        if found:
            number, heading, start = int(found[1]), found[0], found.end()
            line += text.count("\n")
