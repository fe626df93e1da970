"""A layout names the fields at the head of a record, in order.

A name that ends in `~` is a string, and any other is one word. `_` is a field that is never
used. A name that starts with `?` is one that nothing is known about.
"""

import re
from collections import Counter
from functools import lru_cache
from typing import Final

from mudserv.importers.merc import values

Layout = tuple[str, ...]

MAX_FIELDS: Final = 200

_SETS: Final = "act affects shields offences defences immune resist vulnerable form parts"
_PATTERNS: Final = {
    name: pattern
    for pattern, names in {
        values.NUMBER: "alignment group level hitroll damroll gold experience weight cost armor "
        "armor1 armor2 armor3 armor4 attacks",
        values.FLAGS: f"{_SETS} extra wear flags",
        values.DICE: "health mana damage",
        rf"{values.NUMBER}|[a-z_]{{3,}}": "sector",
        "[A-Za-z]": "letter condition",
    }.items()
    for name in names.split()
}
# A capital letter that has a line to itself starts an entry.
_NOT_AN_ENTRY: Final = r"(?!(?<=\n)[A-Z][0-9]?[ \t]*\n)"
_LAST_IN_CORE: Final = ("sex", "weight", "sector")
_ANY_WORD: Final = rf"{values.QUOTED}|[^\s~>|][^\s~]*+"


def name_of(field: str) -> str:
    return field.removesuffix("~")


def read_head(layout: Layout, text: str) -> tuple[dict[str, str], int] | None:
    """The fields and where they end, if the text has this layout and no further numbers."""
    pattern, names = _compiled(layout)
    found = pattern.match(text)
    return (dict(zip(names, found.groups(), strict=True)), found.end()) if found else None


@lru_cache(maxsize=256)
def _compiled(layout: Layout) -> tuple[re.Pattern[str], list[str]]:
    # Only from the last field that every game has could a longer layout run on into the entries.
    core = max((index for index, field in enumerate(layout) if field in _LAST_IN_CORE), default=0)
    parts = (_pattern_of(field, _NOT_AN_ENTRY * (i >= core)) for i, field in enumerate(layout))
    pattern = "".join(parts) + r"(?!\s*+[-+]?[0-9])"
    return re.compile(pattern, re.ASCII), distinct_names(layout)


def _pattern_of(field: str, guard: str) -> str:
    if field.endswith("~"):
        return r"\s*+([^~\n]*+)~" if field.startswith("value") else values.STRING
    return rf"\s*+{guard}((?>{_PATTERNS.get(field, _ANY_WORD)}))(?![^\s])"


def distinct_names(layout: Layout) -> list[str]:
    """A name that comes again is numbered, so that each field has a key of its own."""
    seen: Counter[str] = Counter()
    names = []
    for name in map(name_of, layout):
        seen[name] += 1
        names.append(name if seen[name] == 1 or name == "_" else f"{name} {seen[name]}")
    return names
