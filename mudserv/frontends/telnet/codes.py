"""The numbers of telnet and its options."""

from typing import Final

# Commands, each of which follows IAC (RFC 854, RFC 885).
END_OF_RECORD: Final = 239
SE: Final = 240
ERASE_CHARACTER: Final = 247
ERASE_LINE: Final = 248
GO_AHEAD: Final = 249
SB: Final = 250
WILL: Final = 251
WONT: Final = 252
DO: Final = 253
DONT: Final = 254
IAC: Final = 255

# Options.
ECHO: Final = 1
SGA: Final = 3
TTYPE: Final = 24
EOR: Final = 25
NAWS: Final = 31
NEW_ENVIRON: Final = 39
CHARSET: Final = 42
MSDP: Final = 69
MSSP: Final = 70
MCCP2: Final = 86
MXP: Final = 91
GMCP: Final = 201

CRLF: Final = b"\r\n"


def subnegotiation(option: int, payload: bytes = b"") -> bytes:
    return b"\xff\xfa%c%b\xff\xf0" % (option, payload.replace(b"\xff", b"\xff\xff"))
