"""Keeps a file's encoding, byte-order mark and line ends when its text changes."""

from contextlib import suppress
from difflib import SequenceMatcher

from mudserv.engine.content.decoding import TextFile, decode_file
from mudserv.engine.content.problems import Unreadable


def saved_like(file: TextFile, rewritten: str) -> bytes:
    """`rewritten`, saved as `file` was, or as UTF-8 if it would not read back that way."""
    saved = file._replace(verbatim=_with_line_ends(file.verbatim, file.text, rewritten))
    with suppress(UnicodeEncodeError, Unreadable):
        data = saved.encode()
        if decode_file(data, "").verbatim == saved.verbatim:
            return data
    return saved.verbatim.encode()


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
