"""A full collection goes through the whole process, so each test has a small one to itself."""

import ctypes
import gc
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

from twisted.internet.task import Clock

from mudserv.app.operations.collector import REVIEW_SECONDS, STEP_SECONDS, YOUNG_SECONDS, Collector
from mudserv.app.operations.full_collection import STEP, full_collection

IN_USE = []


def in_its_own_process(check):
    def test():
        subprocess.run([sys.executable, "-P", __file__, check.__name__], check=True)

    test.check = check
    return test


class Node:
    __slots__ = ("__weakref__", "next", "other")


def ring(size):
    nodes = [Node() for _ in range(size)]
    for node, following in zip(nodes, nodes[1:] + nodes[:1], strict=True):
        node.next = following
    return nodes[0]


def collected(living):
    clock = Clock()
    Collector(clock, living).startService()
    return clock


def review(clock):
    idle = len(clock.getDelayedCalls())
    clock.advance(REVIEW_SECONDS)
    while len(clock.getDelayedCalls()) > idle:
        clock.advance(STEP_SECONDS)


def note_sizes():
    """For each of Python's own collections from now on, how many objects it has to look at."""

    def note(phase, details):
        if phase == "start":
            generations = range(details["generation"] + 1)
            sizes.append(sum(len(gc.get_objects(each)) for each in generations))

    sizes = []
    gc.callbacks.append(note)
    return sizes


@in_its_own_process
def test_young_garbage_goes_at_once_and_old_when_memory_is_out_of_proportion():
    living, held = [None] * 1000, ring(1)
    clock = collected(living)
    young, old = weakref.ref(ring(1)), weakref.ref(held)
    clock.advance(YOUNG_SECONDS)
    assert young() is None
    del held
    review(clock)
    assert old() is not None

    del living[500:]
    sizes = note_sizes()
    review(clock)
    assert old() is None
    assert max(sizes) < 2 * STEP
    young = weakref.ref(ring(1))
    clock.advance(YOUNG_SECONDS)
    assert young() is None


@in_its_own_process
def test_the_young_are_collected_a_few_at_a_time_however_busy_the_game():
    clock, sizes = collected([]), note_sizes()
    for _ in range(300):
        IN_USE.append(ring(500))
        clock.advance(0.01)
    assert max(sizes[3:]) < 3000

    sizes.clear()
    clock.pump([0.01] * 300)
    assert len(sizes) < 10


@in_its_own_process
def test_cycles_that_hold_each_other_go_in_one_collection_and_a_few_at_a_step():
    IN_USE.append(ring(5 * STEP))
    rings = [ring(10) for _ in range(STEP)]
    Random(1).shuffle(rings)
    for index, each in enumerate(rings):
        each.other = rings[index - 1] if index % 20 else IN_USE[0]
        each.next = (each.next,)
    watched = list(map(weakref.ref, rings))
    gc.collect()
    gc.freeze()
    del rings, each
    sizes = note_sizes()
    list(full_collection())
    assert not any(each() for each in watched)
    assert max(sizes) < 3 * STEP


@in_its_own_process
def test_what_is_in_use_is_kept_wherever_it_is_moved_meanwhile():
    IN_USE.extend(ring(3) for _ in range(STEP))
    elsewhere = [ring(3) for _ in range(STEP)]
    for _ in full_collection():
        IN_USE[0].other, elsewhere[0].other = ring(2), ring(2)
        IN_USE[:], elsewhere[:] = IN_USE[100:] + elsewhere[:100], elsewhere[100:] + IN_USE[:100]
    assert all(each.next.next.next is each for each in IN_USE + elsewhere)


@in_its_own_process
def test_no_object_is_asked_anything_or_taken_for_another():
    class Proxy:
        def __getattribute__(self, name):
            asked.append(name)

    asked = []
    IN_USE.extend([weakref.proxy(Node()), Proxy(), ctypes.py_object("not a container")])
    list(full_collection())
    assert not asked


@in_its_own_process
def test_a_tuple_that_a_thread_is_building_is_left_alone():
    def slowly():
        begun.set()
        listed.wait()
        yield from range(100)

    begun, listed = Event(), Event()
    with ThreadPoolExecutor() as pool:
        building = pool.submit(tuple, slowly())
        begun.wait()
        steps = full_collection()
        next(steps)
        while not gc.get_freeze_count():  # Until the suspects have been listed.
            next(steps)
        listed.set()
        assert building.result() == tuple(range(100))


if __name__ == "__main__":
    globals()[sys.argv[1]].check()
