"""The titles that levels bring, which most games have in their source."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Final

from mudserv.importers.players.folder import CLASSES, OldFolder, class_numbered
from mudserv.importers.players.records import OldTitles

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|^[ \t]*//[^\n]*", re.S | re.M)
_TABLE = re.compile(r"\btitle_table\s*(?:\[[^\]]{0,40}\]\s*){3}=\s*\{")
_ROW = re.compile(r'\{\s*"([^"\n]*)"\s*,\s*"([^"\n]*)"\s*,?\s*\}|(\{)|(\}\s*;)')
_CASE = re.compile(
    r"\btitle_(?P<sex>male|female)\s*\([^()]*\)\s*\{|\bcase\s+CLASS_(?P<calling>\w+)\s*:|(?P<end>^\})"
    r'|\b(?:case\s+(?P<level>[0-9]{1,4})|default)\s*:\s*return\s*"(?P<title>[^"\n]*)"',
    re.M,
)
_CIRCLES_CLASSES: Final = dict(
    zip(("MAGIC_USER", "CLERIC", "THIEF", "WARRIOR"), CLASSES, strict=True)
)


def _source(folder: OldFolder, top: Path, name: str) -> str:
    with folder.one_file():
        if path := folder.find(top, f"src/{name}"):
            return _COMMENT.sub("", folder.text(path))
    return ""


def titles_of_merc(folder: OldFolder, top: Path) -> dict[str, OldTitles]:
    """`title_table` has a pair for each class and level, from level 0."""
    text = _source(folder, top, "const.c")
    if (table := _TABLE.search(text)) is None:
        return {}
    classes: list[OldTitles] = []
    for row in _ROW.finditer(text, table.end()):
        if row[4]:
            break
        if row[3]:
            classes.append({})
        elif classes:
            classes[-1][len(classes[-1])] = f"the {row[1]}", f"the {row[2]}"
    return {class_numbered(number): titles for number, titles in enumerate(classes)}


def titles_of_circle(folder: OldFolder, top: Path, mortal_levels: range) -> dict[str, OldTitles]:
    """`title_male` and `title_female` each switch on the class, and then on the level."""
    found: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
    sex = calling = ""
    for case in _CASE.finditer(_source(folder, top, "class.c")):
        if case["sex"] or case["end"]:
            sex, calling = case["sex"] or "", ""
        elif case["calling"]:
            calling = _CIRCLES_CLASSES.get(case["calling"], "")
        elif sex and calling:
            for level in [int(case["level"])] if case["level"] else mortal_levels:
                found[calling, sex].setdefault(level, case["title"])
    return {
        calling: {
            n: (his, found.get((calling, "female"), {}).get(n, his)) for n, his in own.items()
        }
        for (calling, sex), own in found.items()
        if sex == "male"
    }
