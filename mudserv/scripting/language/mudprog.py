"""What SMAUG's programs add to Merc's: more checks and commands, and owners that are not mobs.

Each is rewritten as DG here. The rest of a program is a MOBprogram, and `mobprog` rewrites that.
"""

import re
from collections.abc import Callable
from typing import Final

from mudserv.engine.content.terms import Direction
from mudserv.scripting.language.values import first_words, folded, number, source_line

_PLACES: Final = ("here", "room", "carry", "wear", "inv")
# As in `mobprog`: {who} is the subject, {what} the word after it, and {test} a comparison.
CHECKS: Final = {
    "isaffected": "%{who}.affect({what})%",
    "time": "%time.hour% {test}",
    "hps": "%{who}.hitp% {test}",
    "mana": "%{who}.mana% {test}",
    "cansee": "%{who}.canbeseen%",
    "iscarrying": "%{who}.has_item({what})%",
    "iswearing": "%{who}.wears({what})%",
    **{name: f"%{{who}}.{name}% {{test}}" for name in ("str", "int", "wis", "dex", "con", "cha")},
    # Nobody here is any of these, or belongs to any.
    **dict.fromkeys(("ispkill", "canpkill", "isdevoted", "ishelled", "ismobinvis"), "0"),
    **dict.fromkeys(("ismounted", "ismorphed", "isnuisance", "guild", "council", "deity"), "0"),
    "ismulti": "0",
    **dict.fromkeys(("favor", "doingquest"), "0 {test}"),
}
COUNTS: Final = {
    "mobinroom": "mobs room",
    "mobinarea": "mobs zone",
    "mobinworld": "mobs world",
    **{f"ovnum{place}": f"vnum {place}" for place in _PLACES},
    **{f"otype{place}": f"type {place}" for place in _PLACES},
}
"""Checks that count things near the owner, each with the argument of `count_near`."""

_SHORT_FORMS: Final = {
    "mea": "mpechoat",
    "mer": "mpechoaround",
    "mez": "mpzecho",
    "at": "mpat",
    "un": "unlock",
}
_NO_EFFECT: Final = frozenset(
    [
        "mpnothing",
        "mpdonothing",
        "mpinvis",
        "mplog",
        "mppkset",
        "mpapply",
        "mpapplyb",
        "mpdeposit",
        "mpwithdraw",
        "mpsound",
        "mpsoundat",
        "mpsoundaround",
        "mpmusic",
        "mpmusicat",
        "mpmusicaround",
    ]
)
"""They concern SMAUG's own bookkeeping, or sounds."""
_COLORS: Final = {
    "bla": "bright-black",
    "red": "red",
    "dgr": "green",
    "bro": "yellow",
    "dbl": "blue",
    "pur": "magenta",
    "cya": "cyan",
    "cha": "white",
    "dch": "bright-black",
    "ora": "bright-red",
    "gre": "bright-green",
    "yel": "bright-yellow",
    "blu": "bright-blue",
    "pin": "bright-magenta",
    "lbl": "bright-cyan",
    "whi": "bright-white",
}
_COLOR = re.compile(rf"(?i)(mp(?:e|asound|zecho)\w*+ (?:\S++ )??)[_*]({'|'.join(_COLORS)}) ")
SETTABLE: Final = {
    **{name: name for name in ("str", "int", "wis", "dex", "con", "cha", "hitroll", "damroll")},
    **{name: name for name in ("gold", "align", "thirst", "drunk")},
    "full": "hunger",
    "hp": "maxhitp",
    "mana": "maxmana",
    "move": "maxmove",
}
"""What `mpmset` may set, each with its field in DG."""
_DIRECTIONS: Final = tuple(Direction)
_LETHAL: Final = 1_000_000


def respelled(line: str) -> str:
    """The line with Merc's names for its commands, and markup for an echo's colour."""
    words = line.replace("0.$", "$").split(" ")  # `0.name` only says that a player is meant.
    words[0] = _SHORT_FORMS.get(words[0].lower(), words[0])
    line = " ".join(words).replace("mpechozone", "mpzecho")
    if found := _COLOR.match(line):
        return found[1] + source_line(f"<{_COLORS[found[2].lower()]}>") + line[found.end() :]
    return line


def command(word: str, rest: str) -> str | None:
    """Returns None for a command that Merc has too. `rest` has had its `$` codes replaced."""
    forces_setting = word.startswith("mpfo") and folded(first_words(rest, 2)[1]) == "config"
    if word in _NO_EFFECT or forces_setting:
        return "nop"
    rewrite = _COMMANDS.get(word)
    return rewrite(*first_words(rest, 3)) if rewrite else None


def _direction(code: str) -> str:
    return (
        _DIRECTIONS[number(code)] if code.isdecimal() and number(code) < len(_DIRECTIONS) else code
    )


def _setting(who: str, field: str, value: str) -> str:
    if folded(field) not in SETTABLE:
        raise ValueError(f"mpmset cannot set {folded(field)!r}")
    return f"mfigure {who} {field} {value}"


_COMMANDS: Final[dict[str, Callable[[str, str, str], str]]] = {
    "mpadvance": lambda who, *_: f"madvance {who}",
    "mpmset": _setting,
    "mpdamage": lambda who, amount, _: f"mharm {who} {amount} {amount} kill",
    "mprestore": lambda who, amount, _: f"mdamage {who} -{amount}",
    "mpslay": lambda who, *_: f"mharm {who} {_LETHAL} {_LETHAL} kill",
    "mpjunk": lambda name, *_: f"mdiscard {name}",
    "mphunt": lambda who, *_: f"mhunt {who}",
    "mpsleep": lambda seconds, *_: f"wait {seconds} s",
    "mpopenpassage": lambda room, to, way: f"mdoor {room} {_direction(way)} room {to}",
    "mpclosepassage": lambda room, way, _: f"mdoor {room} {_direction(way)} purge",
}
