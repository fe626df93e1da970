"""When a MOBprogram runs. Merc's family has them, and so do some forks of Circle."""

import re
from collections.abc import Mapping
from typing import Any, Final

from mudserv.engine.content.terms import TriggerType
from mudserv.importers.records import Inert, SourceRecord

_T = TriggerType
_FOR_ALL: Final = {
    **{name: _T(name) for name in ("act", "speech", "random", "time")},
    "rand": _T.RANDOM,
    "hour": _T.TIME,
}
_TYPES: Final[dict[str, dict[str, TriggerType | Inert]]] = {
    "mob": {
        **_FOR_ALL,
        **{name: _T(name) for name in ("greet", "entry", "fight", "death", "bribe", "delay")},
        **dict.fromkeys(("all_greet", "grall"), _T.GREET_ALL),
        **dict.fromkeys(("hitprcnt", "hpcnt"), _T.HIT_PERCENT),
        **dict.fromkeys(("exit", "leave"), _T.LEAVE),
        "give": _T.RECEIVE,
        "kill": _T.ATTACKED,
        "exall": _T.LEAVE_ALL,
        **dict.fromkeys(("load", "repop"), _T.LOAD),
        **dict.fromkeys(("surr", "surrender"), Inert("surrender")),
    },
    "item": {
        **_FOR_ALL,
        **{name: _T(name) for name in ("wear", "remove", "get", "drop", "give", "load", "delay")},
        **dict.fromkeys(("greet", "grall"), _T.GREET),
        "exall": _T.LEAVE,
        **dict.fromkeys(("pull", "push"), _T.COMMAND),
        **dict.fromkeys(("exa", "look"), _T.EXAMINE),
        **dict.fromkeys(("use", "eat"), _T.CONSUME),
        **{name: Inert(name) for name in ("damage", "repair", "sac", "zap", "sit", "fight")},
    },
    "room": {
        **_FOR_ALL,
        **dict.fromkeys(("entry", "enter", "greet", "rgreet", "grall"), _T.ENTER),
        **{name: _T(name) for name in ("leave", "login", "death", "drop", "delay")},
        "exall": _T.LEAVE,
        "rdeath": _T.DEATH,
        **{name: Inert(name) for name in ("fight", "rfight", "rest", "sleep")},
    },
}
_ANYWHERE: Final = 7
"""An item's command trigger answers whether the item is worn, carried or lying."""


def trigger_fields(
    record: SourceRecord,
    owner: str,
    word: str,
    argument: str,
    *,
    phrase: bool,
    directions: Mapping[int, str],
) -> dict[str, Any]:
    """A trigger's type, number and argument."""
    word, argument = word.lower().removesuffix("_prog"), argument.strip()
    kind = record.pick(_TYPES[owner], word, "trigger", None)
    digits = re.match(r"[0-9]{1,9}", argument)
    number = int(digits[0]) if digits else 0
    if kind in (_T.ACT, _T.SPEECH):
        number = 0 if phrase else 1
    elif word in ("exit", "exall"):
        way = directions.get(number, argument)
        number, argument = 100, way if digits else argument
    elif kind == _T.RECEIVE:
        number = 100
    elif kind == _T.COMMAND:
        number, argument = _ANYWHERE, word
    else:
        argument = ""
    return {"types": frozenset([kind] if kind else []), "number": number, "argument": argument}
