"""Breaks prose into rows by the room that it takes on a screen."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from mudserv.engine.text import Spans
from mudserv.engine.text.style import TEXT


def wrapped(spans: Spans, width: int, indent: int = 0) -> Spans:
    """The same text with CR LF and the indent in place of the spaces, if any, at each break."""
    texts = list(map(TEXT, spans))
    starts = [0, *accumulate(map(len, texts))]
    result = list(spans)
    new_row = "\r\n" + " " * indent
    # From the last break back, so that the offsets before each stay true.
    for end, following in reversed(breaks("".join(texts), width, indent)):
        index = bisect_right(starts, end) - 1
        text, style = result[index]
        start = starts[index]
        result[index] = text[: end - start] + new_row + text[following - start :], style
        while starts[index := index + 1] < following:  # The spaces run on into this span.
            text, style = result[index]
            result[index] = text[following - starts[index] :], style
    return tuple(result)


def breaks(text: str, width: int, indent: int = 0) -> list[tuple[int, int]]:
    """For each break, where one row ends and where the next starts.

    Rows after the first are narrower by `indent`, which must leave them 2 columns.
    """
    text = text.rstrip(" ")
    columns = range(len(text) + 1) if text.isascii() else _columns(text)
    gaps = []
    start, room = 0, width
    while columns[-1] - columns[start] > room:
        end = bisect_right(columns, columns[start] + room) - 1
        # Chinese and Japanese have no spaces, and may break before any wide character.
        if columns[end + 1] - columns[end] < 2:
            space = text.rfind(" ", start, end + 1)
            end = space if space > start and not text[start:space].isspace() else end
        row_end = start + len(text[start:end].rstrip(" "))
        start = len(text) - len(text[end:].lstrip(" ")) if text[end] == " " else end
        gaps.append((row_end, start))
        room = width - indent
    return gaps


@lru_cache(maxsize=64)
def _columns(text: str) -> Sequence[int]:
    """The width of each prefix. A cluster's is all in its first character, so none is split."""
    from wcwidth import iter_graphemes  # noqa: PLC0415 (Its tables are large.)

    columns = [0]
    for cluster in iter_graphemes(text):
        columns += [columns[-1] + _cluster_width(cluster)] * len(cluster)
    return columns


@lru_cache(maxsize=8192)
def _cluster_width(cluster: str) -> int:
    from wcwidth import wcswidth  # noqa: PLC0415

    return min(2, max(0, wcswidth(cluster)))
