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
from itertools import chain, compress, repeat
from operator import is_not
from typing import Final

STEP: Final = 2_000
"""References followed, or objects collected, in one step."""

_EFFORT_OF_A_BATCH: Final = 10

# Given an object itself, ctypes would ask for its class, which fails or runs code in a proxy.
_TAKES_AN_ADDRESS: Final = ctypes.PYFUNCTYPE(None, ctypes.c_void_p)
_untrack: Final = _TAKES_AN_ADDRESS(("PyObject_GC_UnTrack", ctypes.pythonapi))
_track: Final = _TAKES_AN_ADDRESS(("PyObject_GC_Track", ctypes.pythonapi))


def full_collection() -> Generator[None, None, int]:
    """Yields after each step, and returns how many objects it freed.

    Run no other collection meanwhile: it would be a long one.
    """
    if "t" in sys.abiflags:  # A free-threaded Python has no generations, and no GIL to guard us.
        gc.unfreeze()
        freed = gc.collect()
        gc.freeze()
        return freed
    walk, freed, thresholds = _Walk(), 0, gc.get_threshold()
    gc.set_threshold(0)
    try:
        groups = yield from _grouped((yield from _suspects(walk)), walk)
        while groups:
            _make_young(groups.pop())
            freed += gc.collect(1)
            yield
    finally:
        gc.set_threshold(*thresholds)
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
            meet(new := list(filter(self.is_new, filter(gc.is_tracked, batch))))
            references += gc.get_referents(*new)
            self._effort += len(batch) + _EFFORT_OF_A_BATCH
            if self._effort > STEP:
                self._effort = 0
                yield

    def is_new(self, thing: object) -> bool:
        """From now on it is not."""
        megabyte, place = divmod(id(thing) // 16, 2**16)
        seen = self._seen[megabyte]
        was_seen, seen[place] = seen[place], True
        return not was_seen


def _suspects(walk: _Walk) -> Generator[None, None, list[object]]:
    gc.freeze()  # With the next line, this makes the young old too.
    gc.unfreeze()
    try:
        yield from walk.follow(sys.modules, _make_young)
        return _old_but_for_tuples()
    finally:
        gc.freeze()


def _old_but_for_tuples() -> list[object]:
    """A thread that is building a tuple fails if anything else holds it, even for one bytecode.

    So the listing and the sifting are one call. A cycle's tuples are reached from its other parts.
    """

    def old() -> Iterator[object]:
        return chain.from_iterable(map(gc.get_objects, [2]))

    return list(compress(old(), map(is_not, map(type, old()), repeat(tuple))))


def _grouped(suspects: list[object], walk: _Walk) -> Generator[None, None, list[list[object]]]:
    """Small groups are joined."""
    groups: list[list[object]] = [[]]
    walk.is_new(suspects)  # A suspect may lead to this frame, and so to all the others.
    while suspects:
        if len(groups[-1]) >= STEP:
            groups.append([])
        yield from walk.follow(suspects.pop(), groups[-1].extend)
    gc.freeze()  # Or the first collection would go through all of these lists.
    return groups


def _make_young(objects: list[object]) -> None:
    """Tracking an object twice is fatal, and a thread that adds to an untracked dict tracks it.

    No thread can come between the two calls, since neither bytecode nor a collection runs there.
    """
    addresses = list(map(id, objects))
    deque(zip(map(_untrack, addresses), map(_track, addresses), strict=True), maxlen=0)
