"""A full garbage collection in short steps, between which the game goes on.

Python collects its old objects all at once or not at all. But an object that is untracked and
tracked again is young, and a young collection costs only as much as there are young objects. So:

1. Whatever the roots lead to is in use, and is set aside.
2. The rest is split into groups: an object, and all that it leads to that is in no group yet.
   A cycle therefore lies within one group.
3. The groups are made young and collected, a few at a time. The last goes first, since a group
   can hold on to earlier ones only.

Python's own collector decides what is garbage. So the game may change anything meanwhile, and the
worst result is that some garbage waits for the next time.
"""

import ctypes
import gc
from collections import deque
from collections.abc import Generator, Iterator, MutableSequence
from typing import Final

STEP: Final = 2_000
"""Objects or references looked at in one step."""
LARGEST_GROUP: Final = 20_000
"""A larger one would take too long to collect, and is probably in use."""

_EFFORT_OF_A_BATCH: Final = 5
_SHARDS: Final = 61
"""One table of a million objects would stop the game each time that it grew."""

_TAKES_AN_OBJECT: Final = ctypes.PYFUNCTYPE(None, ctypes.py_object)
_untrack: Final = _TAKES_AN_OBJECT(("PyObject_GC_UnTrack", ctypes.pythonapi))
_track: Final = _TAKES_AN_OBJECT(("PyObject_GC_Track", ctypes.pythonapi))


def full_collection(roots: object) -> Generator[None, None, int]:
    """Yields after each step, and returns how many objects it freed."""
    old = _OldObjects()
    total = yield from old.find()
    yield from old.take_from(gc.get_referents(roots), into=deque(maxlen=0))
    groups, passed_over = yield from old.take_groups()
    freed = 0
    while groups:
        _make_young(groups.pop())
        freed += gc.collect(1)
        yield
    if passed_over > total / 2:  # A pause is the lesser evil, if so much may be garbage.
        freed += gc.collect()
    return freed


class _OldObjects:
    """Those that have not been taken yet, by their ids."""

    def __init__(self) -> None:
        self._shards: list[dict[int, object]] = [{} for _ in range(_SHARDS)]
        self._effort = 0

    def find(self) -> Generator[None, None, int]:
        found = gc.get_objects(generation=2)
        _untrack(found)  # Or the next young collection would go through the whole list.
        total = len(found)
        while found:
            yield
            for each in found[-STEP:]:
                self._shards[id(each) % _SHARDS][id(each)] = each
            del found[-STEP:]
        return total

    def take_from(self, references: list[object], into: MutableSequence[object]) -> Iterator[None]:
        """Takes all that the references lead to."""
        shards = self._shards
        while references:
            batch = references[-STEP:]
            del references[-STEP:]
            taken = [it for it in batch if shards[id(it) % _SHARDS].pop(id(it), None) is not None]
            references += gc.get_referents(*taken)
            into += taken
            self._effort += len(batch) + _EFFORT_OF_A_BATCH
            if self._effort > STEP:
                self._effort = 0
                yield

    def take_groups(self) -> Generator[None, None, tuple[list[list[object]], int]]:
        """Returns the groups, with small ones joined, and the count of objects in none."""
        groups: list[list[object]] = [[]]
        passed_over = 0
        for shard in self._shards:
            for seed in list(shard.values()):
                group: list[object] = []
                yield from self.take_from([seed], into=group)
                if len(group) > LARGEST_GROUP:
                    passed_over += len(group)
                elif len(groups[-1]) < STEP:
                    groups[-1] += group
                else:
                    groups.append(group)
        return groups, passed_over


def _make_young(objects: list[object]) -> None:
    # No bytecode runs between the two calls, so no other thread can track the object first.
    deque(zip(map(_untrack, objects), map(_track, objects), strict=True), maxlen=0)
