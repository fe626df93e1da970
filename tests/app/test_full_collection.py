import gc
import weakref
from random import Random

import pytest

from mudserv.app.operations.full_collection import LARGEST_GROUP, STEP, full_collection


class Node:
    __slots__ = ("__weakref__", "next", "other")


def ring(size):
    nodes = [Node() for _ in range(size)]
    for node, following in zip(nodes, nodes[1:] + nodes[:1], strict=True):
        node.next = following
    return nodes[0]


@pytest.fixture
def collections():
    """For each of Python's own collections, how many objects it had to look at."""

    def note(phase, details):
        if phase == "start":
            generations = range(details["generation"] + 1)
            sizes.append(sum(len(gc.get_objects(each)) for each in generations))

    sizes = []
    gc.disable()
    gc.freeze()
    gc.callbacks.append(note)
    yield sizes
    gc.callbacks.remove(note)
    gc.unfreeze()
    gc.enable()


def grow_old(collections):
    gc.collect(1)
    collections.clear()


def test_cycles_that_hold_each_other_go_at_one_time_and_a_few_at_a_step(collections):
    living, rng = [ring(2 * LARGEST_GROUP)], Random(1)
    rings = [ring(10) for _ in range(2 * STEP)]
    rng.shuffle(rings)
    for index, each in enumerate(rings):
        each.other = rings[index - 1] if index % 20 else living[0]
    watched = list(map(weakref.ref, rings))
    grow_old(collections)
    del rings, each
    assert sum(1 for _ in full_collection(living)) > 20
    assert not any(each() for each in watched)
    assert max(collections) < 2 * STEP


def test_what_is_in_use_is_kept_wherever_it_is_moved_meanwhile(collections):
    living, elsewhere = [ring(3) for _ in range(STEP)], [ring(3) for _ in range(STEP)]
    grow_old(collections)
    for _ in full_collection(living):
        living[0].other, elsewhere[0].other = ring(2), ring(2)
        living[:100], elsewhere[:100] = elsewhere[-100:], living[-100:]
    assert all(each.next.next.next is each for each in living + elsewhere)


@pytest.mark.parametrize(("in_use", "waits"), [(2 * LARGEST_GROUP, True), (10, False)])
def test_a_huge_cycle_waits_until_it_is_half_of_memory(collections, in_use, waits):
    living, huge = [ring(in_use)], ring(LARGEST_GROUP + 1)
    watched = weakref.ref(huge)
    grow_old(collections)
    del huge
    for _ in full_collection(living):
        pass
    assert (watched() is not None) == waits
