"""Remembers the lines that left a file, so that an undo brings back their comments and place."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Final

from msgspec import Struct

from mudserv.building.model.entries import Part
from mudserv.engine.content.toml_writing import encode
from mudserv.engine.world import Facet

MAX_DELETIONS: Final = 50
_CONTEXTS: Final = ((6, 6), (3, 3), (1, 1), (6, 0), (0, 6))
"""How many lines above and below a hunk must match, tried in turn until just one place fits."""


class Hunk(Struct, array_like=True):
    above: list[str]
    removed: list[str]
    added: list[str]
    below: list[str]


class DeletedText(Struct):
    lost: list[str]
    """The data that went, as `only_in` gives it. An undo is known by bringing this back."""
    hunks: list[Hunk]


class Deletions(Facet):
    """The latest deletions from one file, oldest first."""

    key = "deleted_lines"

    latest: list[DeletedText] = []


def only_in(part: Part | None, other: Part | None) -> Counter[str]:
    """The data that `other` lacks, as the lines of a new file, whatever its order and layout."""
    ours, theirs = (Counter(encode(each).split("\n") if each else ()) for each in (part, other))
    return ours - theirs


def deletion_between(before: str, after: str, lost: Counter[str]) -> DeletedText:
    old, new = before.split("\n"), after.split("\n")
    reach = _CONTEXTS[0][0]
    hunks = [
        Hunk(new[max(0, low - reach) : low], old[start:end], new[low:high], new[high:][:reach])
        for tag, start, end, low, high in SequenceMatcher(None, old, new).get_opcodes()
        if tag != "equal"
    ]
    return DeletedText(list(lost.elements()), hunks)


def is_undone(deletion: DeletedText, gained: Counter[str]) -> bool:
    """Most of it will do, since one write may have carried other edits too."""
    return 2 * (Counter(deletion.lost) & gained).total() > len(deletion.lost)


def restored(text: str, deletion: DeletedText) -> str:
    """A hunk whose place cannot be told is left out, so the result must be checked."""
    lines = text.split("\n")
    places = [(at, hunk) for hunk in deletion.hunks for at in _place(lines, hunk)]
    for at, hunk in sorted(places, key=lambda place: -place[0]):
        lines[at : at + len(hunk.added)] = hunk.removed
    return "\n".join(lines)


def _place(lines: list[str], hunk: Hunk) -> Iterator[int]:
    for up, down in _CONTEXTS:
        above = hunk.above[-up:] if up else []
        wanted = [*above, *hunk.added, *hunk.below[:down]]
        found = [at for at in range(len(lines)) if lines[at : at + len(wanted)] == wanted]
        if len(found) == 1:
            yield found[0] + len(above)
            return
