"""What follows the head of a record: exits, extra descriptions, applies, programs and the like."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from mudserv.engine.content.problems import Place
from mudserv.importers.merc.sections import Passage
from mudserv.importers.merc.values import FLAGS, NUMBER, QUOTED, STRING

UNREAD: Final = "unread"


class Entry(NamedTuple):
    kind: str
    place: Place
    values: tuple[str, ...]


_NUMBER: Final = rf"\s*+({NUMBER})"
_FLAGS: Final = rf"\s*+({FLAGS})"
_END: Final = r"[ \t]*+(?=\n|\Z)"
_WAY: Final = "(?:north|east|south|west|up|down)"
EXIT: Final = (
    rf"\s*+([0-9]{{1,3}}|{_WAY}[^~\n]*+){STRING}{STRING}(?:[^~\n]*+\n?[^~\n]*+~){{0,4}}?"
    rf"\s*+({FLAGS}\s++{NUMBER}\s++{NUMBER}(?:[ \t]++{FLAGS})*+)(?!~)"
)
DETAIL: Final = rf"(?=\s)\s*+([^~]{{0,400}}+)~{STRING}"
_PROGRAMS: Final = {
    "program file": rf">\s*+(?i:in_file_prog){STRING}",
    "program": rf">\s*+(\w++){STRING}{STRING}",
    "": rf"\|{_END}",
}
_USE: Final = rf"\s++'?([A-Za-z]\w++)'?{_NUMBER}[ \t]*+([^~\n]*+)\n?~"
_ENTRIES: Final = {
    "room": {
        "exit": f"D{EXIT}",
        "detail": f"E{DETAIL}",
        "": r"[Ss]\s*+(?=>|\Z)",
        "healing": rf"H{_NUMBER}(?=[ \t]*+(?:\n|M|\Z))",
        "mana rate": rf"M{_NUMBER}(?=[ \t]*+(?:\n|H|\Z))",
        "map": r"M((?:[ \t]++[0-9]++){3}[^\n]*+)",
        "clan": r"C[ \t]++([^~\n]*+)~",
        "owner": r"O[ \t]++([^~\n]*+)~",
        "program use": f"R{_USE}",
        "reset": r"R[ \t]++([A-Z](?:[ \t]++-?[0-9]++){2,}+[^\n]*+)",
    },
    "item": {
        "apply": rf"A{_NUMBER}{_NUMBER}",
        "detail": f"E{DETAIL}",
        "grant": rf"F\s++([AIRVS]){_NUMBER}{_NUMBER}{_FLAGS}",
        "program use": f"O{_USE}",
        "spells": rf"((?:[ \t]*+(?:{QUOTED}))++)",
    },
    "mob": {
        "removal": rf"F\s++([A-Za-z]\w++){_FLAGS}",
        "program use": f"M{_USE}",
    },
}
_PATTERNS: Final = {
    kind: [(name, re.compile(form, re.ASCII)) for name, form in (*own.items(), *_PROGRAMS.items())]
    for kind, own in _ENTRIES.items()
}
# Inside an entry that is not known, only a line that could hardly be text starts another.
_LIKELY_START = re.compile(
    r"\n[ \t]*+(?=[A-Z][ \t]*+(?:\n|\Z|[0-9])|[A-Z] \w+ -?[0-9A-Z]|> ?\w+_prog)"
)
_SPACE = re.compile(r"\s*+", re.ASCII)


def entries_in(kind: str, record: Passage, position: int) -> Iterator[Entry]:
    """Text that is no known entry is given as `UNREAD`, up to the next entry."""
    text, file, line, counted = record.text, record.place.file, record.place.line, 0
    while (position := _skip_space(text, position)) < len(text):
        line, counted = line + text.count("\n", counted, position), position
        for name, pattern in _PATTERNS[kind]:
            if found := pattern.match(text, position):
                position = found.end()
                if name:
                    yield Entry(name, Place(file, line), found.groups())
                break
        else:
            following = _LIKELY_START.search(text, position)
            position = following.start() if following else len(text)
            yield Entry(UNREAD, Place(file, line), (text[counted:position].rstrip(),))


def _skip_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    assert space is not None
    return space.end()
