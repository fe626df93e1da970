"""MSDP: variables that a client asks for by name, once or whenever they change."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Final

from mudserv.engine.text import Data, Message, printable
from mudserv.frontends.telnet import codes
from mudserv.frontends.telnet.packages import exits_of
from mudserv.game.display import views
from mudserv.game.display.views import Affects, RoomView, Status, Vitals

VIEWS: Final = (views.vitals, views.status, views.surroundings, views.affects)

_VAR: Final = b"\x01"
_VAL: Final = b"\x02"
_BRACKETS: Final = re.compile(rb"[\x03-\x06]")


def _room_table(room: RoomView) -> object:
    return {
        "VNUM": room.id,
        "NAME": room.name,
        "AREA": room.zone,
        "TERRAIN": room.terrain,
        "EXITS": exits_of(room),
    }


_VARIABLES: Final[dict[type, dict[str, Callable[[Any], object]]]] = {
    Vitals: {
        "HEALTH": lambda now: now.health,
        "HEALTH_MAX": lambda now: now.max_health,
        "MANA": lambda now: now.mana,
        "MANA_MAX": lambda now: now.max_mana,
        "MOVEMENT": lambda now: now.moves,
        "MOVEMENT_MAX": lambda now: now.max_moves,
        "OPPONENT_NAME": lambda now: now.opponent,
        "OPPONENT_HEALTH": lambda now: now.opponent_percent,
        "OPPONENT_HEALTH_MAX": lambda now: 100 if now.opponent else 0,
    },
    Status: {
        "CHARACTER_NAME": lambda now: now.name,
        "CLASS": lambda now: now.class_name,
        "LEVEL": lambda now: now.level,
        "EXPERIENCE": lambda now: now.experience,
        "EXPERIENCE_TNL": lambda now: now.experience_to_go,
        "ALIGNMENT": lambda now: now.alignment,
        "MONEY": lambda now: now.gold,
    },
    RoomView: {
        "ROOM": _room_table,
        "ROOM_VNUM": lambda room: room.id,
        "ROOM_NAME": lambda room: room.name,
        "ROOM_EXITS": exits_of,
        "AREA_NAME": lambda room: room.zone,
    },
    Affects: {"AFFECTS": lambda now: [name for name, _ in now.ends_at]},
}
_NAMES: Final = ("SERVER_ID", *(name for group in _VARIABLES.values() for name in group))
_LISTS: Final = {
    "COMMANDS": ("LIST", "REPORT", "RESET", "SEND", "UNREPORT"),
    "CONFIGURABLE_VARIABLES": (),
    "REPORTABLE_VARIABLES": _NAMES,
    "SENDABLE_VARIABLES": _NAMES,
}


@dataclass(slots=True)
class Reporter:
    values: dict[str, object]
    reported: set[str] = field(default_factory=set)
    owed: set[str] = field(default_factory=set)
    """To be sent as soon as they have a value."""

    def on_request(self, payload: bytes) -> bytes:
        lists: dict[str, object] = {}
        for command, arguments in pairs(_BRACKETS.sub(b"", payload)):
            names = set(arguments).intersection(_NAMES)
            if command == "LIST":
                known = _LISTS | {"REPORTED_VARIABLES": tuple(sorted(self.reported))}
                known["LISTS"] = (*known, "LISTS")
                lists |= {name: known[name] for name in arguments if name in known}
            elif command in ("REPORT", "SEND"):
                self.owed |= names
                self.reported |= names if command == "REPORT" else set()
            elif command == "UNREPORT":
                self.reported -= names
            elif command == "RESET" and any(name.startswith("REPORT") for name in arguments):
                self.reported.clear()
        return self._pay(lists)

    def on_output(self, messages: Iterable[Message]) -> bytes:
        for value in [message.value for message in messages if isinstance(message, Data)]:
            for name, read in _VARIABLES.get(type(value), {}).items():
                latest = read(value)
                if name in self.reported and self.values.get(name) != latest:
                    self.owed.add(name)
                self.values[name] = latest
        return self._pay({}) if self.owed else b""

    def _pay(self, variables: dict[str, object]) -> bytes:
        variables |= {name: self.values[name] for name in sorted(self.owed & self.values.keys())}
        self.owed -= variables.keys()
        return codes.subnegotiation(codes.MSDP, encoded(variables)) if variables else b""


def encoded(variables: dict[str, Any]) -> bytes:
    """MSSP spells its variables in the same way."""
    return b"".join(_VAR + _value(name) + _VAL + _value(value) for name, value in variables.items())


def pairs(payload: bytes) -> list[tuple[str, list[str]]]:
    """Each variable's name and values."""
    variables = [each.decode(errors="replace").split("\x02") for each in payload.split(_VAR)[1:]]
    return [(name, values) for name, *values in variables]


def _value(value: object) -> bytes:
    if isinstance(value, dict):
        return b"\x03" + encoded(value) + b"\x04"
    if isinstance(value, (list, tuple)):
        return b"\x05" + b"".join(_VAL + _value(each) for each in value) + b"\x06"
    return b"" if value is None else printable(str(value)).encode()
