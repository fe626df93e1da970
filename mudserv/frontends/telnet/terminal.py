"""What a client tells of itself, by NAWS, TTYPE with MTTS, NEW-ENVIRON and CHARSET."""

import re
import struct
from typing import Final

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text.charsets import charset_named
from mudserv.frontends.telnet import codes
from mudserv.frontends.telnet.codes import subnegotiation

_IS: Final = b"\x00"
_INFO: Final = b"\x02"
_REQUEST: Final = b"\x01"
_ACCEPTED: Final = b"\x02"
_REJECTED: Final = b"\x03"

ASK_TYPE: Final = subnegotiation(codes.TTYPE, b"\x01")
_ASK_VARIABLES: Final = subnegotiation(
    codes.NEW_ENVIRON, b"\x01\0CHARSET\0MTTS\0TERMINAL_TYPE\x03OSC_HYPERLINKS_SEND"
)
_VARIABLE: Final = re.compile(rb"[\0\x03]([^\0-\x03]+)\x01([^\0-\x03]*)")

_MAX_TYPES: Final = 5
_MTTS: Final = re.compile(r"MTTS (\d{1,9})")
_MTTS_ANSI: Final = 1
_MTTS_UTF8: Final = 4
_MTTS_256_COLORS: Final = 8
_MTTS_SCREEN_READER: Final = 64
_MTTS_TRUE_COLOR: Final = 256
_DEPTH_BY_NAME: Final = (
    *((name, 24) for name in ("TRUECOLOR", "MUDLET")),
    *((name, 8) for name in ("256COLOR", "XTERM", "MUSHCLIENT")),
)
_SAFE_ONLY_WITH_ASCII: Final = ("TINYFUGUE", "KILDCLIENT")
"""Unless TinyFugue agrees on a charset, it drops each byte's top bit, and so finds an ESC in "Û".
KildClient shows Latin-1 unless its player has chosen otherwise, and does not say which."""


@dataclass(slots=True)
class Terminal:
    """Each `on_` method takes a subnegotiation's payload, and returns any answer."""

    columns: int = 0
    rows: int = 0
    """Zero is unknown."""
    speaks_telnet: bool = False
    screen_reader: bool = False
    named_depth: int | None = None
    """The best that any of its type names suggests."""
    stated_depth: int | None = None
    guessed_charset: str | None = None
    agreed_charset: str | None = None
    types: tuple[str, ...] = ()
    asked_variables: bool = False
    awaits_charset: bool = False
    sends_links: bool = False
    """Whether a click on an OSC 8 link can send a command."""

    @property
    def color_depth(self) -> int:
        """In bits. What does not even answer a negotiation may be a script, and gets no color."""
        for depth in (self.stated_depth, self.named_depth):
            if depth is not None:
                return depth
        return 4 if self.speaks_telnet else 0

    @property
    def program(self) -> str:
        """The client's first name for itself, made safe to show."""
        return re.sub(r"[^a-z0-9+.-]", "", "".join(self.types[:1]).lower())[:20] or "unnamed"

    @property
    def is_windows_telnet(self) -> bool:
        """It changes its emulation with each type that it is asked for, and has no UTF-8."""
        return self.types[:1] == ("ANSI",)

    def on_window_size(self, payload: bytes) -> bytes:
        if len(payload) == 4:
            self.columns, self.rows = struct.unpack("!HH", payload)
        return b""

    def on_type(self, payload: bytes) -> bytes:
        name = payload[1:65].decode("ascii", "replace").upper()
        if payload[:1] != _IS or name in self.types or len(self.types) == _MAX_TYPES:
            return b""
        self.types += (name,)
        if bits := _MTTS.fullmatch(name):
            self._note_mtts(int(bits[1]))
            return b""
        self._note_name(name)
        if self.is_windows_telnet or name in _SAFE_ONLY_WITH_ASCII:
            self.guessed_charset = "ascii"
        return b"" if self.is_windows_telnet else ASK_TYPE

    def ask_variables(self) -> bytes:
        if self.asked_variables or self.is_windows_telnet:
            return b""
        self.asked_variables = True
        return _ASK_VARIABLES

    def on_variables(self, payload: bytes) -> bytes:
        for name, value in _VARIABLE.findall(payload, 1) if payload[:1] in (_IS, _INFO) else ():
            if name == b"MTTS" and value.isdigit():
                self._note_mtts(int(value[:9]))
            elif name == b"TERMINAL_TYPE" and value:
                self._note_name(value.decode("ascii", "replace").upper())
            elif name == b"OSC_HYPERLINKS_SEND":
                self.sends_links = value == b"1"
            elif name == b"CHARSET" and value:
                self.guessed_charset = _charset_named(value) or "ascii"
                if payload[:1] == _INFO:  # The player has just changed it.
                    self.agreed_charset = None
        return b""

    def ask_charset(self) -> bytes:
        self.awaits_charset = True
        return subnegotiation(codes.CHARSET, _REQUEST + b";UTF-8")

    def on_charset(self, payload: bytes) -> bytes:
        kind, names = payload[:1], payload[1:]
        crossed, self.awaits_charset = self.awaits_charset, False
        if kind == _ACCEPTED:
            self.agreed_charset = _charset_named(names) or self.agreed_charset
        elif kind == _REJECTED:  # It cannot show UTF-8, as MUSHclient cannot until told to.
            self.guessed_charset = self.guessed_charset or "ascii"
        if kind != _REQUEST:
            return b""
        if names.startswith(b"[TTABLE]"):
            names = names[len(b"[TTABLE]") + 1 :]
        offered = [names] if names[:1].isalnum() else names[1:].split(names[:1] or b";")
        known = {_charset_named(name): name for name in offered if _charset_named(name)}
        if crossed or not known:  # Of two requests at once, RFC 2066 has the server's stand.
            return subnegotiation(codes.CHARSET, _REJECTED)
        self.agreed_charset = "utf-8" if "utf-8" in known else next(iter(known))
        return subnegotiation(codes.CHARSET, _ACCEPTED + known[self.agreed_charset])

    def _note_name(self, name: str) -> None:
        depth = next((bits for part, bits in _DEPTH_BY_NAME if part in name), None)
        if name == "DUMB":
            depth = 0
        if depth is not None:
            self.named_depth = max(depth, self.named_depth or 0)

    def _note_mtts(self, bits: int) -> None:
        depths = ((_MTTS_TRUE_COLOR, 24), (_MTTS_256_COLORS, 8), (_MTTS_ANSI, 4))
        self.stated_depth = next((depth for bit, depth in depths if bits & bit), 0)
        self.screen_reader = bool(bits & _MTTS_SCREEN_READER)
        if bits & _MTTS_UTF8:
            self.guessed_charset = "utf-8"
        elif self.guessed_charset in (None, "utf-8"):
            self.guessed_charset = "ascii"


def _charset_named(name: bytes) -> str | None:
    return charset_named(name.decode("ascii", "replace"))
