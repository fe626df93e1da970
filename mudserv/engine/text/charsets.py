"""The charsets in which a terminal can be served."""

import re
from encodings.aliases import aliases
from typing import Final, Literal, get_args

Charset = Literal["utf-8", "ascii", "latin-1", "cp1252", "cp437"]
CHARSETS: Final[tuple[Charset, ...]] = get_args(Charset)

UNDECODABLE: Final = "\N{REPLACEMENT CHARACTER}"
"""Stands for any bytes that were not text in the charset of the client that sent them."""


def _squeezed(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


_BY_CODEC: Final = {charset.replace("-", "_"): charset for charset in CHARSETS}
_BY_NAME: Final = {
    _squeezed(name): charset
    for alias, codec in aliases.items()
    if (charset := _BY_CODEC.get(codec))
    for name in (alias, codec)
}


def charset_named(name: str) -> Charset | None:
    """Takes any of a charset's usual names, such as `ISO-8859-1` or `Latin1`."""
    return _BY_NAME.get(_squeezed(name))
