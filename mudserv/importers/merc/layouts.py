"""A layout names the fields at the head of a record, in order.

A name that ends in `~` is a string, and any other is one word. `_` is a field that is never
used. A name that starts with `?` is one that nothing is known about. Names that commas join
are the rest of one line, which may lack the later ones.
"""

import re
from collections import Counter
from functools import lru_cache
from typing import Final

from mudserv.importers.merc import values

Layout = tuple[str, ...]

MAX_FIELDS: Final = 200

_SETS: Final = "act affects shields offences defences immune resist vulnerable extra wear flags"
SETS: Final = frozenset(_SETS.split())
"""The fields that hold flags."""
_PATTERNS: Final = {
    name: pattern
    for pattern, names in {
        values.NUMBER: "alignment group level hitroll damroll gold experience weight cost armor "
        "armor1 armor2 armor3 armor4 attacks",
        rf"{values.FLAGS}|\[[\w ]*+\]": f"{_SETS} form parts",
        values.DICE: "health mana damage dice",
        rf"{values.NUMBER}|[a-z_]{{3,}}": "sector",
        "[A-Za-z]": "letter condition",
    }.items()
    for name in names.split()
}
# A capital letter that has a line to itself starts an entry.
_NOT_AN_ENTRY: Final = r"(?!(?<=\n)[A-Z][0-9]?[ \t]*\n)"
_LINE_END: Final = r"(?=[ \t]*+(?:\n|\Z))"
_LAST_IN_CORE: Final = ("sex", "weight", "sector")
_ANY_WORD: Final = rf"{values.QUOTED}|[^\s~>|][^\s~]*+"


def names_in(layout: Layout) -> list[str]:
    return [name.removesuffix("~") for field in layout for name in field.split(",")]


def read_head(layout: Layout, text: str) -> tuple[dict[str, str], int] | None:
    """The fields and where they end, if the text has this layout and no further numbers."""
    pattern, names = _compiled(layout)
    found = pattern.match(text)
    if found is None:
        return None
    fields = dict(zip(names, found.groups(), strict=True))
    if None in fields.values():
        fields = {name: token for name, token in fields.items() if token is not None}
    return fields, found.end()


@lru_cache(maxsize=256)
def _compiled(layout: Layout) -> tuple[re.Pattern[str], list[str]]:
    # Only from the last field that every game has could a longer layout run on into the entries.
    core = max((index for index, field in enumerate(layout) if field in _LAST_IN_CORE), default=0)
    parts = (
        _line_after(layout[i - 1], field)
        if "," in field
        else _pattern_of(field, _NOT_AN_ENTRY * (i >= core))
        for i, field in enumerate(layout)
    )
    pattern = "".join(parts) + r"(?!\s*+[-+]?[0-9])"
    return re.compile(pattern, re.ASCII), distinct_names(layout)


def _line_after(previous: str, fields: str) -> str:
    """Only flags, which `sscanf` cannot read, share a line with it. That tells versions apart."""
    start = "" if previous in SETS or "flag" in previous else _LINE_END
    later = r"(?:[ \t]++([^\s~]++))?+" * fields.count(",")
    return rf"{start}\s*+((?=[-0-9])[^\s~]++){later}(?:[ \t]++0)*+{_LINE_END}"


def _pattern_of(field: str, guard: str) -> str:
    if field.endswith("~"):
        if field[:-1] in SETS:  # The tilde stays, to tell names from ROM's letters.
            return r"\s*+([^~\n]*+~)"
        return r"\s*+([^~\n]*+)~" if field.startswith("value") else values.STRING
    return rf"\s*+{guard}((?>{_PATTERNS.get(field, _ANY_WORD)}))(?![^\s])"


def distinct_names(layout: Layout) -> list[str]:
    """A name that comes again is numbered, so that each field has a key of its own."""
    seen: Counter[str] = Counter()
    names = []
    for name in names_in(layout):
        seen[name] += 1
        names.append(name if seen[name] == 1 or name == "_" else f"{name} {seen[name]}")
    return names
