"""A packet's fields, and text on its way between this game and others."""

import re
from typing import Any, Final, NamedTuple

from mudserv.engine.text import printable
from mudserv.networks.i3.mudmode import Malformed

MAX_TEXT: Final = 2000
MAX_NAME: Final = 40

_TIME_TO_LIVE: Final = 5
_HEADER: Final = 6
_COLORS: Final = re.compile(r"%\^[A-Z0-9_]{0,20}%\^|%\^|\x1b\[[0-9;]{0,20}[A-Za-z]")
_NOT_IN_A_NAME: Final = re.compile(r"[\s@]")


class Packet(NamedTuple):
    """An empty name is 0 on the wire."""

    kind: str
    from_mud: str = ""
    from_user: str = ""
    to_mud: str = ""
    to_user: str = ""
    fields: tuple[Any, ...] = ()

    @classmethod
    def of(cls, value: Any) -> "Packet":
        if not isinstance(value, list) or len(value) < _HEADER or not isinstance(value[0], str):
            raise Malformed("it is not a packet")
        a, b, c, d = (each if isinstance(each, str) else "" for each in value[2:_HEADER])
        return cls(value[0], a, b, c, d, tuple(value[_HEADER:]))

    def as_list(self) -> list[object]:
        return [self.kind, _TIME_TO_LIVE, *(name or 0 for name in self[1:5]), *self.fields]

    def field(self, index: int) -> Any:
        """Returns 0, as LPC would, if the field is absent."""
        return self.fields[index] if index < len(self.fields) else 0

    def text(self, index: int) -> str:
        return heard(self.field(index))


def heard(value: object) -> str:
    """A peer's string as one plain line. Any other value is empty."""
    return printable(_COLORS.sub("", value[:MAX_TEXT])).strip() if isinstance(value, str) else ""


def one_word(name: object) -> str:
    """A mud's or a player's name as it is shown and typed here."""
    return _NOT_IN_A_NAME.sub("_", heard(name)[:MAX_NAME])


def spoken(text: str) -> str:
    """A player's words, in which no other mud finds a colour code or a name to fill in."""
    return re.sub(r"%(?=\^)|\$(?=[NO])", r"\g<0> ", text)
