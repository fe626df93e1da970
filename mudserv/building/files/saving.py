"""Keeps a file's encoding, byte-order mark and line ends when its text changes."""

from difflib import SequenceMatcher
from typing import Final

_CODECS: Final = ("utf-8", "utf-16-le", "utf-16-be", "cp1252", "latin-1")
_BOM: Final = "\ufeff"


def saved_like(original: bytes, text: str, rewritten: str) -> bytes:
    """`rewritten`, saved in the way that turned `text` into `original`."""
    for codec in _CODECS:
        raw = original.decode(codec, errors="replace")
        if raw.removeprefix(_BOM).split() == text.split():
            saved = _with_line_ends(raw.removeprefix(_BOM), text, rewritten)
            try:
                return (_BOM * raw.startswith(_BOM) + saved).encode(codec)
            except UnicodeEncodeError:
                return saved.encode()
    return rewritten.encode()


def _with_line_ends(raw: str, text: str, rewritten: str) -> str:
    """Each line that is kept ends as it did, and a new one as most do."""
    if "\n" not in raw:
        return rewritten.replace("\n", "\r")
    usual = "\r" if 2 * raw.count("\r") > raw.count("\n") else ""
    kept, new = raw.split("\n"), rewritten.split("\n")
    lines = [*(line + usual for line in new[:-1]), new[-1]]
    for old_at, new_at, size in SequenceMatcher(None, text.split("\n"), new).get_matching_blocks():
        size = min(size, len(kept) - 1 - old_at, len(new) - 1 - new_at)
        for offset in range(size):
            lines[new_at + offset] = kept[old_at + offset]
    return "\n".join(lines)
