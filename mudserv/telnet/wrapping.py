"""Breaks prose into rows by the room that it takes on a screen."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from wcwidth import iter_graphemes, wcswidth

from mudserv.text import Spans, plain_text


def wrapped(spans: Spans, width: int) -> Spans:
    """The same text with CR LF in place of the spaces, if any, at each break."""
    whole = plain_text(spans)
    if len(whole) <= width and whole.isascii():
        return spans
    gaps = breaks(whole, width)
    gaps.reverse()
    result = []
    offset = resume = 0
    for text, style in spans:
        pieces = []
        while gaps and gaps[-1][0] < offset + len(text):
            end, following = gaps.pop()
            pieces.append(text[max(0, resume - offset) : end - offset])
            resume = following
        pieces.append(text[max(0, resume - offset) :])
        result.append(("\r\n".join(pieces), style))
        offset += len(text)
    return tuple(result)


def breaks(text: str, width: int) -> list[tuple[int, int]]:
    """For each break, where one row ends and where the next starts. `width` is at least 2."""
    text = text.rstrip(" ")
    columns = range(len(text) + 1) if text.isascii() else _columns(text)
    gaps = []
    start = 0
    while columns[-1] - columns[start] > width:
        end = bisect_right(columns, columns[start] + width) - 1
        # Chinese and Japanese have no spaces, and may break before any wide character.
        if columns[end + 1] - columns[end] < 2:
            space = text.rfind(" ", start, end + 1)
            end = space if space > start and not text[start:space].isspace() else end
        row_end = start + len(text[start:end].rstrip(" "))
        start = len(text) - len(text[end:].lstrip(" ")) if text[end] == " " else end
        gaps.append((row_end, start))
    return gaps


@lru_cache(maxsize=64)
def _columns(text: str) -> Sequence[int]:
    """The width of each prefix. A cluster's is all in its first character, so none is split."""
    columns = [0]
    for cluster in iter_graphemes(text):
        columns += [columns[-1] + _cluster_width(cluster)] * len(cluster)
    return columns


@lru_cache(maxsize=8192)
def _cluster_width(cluster: str) -> int:
    return min(2, max(0, wcswidth(cluster)))
