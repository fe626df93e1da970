"""What a fork's code does to its world as it loads it, beyond what the area files say."""

import re
from collections.abc import Iterator
from typing import Final

from mudserv.importers.log import ImportLog
from mudserv.importers.meanings import meaning
from mudserv.importers.records import Inert
from mudserv.importers.source_tables import GameSource

_HEAD = re.compile(r"^(?:\w[\w :*\n]{0,60}?)??\b(\w{1,60}+)\s*+\([^;{}]{0,200}+\{", re.M)
_END = re.compile(r"^\}", re.M)
_LOADING = re.compile(r"(?i)(?:new_)?load_\w{0,8}?(?:mob|obj|room)\w*|create_(?:mobile|object)")
_COMMENT = re.compile(r"//[^\n]*+|/\*.*?(?:\*/|\Z)", re.S)
_CHANGE = re.compile(
    r"(?:(?:SET|REMOVE)_BIT\s*+\(\s*+\w++->(\w++)\s*+,|->(\w++)\s*+\|?=)([A-Z_|()\s]++)"
)
_FLAG = re.compile(r"(?<![A-Z])[A-Z]++_(\w++)")
_CALL = re.compile(r"\b(\w++)\s*+\(\s*+\w*Index\s*+\)\s*+;")
"""Of a function that is handed the prototype."""
_SETS: Final = {
    "act": ("mob_flags", "mobs"),
    "affected_by": ("affects", "mobs"),
    "extra_flags": ("item_flags", "items"),
    "wear_flags": ("wear_flags", "items"),
    "room_flags": ("room_flags", "rooms"),
}


def functions_in(source: GameSource) -> Iterator[tuple[str, str]]:
    """The name and text of each function. It ends at the first brace that starts a line."""
    for text in source.code:
        position = 0
        while (head := _HEAD.search(text, position)) and (end := _END.search(text, head.end())):
            position = end.end()
            yield head[1], text[head.start() : position]


def tell_unfollowed_rules(source: GameSource, log: ImportLog) -> None:
    functions = dict(functions_in(source))
    code = "".join(text for name, text in functions.items() if _LOADING.fullmatch(name))
    code += "".join(functions.get(name, "") for name in dict.fromkeys(_CALL.findall(code)))
    changed: dict[str, dict[str, None]] = {}
    for in_macro, assigned, flags in _CHANGE.findall(_COMMENT.sub("", code)):
        table, owners = _SETS.get(in_macro or assigned, ("", ""))
        for flag in _FLAG.findall(flags) if table else ():
            if not isinstance(meaning(table, flag) or Inert(flag), Inert):
                changed.setdefault(owners, {})[flag.lower()] = None
    deeds = [f"changes the flags of some {who} ({', '.join(changed[who])})" for who in changed]
    if "create_object" in _COMMENT.sub("", functions.get("create_mobile", "")):
        deeds.append("gives some mobs items")
    if deeds:
        log.assume(f"the area files are followed, though the source also {' and '.join(deeds)}")
