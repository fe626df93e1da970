"""MSDP: variables that a client asks for by name, once or whenever they change."""

import re
from collections.abc import Callable, Iterable
from dataclasses import field
from typing import Any, Final

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import Data, Message, printable
from mudserv.engine.world import World
from mudserv.frontends.telnet import codes
from mudserv.frontends.telnet.packages import exits_of
from mudserv.game.characters.figures import Sheet
from mudserv.game.display import views
from mudserv.game.display.views import Affects, RoomView, Status, Vitals

VIEWS: Final = (views.vitals, views.status, views.surroundings, views.affects)

_VAR: Final = b"\x01"
_VAL: Final = b"\x02"
_BRACKETS: Final = re.compile(rb"[\x03-\x06]")


# The protocol's own names. Any other pool or entry of the sheet goes by its own, in capitals.
_STANDARD: Final = {
    "moves": "MOVEMENT",
    "xp": "EXPERIENCE",
    "tnl": "EXPERIENCE_TNL",
    "gold": "MONEY",
}
_ALWAYS: Final = (
    *("SERVER_ID", "CHARACTER_NAME", "OPPONENT_NAME", "OPPONENT_HEALTH", "OPPONENT_HEALTH_MAX"),
    *("ROOM", "ROOM_VNUM", "ROOM_NAME", "ROOM_EXITS", "AREA_NAME", "AFFECTS"),
)
_COMMANDS: Final = ("LIST", "REPORT", "RESET", "SEND", "UNREPORT")


def _named(key: str) -> str:
    return _STANDARD.get(key) or key.upper()


def variable_names(world: World) -> tuple[str, ...]:
    pools = [_named(pool) + end for pool in world.terms.pools for end in ("", "_MAX")]
    return (*_ALWAYS, *pools, *map(_named, world.part(Sheet).entries))


def _of_vitals(now: Vitals) -> dict[str, object]:
    found: dict[str, object] = {
        "OPPONENT_NAME": now.opponent,
        "OPPONENT_HEALTH": now.opponent_percent,
        "OPPONENT_HEALTH_MAX": 100 if now.opponent else 0,
    }
    for pool, left, most in now.pools:
        name = _named(pool)
        found[name], found[name + "_MAX"] = left, most
    return found


def _of_status(now: Status) -> dict[str, object]:
    return {"CHARACTER_NAME": now.name, **{_named(fact.key): fact.value for fact in now.facts}}


def _of_room(room: RoomView) -> dict[str, object]:
    exits = exits_of(room)
    table = {"VNUM": room.id, "NAME": room.name, "AREA": room.zone, "TERRAIN": room.terrain}
    return {
        "ROOM": {**table, "EXITS": exits},
        "ROOM_VNUM": room.id,
        "ROOM_NAME": room.name,
        "ROOM_EXITS": exits,
        "AREA_NAME": room.zone,
    }


_VARIABLES: Final[dict[type, Callable[[Any], dict[str, object]]]] = {
    Vitals: _of_vitals,
    Status: _of_status,
    RoomView: _of_room,
    Affects: lambda now: {"AFFECTS": [name for name, _ in now.ends_at]},
}


@dataclass(slots=True)
class Reporter:
    values: dict[str, object]
    reported: set[str] = field(default_factory=set)
    owed: set[str] = field(default_factory=set)
    """To be sent as soon as they have a value."""

    def on_request(self, payload: bytes, offered: tuple[str, ...]) -> bytes:
        lists: dict[str, object] = {}
        for command, arguments in pairs(_BRACKETS.sub(b"", payload)):
            names = set(arguments).intersection(offered)
            if command == "LIST":
                known = {
                    "COMMANDS": _COMMANDS,
                    "CONFIGURABLE_VARIABLES": (),
                    "REPORTABLE_VARIABLES": offered,
                    "SENDABLE_VARIABLES": offered,
                    "REPORTED_VARIABLES": tuple(sorted(self.reported)),
                }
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
            read = _VARIABLES.get(type(value))
            for name, latest in read(value).items() if read else ():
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
