"""A full garbage collection in short steps, between which the game goes on.

Python collects its old objects all at once or not at all, and even listing a million of them is a
pause. But an object that is untracked and tracked again is young, and freezing takes no time. So:

1. Every object is unfrozen, and whatever the modules lead to is made young.
2. What is still old is listed as suspect, and then everything is frozen.
3. The suspects are split into groups: one, and all that it leads to that has not been seen yet.
   A cycle therefore lies within one group.
4. The groups are made young and collected, a few at a time. The last goes first, since a group
   can hold on to earlier ones only.

Python's own collector decides what is garbage. So the game may change anything meanwhile, and the
worst result is that some garbage waits for the next time.
"""

import ctypes
import gc
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import Final

STEP: Final = 2_000
"""References followed, or objects collected, in one step."""

_EFFORT_OF_A_BATCH: Final = 10

_TAKES_AN_OBJECT: Final = ctypes.PYFUNCTYPE(None, ctypes.py_object)
_untrack: Final = _TAKES_AN_OBJECT(("PyObject_GC_UnTrack", ctypes.pythonapi))
_track: Final = _TAKES_AN_OBJECT(("PyObject_GC_Track", ctypes.pythonapi))


def full_collection() -> Generator[None, None, int]:
    """Yields after each step, and returns how many objects it freed.

    Run no other collection meanwhile: it would be a long one.
    """
    walk = _Walk()
    groups = yield from _grouped((yield from _suspects(walk)), walk)
    freed = 0
    while groups:
        _make_young(groups.pop())
        freed += gc.collect(1)
        yield
    return freed


class _Walk:
    """Follows references, and meets each object once."""

    def __init__(self) -> None:
        # A byte for each address that an object can have, by the megabyte. A set of a million ids
        # would take four times the room, and stop the game each time that it grew.
        self._seen: dict[int, bytearray] = defaultdict(partial(bytearray, 2**16))
        self._effort = 0

    def follow(self, start: object, meet: Callable[[list[object]], None]) -> Iterator[None]:
        references = [start]
        while references:
            batch = references[-STEP:]
            del references[-STEP:]
            meet(new := list(filter(self._is_new, filter(gc.is_tracked, batch))))
            references += gc.get_referents(*new)
            self._effort += len(batch) + _EFFORT_OF_A_BATCH
            if self._effort > STEP:
                self._effort = 0
                yield

    def _is_new(self, thing: object) -> bool:
        megabyte, place = divmod(id(thing) // 16, 2**16)
        seen = self._seen[megabyte]
        was_seen, seen[place] = seen[place], True
        return not was_seen


def _suspects(walk: _Walk) -> Generator[None, None, list[object]]:
    thresholds = gc.get_threshold()
    gc.set_threshold(0)
    gc.freeze()  # With the next line, this makes the young old too.
    gc.unfreeze()
    try:
        yield from walk.follow(sys.modules, _make_young)
        return gc.get_objects(generation=2)
    finally:
        gc.freeze()
        gc.set_threshold(*thresholds)


def _grouped(suspects: list[object], walk: _Walk) -> Generator[None, None, list[list[object]]]:
    """Small groups are joined."""
    groups: list[list[object]] = [[]]
    while suspects:
        if len(groups[-1]) >= STEP:
            groups.append([])
        yield from walk.follow(suspects.pop(), groups[-1].extend)
    gc.freeze()  # Or the first collection would go through all of these lists.
    return groups


def _make_young(objects: list[object]) -> None:
    # No bytecode runs between the two calls, so no other thread can track the object first.
    deque(zip(map(_untrack, objects), map(_track, objects), strict=True), maxlen=0)
